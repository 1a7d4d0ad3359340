"""The wind over Askervein hill, against the masts of Taylor and Teunissen's campaign of 1983."""

import numpy

from ..case import Case, Findings
from ..checks import at_most, reported
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Reference, Sample, Trial
from ..winds import convergence, speeds

SOURCE = "firelab/windninja-tools on GitHub"
TERRAIN = Sample("askervein/terrain.tif", SOURCE)
MASTS = Reference("askervein/masts.csv", ("x", "y", "speed"), SOURCE)
MAST_HEIGHT = 10


def measure(trial: Trial) -> Findings:
    masts = trial.read(MASTS)
    run = trial.run("samples/askervein", "run", {
        "entities.land.terrain.file": str(trial.find(TERRAIN)),
        "entities.masts.probe.points": [[x, y, MAST_HEIGHT] for x, y in zip(masts["x"], masts["y"])]
    })
    ours, measured = speeds(run, "masts"), masts["speed"]
    errors = ours / measured - 1
    top, span = measured.argmax(), [measured.min(), measured.max()]
    return Findings(
        [at_most(f"mean error of the speed at {len(errors)} masts", numpy.abs(errors).mean(), 0.1,
                 "%"),
         reported("largest error", largest(errors), unit="%"),
         reported("speed at the windiest mast", ours[top], measured[top], "m/s"),
         reported("finest cell", run.summary()["cell"], unit="m"), convergence(run)],
        [Panel("Askervein: every mast", "measured speed (m/s)", "Flurry's speed (m/s)",
               [Curve("", measured, ours, "dots"), Curve("", span, span, "dashes", None)])])


CASES = [Case("askervein", measure, has_coarse=False)]
