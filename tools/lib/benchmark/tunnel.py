"""The tunnel, as the peers need to know it."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

from . import SCENES

TUNNEL = SCENES / "tunnel.json"


@dataclass(frozen=True)
class Pace:
    ns_per_cell_step: float
    courant: float  # of the inflow

    @property
    def ns_per_crossing(self) -> float:
        return self.ns_per_cell_step / self.courant


@dataclass(frozen=True)
class Tunnel:
    low: list[float]
    high: list[float]
    cube_low: list[float]
    cube_high: list[float]
    cell: float
    speed: float
    viscosity: float

    def cells(self) -> list[int]:
        return [round((high - low) / self.cell) for low, high in zip(self.low, self.high)]

    def pace(self, ends: list[float], settling: int, window: int, courant: float) -> Pace:
        """Of the fastest `window` steps after the first `settling`, from the time each ended."""
        marks = ends[settling - 1::window]
        seconds = min(end - start for start, end in zip(marks, marks[1:])) / window
        return Pace(1e9 * seconds / math.prod(self.cells()), courant)


def read_tunnel(path: Path = TUNNEL) -> Tunnel:
    scene = json.loads(path.read_text())
    domain, wind, cube = scene["domain"], scene["wind"], scene["entities"][0]
    x, y, z = cube["position"]
    length, width, height = cube["box"]["size"]
    return Tunnel(
        low=domain["origin"],
        high=[start + size for start, size in zip(domain["origin"], domain["size"])],
        cube_low=[x - length / 2, y - width / 2, z],
        cube_high=[x + length / 2, y + width / 2, z + height],
        cell=domain["cell"],
        speed=wind["speed"],
        viscosity=wind["viscosity"],
    )
