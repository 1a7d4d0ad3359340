"""The cube in a log profile, and when the winds round it count as settled."""

import json
import math
from dataclasses import dataclass

from . import SCENES
from .tunnel import Tunnel, read_tunnel

CUBE = SCENES / "bench/cube.json"

# Of the inflow's speed.
TOLERANCE = 0.02

# The velocity at each probe.
Winds = list[list[float]]


@dataclass(frozen=True)
class Cube:
    tunnel: Tunnel
    height: float  # at which the wind has the tunnel's speed
    roughness: float
    probes: list[list[float]]

    def agree(self, winds: Winds, final: Winds) -> bool:
        return all(math.dist(wind, last) <= TOLERANCE * self.tunnel.speed
                   for wind, last in zip(winds, final, strict=True))

    def settled_after(self, history: list[Winds]) -> int:
        """The iterations after which the winds agree with the last, and go on doing so."""
        return 1 + max((number for number, winds in enumerate(history, 1)
                        if not self.agree(winds, history[-1])), default=0)


def read_cube() -> Cube:
    scene = json.loads(CUBE.read_text())
    return Cube(read_tunnel(CUBE), scene["wind"]["height"], scene["wind"]["roughness"],
                scene["entities"][1]["probe"]["points"])
