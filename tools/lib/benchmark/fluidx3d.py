"""FluidX3D's own benchmark, an empty box. Its scenes are compiled in, so it cannot run ours."""

import io
import re
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from .timing import WINDOWS
from .tunnel import Pace

# Cells a step: about the fastest inflow at which a lattice Boltzmann flow stays incompressible.
COURANT = 0.1
WINDOW_SECONDS = 4

CELLS = re.compile(r"Grid Resolution.*= (\d+)")
STEP = re.compile(r"GB/s \| +\d+ \| +(\d+)")


def new_steps(lines: Iterable[str]) -> Iterator[tuple[int, float]]:
    """The cells that it has updated, and when, each time its progress line shows more."""
    cells = last = 0
    for line in lines:
        if found := CELLS.search(line):
            cells = int(found[1])
        elif (found := STEP.search(line)) and int(found[1]) > last:
            last = int(found[1])
            yield cells * last, time.monotonic()


def measure(fluidx3d: Path) -> Pace:
    marks: list[tuple[int, float]] = []
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            [fluidx3d], cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as solver:
        lines = io.TextIOWrapper(solver.stdout or io.BytesIO(), errors="replace")
        for updated, now in new_steps(lines):
            if not marks or now > marks[-1][1] + WINDOW_SECONDS:
                marks.append((updated, now))
            if len(marks) > WINDOWS:
                break
        solver.kill()
    if len(marks) < 2 or not marks[0][0]:
        raise SystemExit(f"{fluidx3d} showed no progress. Build it with BENCHMARK defined, and a "
                         f"grid that takes it more than {WINDOW_SECONDS} s.")
    return Pace(min(1e9 * (end[1] - start[1]) / (end[0] - start[0])
                    for start, end in zip(marks, marks[1:])), COURANT)
