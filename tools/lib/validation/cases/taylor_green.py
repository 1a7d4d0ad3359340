"""Taylor-Green vortices, u = sin x cos z exp(-2 nu t): how the error falls with the cell."""

import math

import numpy

from ..case import Case, Findings
from ..checks import at_least, reported
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Trial


def error_with(trial: Trial, cells: int) -> float:
    """The probes lie on the faces that hold u, so that interpolation adds no error of its own."""
    cell = 2 * math.pi / cells
    stride = cells // 8
    faces = [[x * cell, 0, (z + 0.5) * cell]
             for x in range(0, cells, stride) for z in range(0, cells, stride)]
    run = trial.run("taylor-green", f"{cells}",
                    {"domain.cell": cell, "entities.faces.probe.points": faces})
    decay = math.exp(-2 * run.scene()["wind"]["viscosity"] * run.summary()["wind_seconds"])
    probe = run.probe("faces")
    return largest(probe["u"] - decay * numpy.sin(probe["x"]) * numpy.cos(probe["z"]))


def measure(trial: Trial) -> Findings:
    grids = (8, 16, 32) if trial.coarse else (16, 32, 64)
    errors = [error_with(trial, cells) for cells in grids]
    checks = [at_least(f"order of the error, {cells}² to {2 * cells}²", math.log2(error / finer), 2)
              for cells, error, finer in zip(grids, errors, errors[1:])]
    second_order = [errors[0] * (grids[0] / cells) ** 2 for cells in grids]
    return Findings(
        [*checks, reported(f"largest error at {grids[-1]}²", errors[-1], unit="m/s")],
        [Panel("Taylor–Green vortices", "cells a side", "largest error in u (m/s)",
               [Curve("Flurry", grids, errors), Curve("", grids, errors, "dots"),
                Curve("second order", grids, second_order, "dashes", None)], logarithmic=True)])


CASES = [Case("taylor-green", measure)]
