"""Times the window on a private X server. Usage: frames.py FLURRY SCENE..."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SIZE = "1280x720"
SECONDS = 30
# Kernels are compiled when they are first used, and come from the driver's cache after that.
WARMING_SECONDS = 5
PATIENCE_SECONDS = 120
FIGURES = re.compile(r"(\d+) frames and (\d+) steps in ([\d.]+) s; "
                     r"frame time: median ([\d.]+) ms, 99th percentile ([\d.]+) ms")


@contextmanager
def desktop() -> Iterator[dict[str, str]]:
    """The environment of programs that are to show on a new server."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{SIZE}x24", "-nolisten", "tcp",
               "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise SystemExit("Xvfb did not start")
            yield dict(os.environ, DISPLAY=f":{number}")
        finally:
            server.terminate()


def xdotool(environment: dict[str, str], *words: str) -> str:
    return subprocess.run(["xdotool", *words], env=environment, text=True, capture_output=True,
                          timeout=PATIENCE_SECONDS).stdout.strip()


def close_after(seconds: float, viewer: subprocess.Popen[bytes],
                environment: dict[str, str]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (window := xdotool(environment, "search", "--name", "fps - Flurry")):
        if viewer.poll() is not None or time.monotonic() > deadline:
            return
        time.sleep(0.2)
    xdotool(environment, "windowfocus", "--sync", window)
    time.sleep(seconds)
    xdotool(environment, "key", "Escape")
    viewer.wait(PATIENCE_SECONDS)


def play(flurry: str, scene: str, seconds: float, environment: dict[str, str]) -> list[float]:
    """The figures that the window prints as it closes."""
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen([flurry, "view", scene, "--size", SIZE], env=environment,
                              stderr=log) as viewer:
            try:
                close_after(seconds, viewer, environment)
            finally:
                viewer.kill()
        log.seek(0)
        said = log.read()
    figures = FIGURES.search(said)
    if viewer.returncode != 0 or not figures or "error:" in said:
        raise SystemExit(f"{scene} did not play to the end:\n{said}")
    return [float(figure) for figure in figures.groups()]


def main(flurry: str, scenes: list[str]) -> None:
    print(f"{'scene':<24}{'frames/s':>10}{'steps/frame':>13}{'median ms':>11}{'99th % ms':>11}")
    with desktop() as environment:
        for scene in scenes:
            play(flurry, scene, WARMING_SECONDS, environment)
            frames, steps, seconds, median, slow = play(flurry, scene, SECONDS, environment)
            print(f"{Path(scene).name:<24}{frames / seconds:>10.1f}{steps / frames:>13.2f}"
                  f"{median:>11.1f}{slow:>11.1f}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    main(sys.argv[1], sys.argv[2:])
