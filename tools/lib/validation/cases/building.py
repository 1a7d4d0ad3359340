"""Blocks in a wind tunnel: the AIJ's benchmark cases A and B.

A is a 1:1:2 building, measured by Meng and Hibi (1998), and B a 1:4:4 slab, by Miyazaki and
Tominaga (2003).
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy
from numpy.typing import NDArray

from ..case import Case, Findings
from ..checks import at_least, at_most, between, printed, reported
from ..columns import Array
from ..flows import reattachment
from ..plots import Curve, Panel
from ..trial import Reference, Run, Settings, Trial
from ..winds import convergence


@dataclass(frozen=True)
class Block:
    scene: str
    depth: float  # along the wind
    width: float
    height: float
    roof_speed: float
    inflow: Reference  # z, U and k
    points: Reference  # x, y, z and U
    unit: float  # of the points' places, in metres
    wake_widths: float | None = None


SOURCE_A = "AIJ benchmark case A, https://doi.org/10.5281/zenodo.15050147"
SOURCE_B = "AIJ benchmark case B, https://doi.org/10.5281/zenodo.15401455"
WAKE_WIDTHS = 1.42
BUILDING = Block(
    "building", depth=0.08, width=0.08, height=0.16, roof_speed=4.491,
    inflow=Reference("aij_caseA_inflow.csv", ("z(m)", "U(m/s)", "k(m2/s2)"), SOURCE_A),
    points=Reference("aij_caseA_points.csv", ("x(m)", "y(m)", "z(m)", "U(m/s)"), SOURCE_A),
    unit=1, wake_widths=WAKE_WIDTHS)
SLAB = Block(
    "slab", depth=0.05, width=0.2, height=0.2, roof_speed=5.133,
    inflow=Reference("aij_caseB_inflow.csv", ("z[m]", "U[m/s]", "k[m2/s2]"), SOURCE_B),
    points=Reference("aij_caseB_points.csv", ("x[mm]", "y[mm]", "z[mm]", "U[m/s]"), SOURCE_B),
    unit=0.001)

WAKE = "wake's length, in widths"

BUILDING_LES = {"wind.turbulence": "les", "time.duration": 4.3, "time.average_from": 0.3,
                "domain.cell": BUILDING.width / 16}
SLAB_LES = {"wind.turbulence": "les", "time.duration": 10, "time.average_from": 0.6}


def hits(block: Block, ours: Array, measured: Array) -> NDArray[numpy.bool_]:
    """Within a quarter of the measured speed, or a twentieth of the inflow's at the roof."""
    allowed: Array = numpy.maximum(0.25 * abs(measured), 0.05 * block.roof_speed)
    return abs(ours - measured) <= allowed


def wake_widths(block: Block, run: Run) -> float:
    floor = run.probe("floor")
    return (reattachment(floor["x"], floor["u"]) - block.depth / 2) / block.width


def read_rows(trial: Trial, reference: Reference) -> Array:
    """Those that lack no value."""
    rows = numpy.column_stack(list(trial.read(reference).values()))
    return numpy.asarray(rows[numpy.isfinite(rows).all(axis=1)])


def scatter(block: Block, title: str, ours: Array, measured: Array) -> Panel:
    hit = hits(block, ours, measured)
    span = [measured.min(), measured.max()]
    return Panel(f"{title}: every point", "measured u (m/s)", "Flurry's u (m/s)",
                 [Curve("hit", measured[hit], ours[hit], "dots", 0),
                  Curve("miss", measured[~hit], ours[~hit], "dots", 1),
                  Curve("", span, span, "dashes", None)])


def profiles(block: Block, title: str, places: Array, ours: Array, measured: Array) -> Panel:
    """The masts of the middle plane, each drawn from its own x."""
    x, y, z = places.T / block.width
    half, roof = block.depth / block.width / 2, block.height / block.width
    curves = [Curve("", [-half, -half, half, half], [0, roof, roof, 0], "line", None)]
    for station in numpy.unique(x[y == 0]):
        mast = numpy.flatnonzero((x == station) & (y == 0))
        mast = mast[numpy.argsort(z[mast])]
        curves += [Curve("", station + ours[mast] / block.roof_speed / 2, z[mast]),
                   Curve("", station + measured[mast] / block.roof_speed / 2, z[mast], "rings", 1)]
    keys = [Curve("Flurry", [], []), Curve("measured", [], [], "rings", 1)]
    return Panel(f"{title}: middle plane", "x in widths + u / (2 × roof speed)", "z in widths",
                 [*curves, *keys])


def measure_wake(settings: Settings, trial: Trial) -> Findings:
    """Four cells a width, in a log profile, only show that a wake of the right order forms."""
    run = trial.run("building", "run", {**settings, "domain.cell": BUILDING.width / 4})
    return Findings(
        [between(WAKE, wake_widths(BUILDING, run), WAKE_WIDTHS / 2.5, WAKE_WIDTHS * 2.5)])


def measure(block: Block, settings: Settings, least_rate: float, trial: Trial,
            longest_wake: float | None = None) -> Findings:
    if trial.coarse:
        return measure_wake(settings, trial)
    inflow, points = read_rows(trial, block.inflow), read_rows(trial, block.points)
    places, measured = points[:, :3] * block.unit, points[:, 3]
    run = trial.run(block.scene, "run", {**settings, "wind.profile": inflow,
                                         "entities.points.probe.points": places})
    ours, wake = run.probe("points")["u"], wake_widths(block, run)
    title = f"{block.scene.capitalize()}, {run.scene()['wind']['turbulence']}"
    cells = block.depth / run.summary()["cell"]
    return Findings(
        [at_least(f"hit rate, {cells:.0f} cells through it", hits(block, ours, measured).mean(),
                  least_rate),
         replace(at_most(WAKE, wake, longest_wake), reference=printed(block.wake_widths))
         if longest_wake else reported(WAKE, wake, block.wake_widths),
         *([convergence(run)] if run.summary().get("steady") else [])],
        [scatter(block, title, ours, measured), profiles(block, title, places, ours, measured)])


CASES = [Case("building-rans", partial(measure, BUILDING, {}, 0.80, longest_wake=2.1)),
         Case("building-les", partial(measure, BUILDING, BUILDING_LES, 0.90)),
         Case("slab-rans", partial(measure, SLAB, {}, 0.66), has_coarse=False),
         Case("slab-les", partial(measure, SLAB, SLAB_LES, 0.66), has_coarse=False)]
