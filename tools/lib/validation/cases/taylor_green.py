"""Taylor-Green vortices, u = sin x cos z exp(-2 nu t): how the error falls with the cell."""

import math

import numpy

from ..case import Case, Findings
from ..checks import at_least, reported
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Trial

GRIDS = (32, 64, 128)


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
    errors = [error_with(trial, cells) for cells in GRIDS]
    checks = [at_least(f"order of the error, {cells}² to {2 * cells}²", math.log2(error / finer), 2)
              for cells, error, finer in zip(GRIDS, errors, errors[1:])]
    second_order = [errors[0] * (GRIDS[0] / cells) ** 2 for cells in GRIDS]
    return Findings(
        [*checks, reported(f"largest error at {GRIDS[-1]}²", errors[-1], unit="m/s")],
        [Panel("Taylor–Green vortices", "cells a side", "largest error in u (m/s)",
               [Curve("Flurry", GRIDS, errors), Curve("", GRIDS, errors, "dots"),
                Curve("second order", GRIDS, second_order, "dashes", None)], logarithmic=True)])


CASES = [Case("taylor-green", measure)]
