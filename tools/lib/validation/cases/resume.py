"""Runs that are stopped, killed or short of disk, against the same runs unbroken."""

import json
import random
import shutil
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from .. import ROOT
from ..case import Case, Findings
from ..checks import Check, at_least, at_most, holds, reported
from ..folders import contents, differences
from ..trial import Failed, Skipped, Trial

Settings = Mapping[str, object]

FIXTURES = ROOT / "tests/fixtures"
SECTION: Settings = {"domain": {"size": [16, 8], "cell": 0.5}, "entities.hut.position": [4, 0, 0]}
PERIODIC = {side: "periodic" for side in ("x_min", "x_max", "y_min", "y_max")}
WEATHER: Settings = {"weather": {"file": str(FIXTURES / "weather.csv")}, "snow": {"depth": 0.2},
                     "time": {"duration": "9h", "average_from": "4h"}, "output.every": "1h",
                     "events": [{"at": "5h", "remove": "hut"}], "entities.blade.enabled": False}

# The scene, its settings, the steps between stops, and any further words of the command.
VARIANTS: dict[str, tuple[str, Settings, int, list[str]]] = {
    "rans": ("restless", {}, 11, []),
    "les": ("restless", {"wind.turbulence": "les", "snow.neighbours": "moore"}, 19, []),
    "laminar, periodic": ("restless", {"wind.turbulence": "none", "wind.viscosity": 0.05,
                                       "domain.boundaries": PERIODIC}, 19, []),
    "2D, MacCormack": ("restless", {**SECTION, "wind.advection": "maccormack",
                                    "wind.confinement": 0.5}, 11, []),
    "automatic acceleration": ("restless", {**SECTION, "time.acceleration": "auto"}, 401, []),
    "weather": ("restless", WEATHER, 301, []),
    "replay": ("restless", {**SECTION, "entities.shed.name": "barn", "events": []}, 2,
               ["--replay", str(FIXTURES / "recording_v1.json")]),
    "terrain": ("../site-fence", {"domain.budget": 20000, "time.duration": "4h"}, 401, []),
    "dye, no snow": ("../plume", {"domain.cell": 0.25, "time.duration": 4}, 23, []),
}

KILLS = 50


def command(trial: Trial, scene: str, folder: Path, settings: Settings, *words: str) -> list[str]:
    return trial.command(["run", "--out", str(folder), "--set", "output.pictures=false", *words],
                         scene, settings)


def finish(words: list[str]) -> None:
    done = subprocess.run(words, capture_output=True, text=True)
    if done.returncode != 0:
        raise Failed(f"a run ended with status {done.returncode}: {done.stderr.strip()}")


def fresh(trial: Trial, name: str) -> Path:
    shutil.rmtree(trial.folder / name, ignore_errors=True)
    return trial.folder / name


def stop_often(trial: Trial, name: str) -> Check:
    scene, settings, stride, words = VARIANTS[name]
    stem = name.split(",")[0].replace(" ", "-")
    unbroken, broken = fresh(trial, stem), fresh(trial, f"{stem}-resumed")
    finish(command(trial, scene, unbroken, settings, *words))
    stops = range(0, json.loads((unbroken / "summary.json").read_text())["steps"], stride)
    for step in stops:
        finish(command(trial, scene, broken, settings, *words, "--resume", "--steps", str(step)))
    finish(command(trial, scene, broken, settings, *words, "--resume"))
    return at_most(f"{name}: of {len(contents(unbroken))} files, those that differ after "
                   f"{len(stops)} stops", len(differences(unbroken, broken)), 0)


def measure_stops(trial: Trial) -> Findings:
    return Findings([stop_often(trial, name) for name in VARIANTS])


def survives(words: list[str], seconds: float) -> bool:
    try:
        done = subprocess.run(words, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:  # which has sent SIGKILL
        return False
    if done.returncode != 0 or "damaged" in done.stderr:
        raise Failed(f"a run that had been killed did not go on: {done.stderr.strip()}")
    return True


def measure_kills(trial: Trial) -> Findings:
    """With a checkpoint at every step, much of a run's time goes into writing them."""
    unbroken = fresh(trial, "unbroken")
    finish(command(trial, "restless", unbroken, {"output.checkpoints": False}))
    folder = fresh(trial, "killed")
    words = command(trial, "restless", folder, {"output.checkpoint_every": 1}, "--resume")
    start = time.monotonic()
    finish(words)
    seconds = time.monotonic() - start

    chance = random.Random(1)
    kills = runs = wrong = 0
    drafts: set[Path] = set()
    while kills < KILLS:
        fresh(trial, "killed")
        while kills < KILLS and not survives(words, chance.uniform(0, 0.5 * seconds)):
            kills += 1
            drafts.update(folder.glob("checkpoint.flurry.*.part"))
        finish(words)
        runs += 1
        wrong += differences(unbroken, folder) != ["scene.json"]
    return Findings([reported("SIGKILLs at random moments", kills),
                     at_least("those during the writing of a checkpoint", len(drafts), 5),
                     at_most(f"of {runs} runs, those with a result unlike the unbroken run's",
                             wrong, 0)])


# In a mount namespace of its own: a run on a small disk, which is then filled but for $3 KiB.
ON_A_SMALL_DISK = """
disk=$1 copies=$2 room=$3; shift 3
mount -t tmpfs -o size=16m none "$disk" && "$@" --steps 60 && cp -r "$disk/run" "$copies/before" &&
    fallocate -l "$(($(df -k --output=avail "$disk" | tail -n 1) - room))KiB" "$disk/filler" ||
    exit 99
"$@" --resume
status=$?
cp -r "$disk/run" "$copies/after" && rm "$disk/filler" && "$@" --resume &&
    cp -r "$disk/run" "$copies/mended" && exit $status
exit 99
"""


def measure_disk(trial: Trial) -> Findings:
    alone = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*alone, "true"]).returncode != 0:
        raise Skipped("it needs the right to mount a small disk, with unshare.")
    unbroken = fresh(trial, "unbroken")
    finish(command(trial, "restless", unbroken, {}))
    statuses, spoilt, unmended = set(), 0, 0
    rooms = (0, 100, 400, 900, 1300, 1500)
    for room in rooms:
        copies = fresh(trial, f"room-{room}")
        (copies / "disk").mkdir(parents=True)
        statuses.add(subprocess.run(
            [*alone, "sh", "-c", ON_A_SMALL_DISK, "sh", copies / "disk", copies, str(room),
             *command(trial, "restless", copies / "disk/run", {})], capture_output=True).returncode)
        spoilt += any(name not in ("fields.pvd", "series.csv", "zones.csv") and "/" not in name
                      and not name.endswith(".part")
                      for name in differences(copies / "before", copies / "after"))
        unmended += bool(differences(unbroken, copies / "mended"))
    return Findings([holds(f"{len(rooms)} disks that fill at different moments give status 1",
                           statuses == {1}),
                     at_most("those on which the earlier answer was changed", spoilt, 0),
                     at_most("those on which the run, given room, ended unlike the unbroken one",
                             unmended, 0)])


CASES = [Case("resume-stops", measure_stops, has_coarse=False),
         Case("resume-kills", measure_kills, has_coarse=False),
         Case("resume-disk", measure_disk, has_coarse=False)]
