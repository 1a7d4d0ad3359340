"""Laminar flow over a backward-facing step, against Erturk (2008).

The step and the inlet above it are 1 m high. Re is on the mean speed of 1 m/s and twice that.
"""

from ..case import Case, Findings
from ..checks import within
from ..flows import parabola, reattachment
from ..plots import Curve, Panel
from ..trial import Trial

# By Reynolds number: where the flow reattaches, in step heights, and its seconds to settle.
REATTACHMENT = {100: 2.922, 200: 4.982, 400: 8.237}
DURATIONS = {100: 40, 200: 80, 400: 200}


def measure(trial: Trial) -> Findings:
    cells, share, numbers = (12, 0.1, [100]) if trial.coarse else (32, 0.05, list(REATTACHMENT))
    checks, curves = [], []
    for colour, reynolds in enumerate(numbers):
        floor = trial.run("step", f"re{reynolds}", {
            "domain.cell": 1 / cells, "wind.viscosity": 2 / reynolds,
            "wind.profile": parabola(1, 1), "time.duration": DURATIONS[reynolds]}).probe("floor")
        checks.append(within(f"reattachment at Re {reynolds}, in step heights",
                             reattachment(floor["x"], floor["u"]), REATTACHMENT[reynolds], share))
        curves += [Curve(f"Re {reynolds}", floor["x"], floor["u"] / floor["z"], "line", colour),
                   Curve("", REATTACHMENT[reynolds], 0, "rings", colour)]
    key = Curve("Erturk", [], [], "rings", None)
    return Findings(checks, [Panel("Step: shear on the floor", "step heights behind it",
                                   "du/dz (1/s)", [*curves, key])])


CASES = [Case("step", measure)]
