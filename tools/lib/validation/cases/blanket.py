"""Snowfall in wind on a plane oblique to the grid: the voxels should leave no pattern in it."""

from functools import partial

import numpy
from numpy.polynomial.polynomial import polyvander2d

from ..case import Case, Findings
from ..checks import at_most
from ..plots import Curve, Panel
from ..snow import centres, ledger_closes, points_over
from ..trial import Settings, Trial

ROOF = {"wind.speed": 3, "entities.tilt.position": [0, 0, 6], "entities.tilt.rotation": [28, 0, 20],
        "entities.plane.position": [0, 0, 0], "entities.plane.box.size": [20, 11, 0.2]}


def measure(title: str, settings: Settings, trial: Trial) -> Findings:
    cell, most = (1, 0.1) if trial.coarse else (0.5, 0.05)
    x, y = centres(-6, 6, cell), centres(-2, 2, cell)
    run = trial.run("blanket", "run", {
        **settings, "domain.cell": cell, "entities.map.probe.points": points_over(x, y, 15)})
    probe = run.probe("map")
    depth = probe["snow_depth"]
    terms = polyvander2d(probe["x"], probe["y"], [2, 2])  # type: ignore[no-untyped-call]
    trend = terms @ numpy.linalg.lstsq(terms, depth, rcond=None)[0]
    scatter = (depth - trend).std() / depth.mean()
    return Findings(
        [at_most("scatter of the depth about its trend", scatter, most, "%"), ledger_closes(run)],
        [Panel(title, "x (m)", "depth (m)",
               [Curve("Flurry", x, depth[:len(x)]),
                Curve("trend", x, trend[:len(x)], "dashes", None)])])


CASES = [Case("blanket-slope", partial(measure, "A 10° slope, in drifting snow", {}),
              has_coarse=False),
         Case("blanket-roof", partial(measure, "A 28° roof, in a light wind", ROOF))]
