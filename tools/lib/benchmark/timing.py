"""What every part is given, and `flurry bench`."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Other work on a machine only ever adds time, so each solver gets the fastest of so many windows.
WINDOWS = 5


@dataclass(frozen=True)
class Programs:
    build: Path
    mantaflow: Path | None
    fluidx3d: Path | None

    @property
    def flurry(self) -> Path:
        return self.build / "flurry"

    def say(self, scene: Path, *arguments: str) -> str:
        done = subprocess.run([self.flurry, "bench", scene, *arguments], stdout=subprocess.PIPE,
                              text=True)
        if done.returncode != 0:
            raise SystemExit(done.returncode)
        return done.stdout

    def time(self, scene: Path, *settings: str, steps: int = 100, windows: int = WINDOWS) -> Any:
        """The report of the fastest window."""
        arguments = ["--json", "--steps", str(steps), *(f"--set={each}" for each in settings)]
        return min((json.loads(self.say(scene, *arguments)) for _ in range(windows)),
                   key=lambda report: float(report["ns_per_cell_step"]))
