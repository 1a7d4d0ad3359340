"""A smooth 10 degree slope: the voxels' steps should leave no stripes in the surface friction.

By the log law, friction is in proportion to the speed along the surface at a fixed distance from
it: 1.5 cells here. The ripple is from the lowest trough to the highest crest about a cubic trend.
"""

from functools import partial

import numpy

from ..case import Case, Findings
from ..checks import at_most
from ..plots import Curve, Panel
from ..trial import Settings, Trial

STRIP = {"domain.origin": [-24, -3, 0], "domain.size": [96, 6, 48],
         "domain.boundaries": {"y_min": "slip", "y_max": "slip"}}


def measure(title: str, settings: Settings, trial: Trial) -> Findings:
    line = trial.run("slope", "run", settings).probe("surface")
    x, z = line["x"], line["z"]
    incline = numpy.arctan2(z[-1] - z[0], x[-1] - x[0])
    speed = line["u"] * numpy.cos(incline) + line["w"] * numpy.sin(incline)
    trend = numpy.polyval(numpy.polyfit(x, speed, 3), x)
    return Findings(
        [at_most("ripple of the friction, trough to crest", numpy.ptp(speed / trend), 0.05, "%")],
        [Panel(f"A 10° slope, {title}", "x (m)", "speed 1.5 cells above it (m/s)",
               [Curve("Flurry", x, speed), Curve("trend", x, trend, "dashes", None)])])


CASES = [Case("slope-2d", partial(measure, "2D", {})),
         Case("slope-3d", partial(measure, "3D", STRIP))]
