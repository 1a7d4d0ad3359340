"""Flat, empty ground: after 200 m the wind should still have the log profile that came in."""

import math
from functools import partial

import numpy

from ..case import Case, Findings
from ..checks import at_most, within
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Settings, Trial

KARMAN = 0.41
HEIGHT = 32

# Where the masts stand, near the outlet. Their winds are averaged.
ACROSS_THE_SPAN = [(195, y) for y in range(-14, 15, 4)]
ON_THE_AXIS = [(195, 0)]
IN_THE_CORNER = [(138, 138)]

SECTION = {"domain.origin": [0, 0, 0], "domain.size": [200, HEIGHT]}
STRIP = {"domain.origin": [0, -4, 0], "domain.size": [200, 8, HEIGHT]}
EDDIES = {"wind.turbulence": "les", "time.duration": 150, "time.average_from": 30}
DIAGONAL = {"domain.origin": [0, 0, 0], "domain.size": [142, 142, HEIGHT], "domain.boundaries": {},
            "wind.from": 225}


def measure(title: str, settings: Settings, masts: list[tuple[int, int]], trial: Trial) -> Findings:
    cell, share = (2, 0.1) if trial.coarse else (1, 0.05)
    heights = numpy.arange(cell / 2, HEIGHT, cell)
    run = trial.run("empty", "run", {
        **settings, "domain.cell": cell,
        "entities.masts.probe.points": [[x, y, z] for x, y in masts for z in heights]})
    wind, probe = run.scene()["wind"], run.probe("masts")
    bearing = math.radians(wind["from"])
    downwind = -probe["u"] * math.sin(bearing) - probe["v"] * math.cos(bearing)
    speeds = downwind.reshape(len(masts), -1).mean(axis=0)

    log_law = numpy.log1p(heights / wind["roughness"]) / KARMAN
    friction = KARMAN * wind["speed"] / math.log1p(wind["height"] / wind["roughness"])
    inflow = friction * log_law
    return Findings(
        [at_most("largest change of speed at any height", largest(speeds / inflow - 1), share, "%"),
         within("friction velocity, from 1.5 cells up", speeds[1] / log_law[1], friction, share,
                "m/s")],
        [Panel(f"Empty ground: {title}", "speed (m/s)", "z (m)",
               [Curve("near the outlet", speeds, heights),
                Curve("inflow", inflow, heights, "dashes", None)])])


CASES = [
    Case("empty-rans-2d", partial(measure, "rans, 2D", SECTION, ON_THE_AXIS)),
    Case("empty-rans-3d", partial(measure, "rans, 3D", STRIP, ON_THE_AXIS)),
    Case("empty-rans-225", partial(measure, "rans, from 225°", DIAGONAL, IN_THE_CORNER)),
    Case("empty-les", partial(measure, "les", EDDIES, ACROSS_THE_SPAN)),
]
