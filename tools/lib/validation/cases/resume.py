"""Runs that are stopped, killed, damaged or short of disk, against the same runs unbroken."""

import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

from .. import ROOT
from ..case import Case, Findings
from ..checks import Check, at_least, at_most, holds, reported
from ..folders import contents, differences
from ..trial import Failed, Run, Settings, Skipped, Trial
from ..usage import processor_seconds

FIXTURES = ROOT / "tests/fixtures"
SECTION: Settings = {"domain": {"size": [16, 8], "cell": 0.5}, "entities.hut.position": [4, 0, 0]}
PERIODIC = {side: "periodic" for side in ("x_min", "x_max", "y_min", "y_max")}
WEATHER: Settings = {"weather": {"file": str(FIXTURES / "weather.csv")}, "snow": {"depth": 0.2},
                     "time": {"duration": "9h", "average_from": "4h"}, "output.every": "1h",
                     "events": [{"at": "5h", "remove": "hut"}], "entities.blade.enabled": False}
STIRRED: Settings = {"events": [{"at": 0.4, "splat": {"position": [8, 0, 4], "radius": 2,
                                                      "push": [6, 0, 2], "food": 1}}]}

# The scene, its settings, the steps between stops, and any further words of the command.
VARIANTS: dict[str, tuple[str, Settings, int, list[str]]] = {
    "rans": ("restless", {}, 17, []),
    "les": ("restless", {"wind.turbulence": "les", "snow.neighbours": "moore"}, 37, []),
    "laminar, periodic": ("restless", {"wind.turbulence": "none", "wind.viscosity": 0.05,
                                       "domain.boundaries": PERIODIC}, 31, []),
    "2D, MacCormack": ("restless", {**SECTION, "wind.advection": "maccormack",
                                    "wind.confinement": 0.5}, 17, []),
    "automatic acceleration": ("restless", {**SECTION, "time.acceleration": "auto"}, 907, []),
    "weather": ("restless", WEATHER, 601, []),
    "replay": ("restless", {**SECTION, "entities.shed.name": "barn", "events": []}, 3,
               ["--replay", str(FIXTURES / "recording_v1.json")]),
    "terrain": ("../site-fence", {"domain.cell": 1.2, "time.duration": "1h",
                                  "weather.start": "2025-01-14T17:00"}, 201, []),
    "dye, no snow": ("../plume", {"domain.cell": 0.25, "time.duration": 4}, 31, []),
    "grains, still air": ("../sandbox", {"time.duration": 4}, 181, []),
    "blown grains": ("../dunes", {"domain.cell": 0.5, "time.duration": 4}, 41, []),
    "slime, in a maze": ("../slime-maze", {"slime.agents": 8000, "time.duration": 2}, 31, []),
    "stirred slime": ("../slime-species", {**STIRRED, "slime.agents": 8000, "slime.detail": 3,
                                           "time.duration": 2}, 19, []),
}

KILLS = 50
DAMAGES = 20


def command(trial: Trial, scene: str, folder: Path, settings: Settings, *words: str) -> list[str]:
    return trial.command(["run", "--out", str(folder), "--set", "output.pictures=false", *words],
                         scene, settings)


def finish(words: list[str]) -> str:
    """Returns the run's messages."""
    done = subprocess.run(words, capture_output=True, text=True)
    if done.returncode != 0:
        raise Failed(f"a run ended with status {done.returncode}: {done.stderr.strip()}")
    return done.stderr


def fresh(trial: Trial, name: str) -> Path:
    shutil.rmtree(trial.folder / name, ignore_errors=True)
    return trial.folder / name


def stop_often(trial: Trial, name: str) -> Check:
    scene, settings, stride, words = VARIANTS[name]
    stem = name.split(",")[0].replace(" ", "-")
    unbroken, broken = fresh(trial, stem), fresh(trial, f"{stem}-resumed")
    finish(command(trial, scene, unbroken, settings, *words))
    stops = range(0, Run(unbroken).summary()["steps"], stride)
    if len(stops) < 3:
        raise Failed(f"the run {stem} is too short to be stopped on its way")
    for step in stops:
        finish(command(trial, scene, broken, settings, *words, "--resume", "--steps", str(step)))
    finish(command(trial, scene, broken, settings, *words, "--resume"))
    return at_most(f"{name}: of {len(contents(unbroken))} files, those that differ after "
                   f"{len(stops)} stops", len(differences(unbroken, broken)), 0)


def measure_stops(trial: Trial) -> Findings:
    return Findings([stop_often(trial, name) for name in VARIANTS])


def ends_before_kill(words: list[str], seconds: float) -> bool:
    """The seconds are the processor's, so that other work does not move the moment of the kill."""
    run = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    while run.poll() is None and processor_seconds(run.pid) < seconds:
        time.sleep(0.02)
    run.kill()
    messages = run.communicate()[1]
    if run.returncode not in (0, -signal.SIGKILL) or "damaged" in messages:
        raise Failed(f"a run that had been killed did not go on: {messages.strip()}")
    return run.returncode == 0


def measure_kills(trial: Trial) -> Findings:
    """With a checkpoint at every step, much of a run's time goes into writing them."""
    unbroken = fresh(trial, "unbroken")
    finish(command(trial, "restless", unbroken, {"output.checkpoints": False}))
    folder = fresh(trial, "killed")
    words = command(trial, "restless", folder, {"output.checkpoint_every": 1}, "--resume")
    start = os.times().children_user
    finish(words)
    seconds = os.times().children_user - start

    chance = random.Random(1)
    kills = runs = wrong = 0
    drafts: set[Path] = set()
    while kills < KILLS:
        fresh(trial, "killed")
        while kills < KILLS and not ends_before_kill(words, chance.uniform(0, 0.5 * seconds)):
            kills += 1
            drafts.update(folder.glob("checkpoint.flurry.*.part"))
        finish(words)
        runs += 1
        wrong += differences(unbroken, folder) != ["scene.json"]
    return Findings([reported("SIGKILLs at random moments", kills),
                     at_least("those during the writing of a checkpoint", len(drafts), 5),
                     at_most(f"of {runs} runs, those with a result unlike the unbroken run's",
                             wrong, 0)])


def spoil(path: Path, number: int, chance: random.Random) -> None:
    """In turn: cut short, and with one bit flipped."""
    data = bytearray(path.read_bytes())
    place = chance.randrange(len(data))
    data[place] ^= 1 << chance.randrange(8)
    path.write_bytes(data if number % 2 else data[:place])


def measure_damage(trial: Trial) -> Findings:
    unbroken, stopped = fresh(trial, "unbroken"), fresh(trial, "stopped")
    finish(command(trial, "restless", unbroken, SECTION))
    for steps in ("40", "80"):
        finish(command(trial, "restless", stopped, SECTION, "--resume", "--steps", steps))
    chance = random.Random(1)
    unnoticed = wrong = 0
    for number in range(DAMAGES):
        folder = shutil.copytree(stopped, fresh(trial, "damaged"))
        spoil(folder / "checkpoint.flurry", number, chance)
        messages = finish(command(trial, "restless", folder, SECTION, "--resume"))
        unnoticed += "damaged" not in messages or "after step 40" not in messages
        wrong += bool(differences(unbroken, folder))
    return Findings([at_most(f"of {DAMAGES} spoilt checkpoints, those not named as damaged and "
                             "passed over for the previous one", unnoticed, 0),
                     at_most("those after which the run ended unlike the unbroken one", wrong, 0)])


# In a mount namespace of its own: a run on a small disk, which is then filled but for $3 KiB or,
# with no such number, made read-only.
ON_A_SMALL_DISK = """
disk=$1 copies=$2 room=$3; shift 3
block() {
    [ "$room" ] || { mount -o remount,bind,ro "$disk"; return; }
    fallocate -l "$(($(df -k --output=avail "$disk" | tail -n 1) - room))KiB" "$disk/filler"
}
mend() {
    if [ "$room" ]; then rm "$disk/filler"; else mount -o remount,bind,rw "$disk"; fi
}
mount -t tmpfs -o size=16m none "$disk" && "$@" --steps 60 && cp -r "$disk/run" "$copies/before" &&
    block || exit 99
"$@" --resume
status=$?
cp -r "$disk/run" "$copies/after" && mend && "$@" --resume &&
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
    rooms = ("", "0", "100", "400", "900", "1300", "1500")
    for room in rooms:
        copies = fresh(trial, f"room-{room}" if room else "read-only")
        (copies / "disk").mkdir(parents=True)
        statuses.add(subprocess.run(
            [*alone, "sh", "-c", ON_A_SMALL_DISK, "sh", copies / "disk", copies, room,
             *command(trial, "restless", copies / "disk/run", {})], capture_output=True).returncode)
        spoilt += any(name not in ("fields.pvd", "series.csv", "zones.csv") and "/" not in name
                      and not name.endswith(".part")
                      for name in differences(copies / "before", copies / "after"))
        unmended += bool(differences(unbroken, copies / "mended"))
    return Findings([holds(f"a read-only disk, and {len(rooms) - 1} that fill at different "
                           "moments, give status 1", statuses == {1}),
                     at_most("those on which the earlier answer was changed", spoilt, 0),
                     at_most("those on which the run, given room, ended unlike the unbroken one",
                             unmended, 0)])


CASES = [Case("resume-stops", measure_stops, has_coarse=False),
         Case("resume-kills", measure_kills, has_coarse=False),
         Case("resume-damage", measure_damage, has_coarse=False),
         Case("resume-disk", measure_disk, has_coarse=False)]
