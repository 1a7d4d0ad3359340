"""Snow poured on one spot should stand at its angle of repose, whatever the direction."""

import math

import numpy

from ..case import Case, Findings
from ..checks import between
from ..plots import Curve, Panel
from ..snow import ledger_closes
from ..trial import Trial


def measure(trial: Trial) -> Findings:
    run = trial.run("cone", "run", {})
    repose = run.scene()["snow"]["repose"]
    checks, curves = [], []
    for colour, name in enumerate(("axis", "diagonal")):
        line = run.probe(name)
        radius, depth = numpy.hypot(line["x"], line["y"]), line["snow_depth"]
        flank = abs(depth / depth[0] - 0.45) < 0.3
        angle = math.degrees(math.atan(-numpy.polyfit(radius[flank], depth[flank], 1)[0]))
        checks.append(between(f"slope along the {name}", angle, repose - 3, repose + 3, "°"))
        curves.append(Curve(name, radius, depth, "dots", colour))
    return Findings([*checks, ledger_closes(run)],
                    [Panel("A poured heap", "distance from the apex (m)", "depth (m)", curves)])


CASES = [Case("cone", measure)]
