"""A body towed through still air, against the same body held in the matching wind."""

from functools import partial

from ..case import Case, Findings
from ..checks import at_most, within
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Settings, Trial

SPEED = 1
SECONDS = 14

# The wall ahead stands for the inlet: it too keeps the body from dragging the channel's air along.
TOWING: dict[str, object] = {
    "wind.speed": 0, "domain.boundaries.x_min": "slip",
    "entities.body.motion": {"waypoints": [[SPEED * SECONDS, 0, 0], [-1, 0, 0]], "speed": SPEED}}
DEEP: dict[str, object] = {
    "domain.origin": [-4, -2.5, -2.5], "domain.size": [22, 5, 5], "entities.shape.cylinder": None}
SPHERE = DEEP | {"wind.viscosity": 0.01, "entities.shape.position": [0, 0, 0],
                 "entities.shape.sphere": {"radius": 0.5}}
CUBE = DEEP | {"wind.turbulence": "rans", "wind.viscosity": None,
               "entities.shape.box": {"size": [1, 1, 1]}}


def measure(title: str, shape: Settings, cells: int, trial: Trial) -> Findings:
    settings: Settings = {**shape, "domain.cell": 1 / (8 if trial.coarse else cells)}
    held = trial.run("towed", "held", settings)
    towed = trial.run("towed", "towed", {**settings, **TOWING})
    standing = trial.run("towed", "standing", {**settings, "entities.body.motion": {}})
    checks, panels = [], []
    for line, axis in (("along", "x"), ("across", "z")):
        place = held.probe(line)[axis]
        expected = 1 - held.probe(line)["u"] / SPEED
        deficit = -towed.probe(line)["u"] / SPEED
        checks += [within(f"{line} the wake: greatest deficit", float(deficit.max()),
                          float(expected.max()), 0.1),
                   at_most(f"{line} the wake: largest difference, over that deficit",
                           largest(deficit - expected) / expected.max(), 0.1, "%")]
        panels.append(Panel(f"{title}: {line} the wake", f"{axis} (diameters)", "deficit of speed",
                            [Curve("towed", place, deficit),
                             Curve("held", place, expected, "dashes", None)]))
    wake, standing_wake = held.probe("along")["u"], standing.probe("along")["u"]
    checks.append(at_most("a mover that stands in the wind: largest difference along the wake",
                          largest(standing_wake - wake) / (SPEED - wake.min()), 0.1, "%"))
    return Findings(checks, panels)


CASES = [Case("towed-cylinder", partial(measure, "Cylinder at Re 40", {}, 16)),
         Case("towed-sphere", partial(measure, "Sphere at Re 100", SPHERE, 10), has_coarse=False),
         Case("towed-cube", partial(measure, "Cube under rans", CUBE, 8), has_coarse=False)]
