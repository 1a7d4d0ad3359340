"""How soon the window opens, and how smoothly it plays."""

import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from desktop import OPEN_TITLE, PATIENCE_SECONDS, PLAYING_TITLE, SIZE, desktop, showing, xdotool

from . import SCENES
from .timing import Programs

SECONDS = 20
# Some kernels are first used, and so compiled, only after several steps.
WARMING_SECONDS = 5
FIGURES = re.compile(r"(\d+) frames and (\d+) steps in ([\d.]+) s; "
                     r"frame time: median ([\d.]+) ms, 99th percentile ([\d.]+) ms")


@dataclass(frozen=True)
class Play:
    first_frame: float  # seconds from the command
    moving: float
    figures: list[float]  # that the window prints as it closes


def await_window(title: str, viewer: subprocess.Popen[bytes], environment: dict[str, str]) -> str:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (window := xdotool(environment, "search", "--onlyvisible", "--name", title)):
        if viewer.poll() is not None or time.monotonic() > deadline:
            break
        time.sleep(0.05)
    return window


def play(flurry: Path, scene: Path, seconds: float, environment: dict[str, str]) -> Play:
    start = time.monotonic()
    with tempfile.TemporaryFile("w+") as log:
        with showing([flurry, "view", scene, "--size", SIZE], environment, log) as viewer:
            await_window(OPEN_TITLE, viewer, environment)
            first_frame = time.monotonic() - start
            window = await_window(PLAYING_TITLE, viewer, environment)
            moving = time.monotonic() - start
            if window:
                xdotool(environment, "windowfocus", "--sync", window)
                time.sleep(seconds)
                xdotool(environment, "key", "Escape")
                viewer.wait(PATIENCE_SECONDS)
        log.seek(0)
        said = log.read()
    figures = FIGURES.search(said)
    if not window or viewer.returncode != 0 or not figures or "error:" in said:
        raise SystemExit(f"{scene} did not play to the end:\n{said}")
    return Play(first_frame, moving, [float(figure) for figure in figures.groups()])


def report(programs: Programs) -> None:
    print(f"{'':<16}{'s to the first frame':>22}{'s until it moves':>18}")
    print(f"{'scene':<16}{'cold':>14}{'warm':>8}{'cold':>10}{'warm':>8}"
          f"{'frames/s':>10}{'steps/frame':>13}{'median ms':>11}{'99th % ms':>11}")
    for name in ("playground.json", "cabin.json"):
        with desktop() as environment, tempfile.TemporaryDirectory() as cache:
            environment.update(XDG_CACHE_HOME=cache, POCL_CACHE_DIR=cache)
            cold = play(programs.flurry, SCENES / name, WARMING_SECONDS, environment)
            warm = play(programs.flurry, SCENES / name, SECONDS, environment)
        frames, steps, seconds, median, slow = warm.figures
        print(f"{name:<16}{cold.first_frame:>14.1f}{warm.first_frame:>8.1f}{cold.moving:>10.1f}"
              f"{warm.moving:>8.1f}{frames / seconds:>10.1f}{steps / frames:>13.2f}"
              f"{median:>11.1f}{slow:>11.1f}", flush=True)
