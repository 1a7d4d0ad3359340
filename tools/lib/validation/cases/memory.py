"""Memory over a long run, and over a long stay in the window."""

import itertools
import shutil
import subprocess
import time
from collections.abc import Sequence
from statistics import median

from desktop import PLAYING_TITLE, desktop, showing, xdotool

from ..case import Case, Findings
from ..checks import at_least, at_most
from ..plots import Curve, Panel
from ..trial import SCENES, Failed, Run, Skipped, Trial
from ..usage import resident_mebibytes

STEPS = 100_000

WINDOW_SECONDS = 600
SECONDS_A_TURN = 5
WINDOW_SIZES = [("320", "240"), ("200", "300"), ("400", "200")]


def warm_size(samples: Sequence[float]) -> float:
    return samples[len(samples) // 5]


def growth(samples: Sequence[float]) -> float:
    """From the second fifth of a life, when all is warm, to the last."""
    fifth = len(samples) // 5
    return median(samples[-fifth:]) - median(samples[fifth:2 * fifth])


def plot(title: str, samples: Sequence[float]) -> Panel:
    shares = [100 * index / len(samples) for index in range(len(samples))]
    return Panel(title, "% of the way", "resident memory (MiB)", [Curve("", shares, samples)])


def measure_steps(trial: Trial) -> Findings:
    folder = trial.folder / "run"
    shutil.rmtree(folder, ignore_errors=True)
    samples = []
    with subprocess.Popen(trial.command(["run", "--steps", str(STEPS), "--out", str(folder)],
                                        "busy", {}), stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            samples.append(resident_mebibytes(run.pid))
            time.sleep(0.2)
    if run.returncode != 0:
        raise Failed(f"the run ended with status {run.returncode}")
    steps = Run(folder).summary()["steps"]
    return Findings([at_least("steps", steps, STEPS),
                     at_most(f"growth, from {warm_size(samples):.0f} MiB", growth(samples), 1,
                             "MiB")], [plot("A long run", samples[:-1])])


def stay(trial: Trial, viewer: subprocess.Popen[bytes], environment: dict[str, str]) -> list[float]:
    """Each turn resizes the window, drags in it, and saves the scene again."""
    scene = trial.folder / "scene.json"
    samples = []
    for size in itertools.islice(itertools.cycle(WINDOW_SIZES), WINDOW_SECONDS // SECONDS_A_TURN):
        time.sleep(SECONDS_A_TURN)
        if viewer.poll() is not None:
            raise Failed(f"the window ended with status {viewer.returncode}")
        if window := xdotool(environment, "search", "--name", PLAYING_TITLE):
            samples.append(resident_mebibytes(viewer.pid))
            xdotool(environment, "windowsize", window, *size, "mousemove", "80", "120", "mousedown",
                    "1", "mousemove", "120", "130", "mouseup", "1")
            scene.write_text(scene.read_text())
    return samples


def measure_window(trial: Trial) -> Findings:
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        raise Skipped("it needs Debian's packages xvfb and xdotool.")
    trial.folder.mkdir(parents=True, exist_ok=True)
    scene = shutil.copy(SCENES / "busy.json", trial.folder / "scene.json")
    said = trial.folder / "messages.txt"
    with desktop() as environment, said.open("w") as log:
        with showing([trial.flurry, "view", scene, "--size", "320x240", *trial.arguments],
                     environment, log) as viewer:
            samples = stay(trial, viewer, environment)
    if len(samples) < 10:
        raise Failed("the window did not play")
    return Findings([at_least("reloads in ten minutes", said.read_text().count("reloaded"), 30),
                     at_most(f"growth, from {warm_size(samples):.0f} MiB",
                             growth(samples) / warm_size(samples), 0.02, "%")],
                    [plot("Ten minutes in the window", samples)])


CASES = [Case("memory-steps", measure_steps, has_coarse=False),
         Case("memory-window", measure_window, has_coarse=False)]
