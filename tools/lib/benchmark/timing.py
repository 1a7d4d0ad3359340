"""What every part is given, `flurry bench`, and how timings are repeated."""

import json
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

# Other work on a machine only ever adds time, so each solver gets the fastest of so many windows.
WINDOWS = 3

# What is compared takes turns, so that a slow spell of the machine does not fall on one alone.
ROUNDS = 5

Figure = TypeVar("Figure")


def in_turns(measures: Mapping[str, Callable[[], Figure]],
             count: int = ROUNDS) -> dict[str, list[Figure]]:
    """Each one's figure in every round."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(count)]
    return {name: [figures[name] for figures in rounds] for name in measures}


def cost_of(report: Any) -> float:
    return float(report["ns_per_cell_step"])


def output_of(*command: str | Path) -> str:
    """What it says of its progress would break up the tables, so that shows only if it fails."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.stderr.write(done.stderr)
        raise SystemExit(done.returncode)
    return done.stdout


@dataclass(frozen=True)
class Programs:
    build: Path
    mantaflow: Path | None
    fluidx3d: Path | None

    @property
    def flurry(self) -> Path:
        return self.build / "flurry"

    def bench(self, scene: Path, *arguments: str) -> str:
        return output_of(self.flurry, "bench", scene, *arguments)

    def time(self, scene: Path, *settings: str, steps: int = 100) -> Any:
        """The report of one window."""
        return json.loads(self.bench(scene, "--json", "--steps", str(steps),
                                     *(f"--set={each}" for each in settings)))

    def fastest(self, scene: Path, *settings: str, steps: int = 100, windows: int = WINDOWS) -> Any:
        return min((self.time(scene, *settings, steps=steps) for _ in range(windows)), key=cost_of)
