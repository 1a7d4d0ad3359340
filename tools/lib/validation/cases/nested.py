"""A child grid with its parent's own cells should give the wind of that one grid."""

import numpy

from .. import samples
from ..case import Case, Findings
from ..checks import at_most, holds
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Settings, Trial
from ..winds import all_converge, velocities

# Lines along x: through the block's wake, beside it and over it. All lie within the child.
ALONG = [*range(-10, -2), *range(3, 15)]
POINTS = [[x, y, z] for y, z in ((0, 2), (5, 2), (-8, 2), (0, 6)) for x in ALONG]

COARSE = {"domain.cell": 1, "domain.around.radius": 18}
HILLSIDE = [494110, 5181110, 0]


def measure(title: str, settings: Settings, trial: Trial) -> Findings:
    settings = {**settings, "entities.points.probe.points": POINTS}
    site = trial.check("nested", settings)
    nested = trial.run("nested", "nested", settings)
    single = trial.run("nested", "single", {
        **settings, "domain.around": None, "domain.levels": None, "domain.ratio": None,
        "domain.origin": site["origin"], "domain.size": site["size"]})
    parent, child = nested.summary()["levels"]
    ours, plain = velocities(nested, "points"), velocities(single, "points")
    difference = largest(numpy.linalg.norm(ours - plain, axis=1))
    line = slice(len(ALONG))
    return Findings(
        [holds("the parent is the one grid, and the child has its cell",
               single.summary()["levels"] == [parent] and child["cell"] == parent["cell"]),
         at_most("largest difference, of the wind's speed",
                 difference / nested.scene()["wind"]["speed"], 0.01, "%"),
         all_converge(nested, single)],
        [Panel(f"A child of the same cells, {title}", "x from the block (m)", "u (m/s)",
               [Curve("nested", ALONG, ours[line, 0], "dots"),
                Curve("one grid", ALONG, plain[line, 0], "rings", 1)])])


def measure_flat(trial: Trial) -> Findings:
    return measure("on flat ground", COARSE if trial.coarse else {}, trial)


def measure_terrain(trial: Trial) -> Findings:
    land = {"name": "land", "terrain": {"file": str(trial.find(samples.PALOUSE))}}
    place = {"position": HILLSIDE, "on_ground": True}
    block: Settings = {"name": "block", "box": {"size": [4, 6, 4]}} | place
    return measure("on a hillside", {"entities": [land, block, {"name": "points"} | place]}, trial)


CASES = [Case("nested-flat", measure_flat),
         Case("nested-terrain", measure_terrain, has_coarse=False)]
