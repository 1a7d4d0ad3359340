"""Input just past each limit of docs/robustness.md, and the cost of ten times the usual size."""

import math
import shutil
import subprocess
from dataclasses import dataclass

from .. import inputs
from ..case import Case, Findings
from ..checks import at_most, holds
from ..inputs import Maker, Words
from ..trial import Failed, Trial
from ..usage import Usage, usage_of

CAP_BYTES = 2 * 10**9

# "About tenfold": sorting adds a logarithm, and the larger input no longer fits in a cache.
MOST_GROWTH = 13
TURNS = 3


@dataclass(frozen=True)
class Limit:
    title: str
    make: Maker
    most: int
    words: str = ""  # that the refusal must have, if not the number
    status: int = 2


LIMITS = [
    Limit("bytes of a scene", inputs.scene_bytes, 256 << 20, "256 MiB"),
    Limit("nesting", inputs.nesting, 200),
    Limit("values", inputs.values, 20_000_000),
    Limit("values, from prototypes", inputs.copied_values, 20_000_000),
    Limit("entities", inputs.entities, 250_000),
    Limit("entities, from prototypes", inputs.copies, 250_000),
    Limit("bytes of a name", inputs.name_bytes, 1000),
    Limit("points of probes", inputs.probe_points, 10_000_000),
    Limit("bytes of a mesh", inputs.mesh_bytes, 1 << 30, "1 GiB"),
    Limit("triangles of an STL", inputs.blank_stl_triangles, 10_000_000),
    Limit("triangles of a PLY", inputs.ply_triangles, 10_000_000),
    Limit("triangles of an OBJ", inputs.obj_triangles, 10_000_000),
    Limit("triangles of a scene", inputs.copied_triangles, 100_000_000),
    Limit("pixels of a terrain", inputs.claimed_pixels, 400_000_000),
    Limit("bytes of weather", inputs.weather_bytes, 256 << 20, "256 MiB"),
    Limit("lines of weather", inputs.weather_lines, 2_000_000),
    Limit("cells", inputs.cells, 2_000_000_000, "would fit", status=3),
    Limit("flakes", inputs.flakes, 100_000_000, "snow.flakes: "),
    Limit("agents", inputs.agents, 100_000_000, "slime.agents: "),
]

# The least size, whose cost is taken off the others', and the usual one.
SIZES: list[tuple[str, Maker, int, int]] = [
    ("entities", inputs.entities, 1, 10_000),
    ("triangles", inputs.triangles, 32, 200_000),
    ("pixels of a terrain", inputs.pixels, 256, 1_000_000),
    ("lines of weather", inputs.weather_lines, 3, 100_000),
    ("commands of a replay", inputs.commands, 1, 100_000),
    ("cells", inputs.cells, 2048, 500_000),
    ("flakes", inputs.flakes, 1, 400_000),
    ("agents", inputs.agents, 1, 400_000),
]


def command_for(trial: Trial, make: Maker, count: int) -> Words:
    shutil.rmtree(trial.folder, ignore_errors=True)
    trial.folder.mkdir(parents=True)
    return [trial.flurry, *make(trial.folder, count), *trial.arguments]


def refusal_of(trial: Trial, limit: Limit) -> Usage:
    """A coarse trial may be of a sanitized build, which a cap would not let start."""
    command = command_for(trial, limit.make, limit.most + 1)
    if not trial.coarse:
        return usage_of(command, CAP_BYTES)
    done = subprocess.run(command, capture_output=True, text=True)
    return Usage(done.returncode, done.stderr, 0, 0)


def measure_refusals(trial: Trial) -> Findings:
    usages = [refusal_of(trial, limit) for limit in LIMITS]
    for limit, usage in zip(LIMITS, usages):
        words = limit.words or f"at most {limit.most}"
        if usage.status != limit.status or words not in usage.message:
            raise Failed(f"too many {limit.title} gave status {usage.status}: {usage.message}")
    shutil.rmtree(trial.folder)
    seconds, slowest = max((usage.seconds, limit.title) for limit, usage in zip(LIMITS, usages))
    refused = holds(f"input past each of {len(LIMITS)} limits is refused, in words", True)
    timed = at_most(f"processor time of the slowest, under a 2 GB cap: {slowest}", seconds, 1, "s")
    return Findings([refused] if trial.coarse else [refused, timed])


def cost_of(trial: Trial, make: Maker, count: int) -> tuple[float, float]:
    """The least of several turns, of which the first may compile kernels."""
    command = command_for(trial, make, count)
    usages = []
    for _ in range(TURNS):
        shutil.rmtree(trial.folder / "run", ignore_errors=True)
        usages.append(usage_of(command))
        if usages[-1].status != 0:
            raise Failed(usages[-1].message)
    return min(usage.seconds for usage in usages), min(usage.peak_bytes for usage in usages)


def growth(fixed: float, small: float, large: float) -> float:
    """Not a number if the small input's cost is lost in the fixed one."""
    return (large - fixed) / (small - fixed) if small > fixed else math.nan


def measure_scaling(trial: Trial) -> Findings:
    checks = []
    for title, make, least, usual in SIZES:
        costs = [cost_of(trial, make, count) for count in (least, usual, 10 * usual)]
        for what, by_size in zip(("time", "memory"), zip(*costs)):
            checks.append(at_most(f"{what} for ten times {usual:,} {title}", growth(*by_size),
                                  MOST_GROWTH, "times"))
    shutil.rmtree(trial.folder)
    return Findings(checks)


CASES = [Case("limits-refusals", measure_refusals),
         Case("limits-scaling", measure_scaling, has_coarse=False)]
