"""A 1:1:2 block in a wind tunnel: AIJ benchmark case A, measured by Meng and Hibi (1998)."""

from functools import partial

import numpy
from numpy.typing import NDArray

from ..case import Case, Findings
from ..checks import at_least, between, reported
from ..columns import Array, Columns
from ..flows import reattachment
from ..plots import Curve, Panel
from ..trial import Reference, Run, Settings, Trial

SOURCE = "AIJ benchmark case A, https://doi.org/10.5281/zenodo.15050147"
INFLOW = Reference("aij_caseA_inflow.csv", ("z(m)", "U(m/s)", "k(m2/s2)"), SOURCE)
POINTS = Reference("aij_caseA_points.csv", ("x(m)", "y(m)", "z(m)", "U(m/s)"), SOURCE)

WIDTH = 0.08
ROOF_SPEED = 4.491
WAKE_WIDTHS = 1.42
WAKE = "wake's length, in widths"

RANS = {"wind.turbulence": "rans", "time.duration": 0.8, "time.average_from": 0.6}
LES = {"wind.turbulence": "les", "time.duration": 1.3, "time.average_from": 0.3,
       "domain.cell": WIDTH / 16}


def hits(ours: Array, measured: Array) -> NDArray[numpy.bool_]:
    """Within a quarter of the measured speed, or a twentieth of the inflow's at the roof."""
    allowed: Array = numpy.maximum(0.25 * abs(measured), 0.05 * ROOF_SPEED)
    return abs(ours - measured) <= allowed


def wake_widths(run: Run) -> float:
    floor = run.probe("floor")
    return reattachment(floor["x"], floor["u"]) / WIDTH - 0.5


def scatter(model: str, ours: Array, measured: Array) -> Panel:
    hit = hits(ours, measured)
    span = [measured.min(), measured.max()]
    return Panel(f"Building, {model}: every point", "measured u (m/s)", "Flurry's u (m/s)",
                 [Curve("hit", measured[hit], ours[hit], "dots", 0),
                  Curve("miss", measured[~hit], ours[~hit], "dots", 1),
                  Curve("", span, span, "dashes", None)])


def profiles(model: str, ours: Array, points: Columns) -> Panel:
    """The masts of the middle plane, each drawn from its own x."""
    x, y, z, measured = (points[name] for name in POINTS.columns)
    curves = [Curve("", [-0.5, -0.5, 0.5, 0.5], [0, 2, 2, 0], "line", None)]
    for station in numpy.unique(x[y == 0]):
        mast = numpy.flatnonzero((x == station) & (y == 0))
        mast = mast[numpy.argsort(z[mast])]
        base, heights = station / WIDTH, z[mast] / WIDTH
        curves += [Curve("", base + ours[mast] / ROOF_SPEED / 2, heights),
                   Curve("", base + measured[mast] / ROOF_SPEED / 2, heights, "rings", 1)]
    keys = [Curve("Flurry", [], []), Curve("measured", [], [], "rings", 1)]
    return Panel(f"Building, {model}: middle plane", "x in widths + u / (2 × roof speed)",
                 "z in widths", [*curves, *keys])


def measure_wake(settings: Settings, trial: Trial) -> Findings:
    """Four cells a width, in a log profile, only show that a wake of the right order forms."""
    run = trial.run("building", "run", {**settings, "domain.cell": WIDTH / 4})
    return Findings([between(WAKE, wake_widths(run), WAKE_WIDTHS / 2.5, WAKE_WIDTHS * 2.5)])


def measure(settings: Settings, least_rate: float, trial: Trial) -> Findings:
    if trial.coarse:
        return measure_wake(settings, trial)
    inflow, points = trial.read(INFLOW), trial.read(POINTS)
    run = trial.run("building", "run", {
        **settings, "wind.profile": numpy.column_stack([inflow[name] for name in INFLOW.columns]),
        "entities.points.probe.points":
            numpy.column_stack([points[name] for name in POINTS.columns[:3]])})
    ours, measured = run.probe("points")["u"], points["U(m/s)"]
    model, cells = run.scene()["wind"]["turbulence"], WIDTH / run.summary()["cell"]
    return Findings(
        [at_least(f"hit rate, {cells:.0f} cells a width", hits(ours, measured).mean(), least_rate),
         reported(WAKE, wake_widths(run), WAKE_WIDTHS)],
        [scatter(model, ours, measured), profiles(model, ours, points)])


CASES = [Case("building-rans", partial(measure, RANS, 0.66)),
         Case("building-les", partial(measure, LES, 0.80))]
