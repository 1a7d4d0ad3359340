"""Two ranks of one thread against one, on the tunnel at 256 x 128 x 128."""

import json
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from mpi import mpirun

from .timing import Programs
from .tunnel import TUNNEL

SETTINGS = ("output.pictures=false", "output.checkpoints=false")
STEPS = 60
TURNS = 3


@dataclass(frozen=True, order=True)
class Cost:
    step_seconds: float
    peak_bytes: float  # of the rank that takes most


def run_on(programs: Programs, ranks: int, steps: int, cell: float = 0.5) -> Cost:
    launcher = mpirun(ranks) if ranks > 1 else []
    with tempfile.TemporaryDirectory() as folder:
        peaks = Path(folder, "peaks")
        done = subprocess.run(
            [*launcher, "time", "-a", "-o", peaks, "-f", "%M", programs.flurry, "run", TUNNEL,
             "--json", "--steps", str(steps), "--out", Path(folder, "run"),
             *(f"--set={each}" for each in (f"domain.cell={cell}", *SETTINGS))],
            env={**os.environ, "POCL_MAX_PTHREAD_COUNT": "1"}, capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        return Cost(json.loads(done.stdout)["step_seconds"] / steps,
                    1024 * max(map(float, peaks.read_text().split())))


def report(programs: Programs) -> None:
    if not (shutil.which("mpirun") and shutil.which("time")):
        print("This needs mpirun and GNU time, from the packages openmpi-bin and time.")
        return
    for ranks, cell in ((1, 0.5), (2, 0.5), (1, 4)):
        run_on(programs, ranks, 2, cell)  # compiling takes memory of its own
    libraries = run_on(programs, 1, 2, 4).peak_bytes
    turns = [[run_on(programs, ranks, STEPS) for ranks in (1, 2)] for _ in range(TURNS)]
    one, two = min(turn[0] for turn in turns), min(turn[1] for turn in turns)
    print(f"A run of a few cells takes {libraries / 1e6:.0f} MB.")
    print(f"{'ranks':<7}{'ms a step':>11}{'speed':>8}{'MB a rank':>11}{'of one':>8}"
          f"{'beyond that run':>17}{'of one':>8}")
    for ranks, cost in enumerate((one, two), 1):
        world = cost.peak_bytes - libraries
        print(f"{ranks:<7}{1e3 * cost.step_seconds:>11.1f}"
              f"{one.step_seconds / cost.step_seconds:>8.2f}{cost.peak_bytes / 1e6:>11.0f}"
              f"{cost.peak_bytes / one.peak_bytes:>8.1%}{world / 1e6:>17.0f}"
              f"{world / (one.peak_bytes - libraries):>8.1%}")
