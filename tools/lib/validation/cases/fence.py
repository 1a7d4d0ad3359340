"""The drift behind a snow fence, against Tabler's (1980). Lengths are in fence heights, H."""

from dataclasses import dataclass
from functools import partial

import numpy

from ..case import Case, Findings
from ..checks import Check, at_least, at_most, between, reported, within
from ..columns import Array
from ..plots import Curve, Panel
from ..snow import centres, ledger_closes, points_over
from ..trial import Run, Settings, Trial

UPWIND, DOWNWIND, SKY = 14, 46, 14

# Storm seconds for H = 1 m. They grow as H squared. A drift is slowest to fill on a fine grid,
# where the gap under a low fence stays open longest.
FULL = 60 * 3600
HALF_FULL = 10 * 3600

TABLER = Curve("Tabler's lengths and depths", [-12, -12, 0, 0, 30, 30], [0, 0.5, 0.5, 1.2, 1.2, 0],
               "dashes", None)


@dataclass(frozen=True)
class Drift:
    run: Run
    x: Array
    depth: Array

    def section(self, lee: bool = True) -> float:
        return float(self.depth[(self.x > 0) == lee].sum() * (self.x[1] - self.x[0]))

    def curve(self, label: str, colour: int = 0) -> Curve:
        return Curve(label, self.x, self.depth, "line", colour)


def grow(trial: Trial, label: str, cells: int, settings: Settings, height: float = 1) -> Drift:
    """With so many cells to the fence's height."""
    x = centres(-UPWIND, DOWNWIND, 1 / cells)
    run = trial.run("fence", label, {
        "domain.origin": [-UPWIND * height, 0, 0],
        "domain.size": [(UPWIND + DOWNWIND) * height, SKY * height],
        "domain.cell": height / cells,
        "time.duration": FULL * height**2,
        "entities.fence.scale": height,
        "entities.profile.probe.points": points_over(x * height, [0], 2 * height),
        **settings})
    return Drift(run, x, run.probe("profile")["snow_depth"] / height)


def panel(title: str, *curves: Curve) -> Panel:
    return Panel(title, "x / H", "depth / H", curves)


def against_tabler(drift: Drift, slack: float) -> list[Check]:
    lee = drift.x > 0
    covered = drift.x[drift.depth > 0.1]
    return [within("lee section", drift.section(), 19.3, 0.2 * slack, "H²"),
            within("lee depth", drift.depth[lee].max(), 1.2, 0.2 * slack, "H"),
            within("lee length, down to 0.1 H", covered.max(initial=0), 30, 0.3 * slack, "H"),
            reported("distance of the crest", drift.x[drift.depth.argmax()], None, "H"),
            at_least("upwind section", drift.section(lee=False), 0.5, "H²"),
            reported("upwind depth", drift.depth[~lee].max(), 0.5, "H"),
            reported("upwind length, down to 0.1 H", -covered.min(initial=0), 12, "H"),
            ledger_closes(drift.run)]


def measure_low(trial: Trial) -> Findings:
    if trial.coarse:
        return Findings(against_tabler(grow(trial, "coarse", 3, {}), 2))
    fine, coarse = grow(trial, "fine", 8, {}), grow(trial, "coarse", 4, {})
    change = abs(fine.section() / coarse.section() - 1)
    return Findings(
        [*against_tabler(fine, 1),
         at_most("change of the section, from 4 to 8 cells a height", change, 0.15, "%")],
        [panel("A fence of 1 m", fine.curve("H / 8"), coarse.curve("H / 4", 1), TABLER)])


def measure_tall(trial: Trial) -> Findings:
    drift = grow(trial, "run", 8, {}, height=3)
    return Findings(against_tabler(drift, 1),
                    [panel("A fence of 3 m", drift.curve("H / 8"), TABLER)])


def measure_pace(trial: Trial) -> Findings:
    """The automatic acceleration, against half its mean."""
    cells = 2 if trial.coarse else 4
    fast = grow(trial, "auto", cells, {"time.duration": HALF_FULL})
    halved = HALF_FULL / fast.run.summary()["wind_seconds"] / 2
    slow = grow(trial, "halved", cells, {"time.duration": HALF_FULL, "time.acceleration": halved})
    change = numpy.abs(fast.depth - slow.depth).sum() / slow.depth.sum()
    return Findings(
        [at_most("area between the profiles, of the section", change, 0.05, "%")],
        [panel("Half full", fast.curve("auto"), slow.curve("half as fast", 1))])


def measure_variant(name: str, settings: Settings, low: float, high: float,
                    trial: Trial) -> Findings:
    plain, variant = grow(trial, "plain", 4, {}), grow(trial, "variant", 4, settings)
    share = variant.depth.sum() / plain.depth.sum()
    return Findings(
        [between("snow held, of what the porous fence holds in 2D", share, low, high, "%")],
        [panel(f"A fence, {name}", variant.curve(name), plain.curve("porous, 2D", 1))])


SOLID = {"entities.fence.fence.porosity": 0, "entities.fence.fence.gap": 0}
STRIP = {"domain.origin": [-UPWIND, -0.75, 0], "domain.size": [UPWIND + DOWNWIND, 1.5, SKY],
         "domain.boundaries": {"y_min": "slip", "y_max": "slip"}}

CASES = [
    Case("fence-1m", measure_low),
    Case("fence-3m", measure_tall, has_coarse=False),
    Case("fence-pace", measure_pace),
    Case("fence-solid", partial(measure_variant, "solid", SOLID, 0, 0.8), has_coarse=False),
    Case("fence-3d", partial(measure_variant, "in 3D", STRIP, 0.85, 1.15), has_coarse=False),
]
