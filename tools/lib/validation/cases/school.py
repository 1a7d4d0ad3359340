"""A school with no budget written should get fine cells on its roofs. Nothing is run."""

import math
from itertools import product
from typing import Any

from ..case import Case, Findings
from ..checks import at_most, reported
from ..trial import Trial
from .site import files

BUILDINGS = ("hall", "annex")


def holds_point(level: Any, point: list[float]) -> bool:
    x, y, z = (at - corner for at, corner in zip(point, level["origin"]))
    cos, sin = math.cos(math.radians(level["turn"])), math.sin(math.radians(level["turn"]))
    return all(0 <= length <= count * level["cell"]
               for length, count in zip((x * cos + y * sin, y * cos - x * sin, z), level["cells"]))


def cell_on_roof(levels: Any, building: Any) -> float:
    """Of the finest level that holds all of it."""
    (x, y, z), (length, width, height) = building["position"], building["size"]
    corners = [[x + east * length, y + north * width, z + height]
               for east, north in product((-0.5, 0.5), repeat=2)]
    return min((float(level["cell"]) for level in levels
                if all(holds_point(level, corner) for corner in corners)), default=math.nan)


def measure(trial: Trial) -> Findings:
    site = trial.check("samples/palouse-school", files(trial))
    entities = {entity["name"]: entity for entity in site["entities"]}
    return Findings(
        [*(at_most(f"cell on the roof of the {name}", cell_on_roof(site["levels"], entities[name]),
                   0.75, "m") for name in BUILDINGS),
         reported("levels", len(site["levels"])),
         reported("their cells, in thousands",
                  sum(math.prod(level["cells"]) for level in site["levels"]) / 1000)])


CASES = [Case("school", measure, has_coarse=False)]
