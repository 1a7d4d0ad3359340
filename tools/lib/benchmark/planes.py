"""Grains and slime, beside plain loops of the same rules."""

from . import SCENES
from .timing import Programs


def report(programs: Programs) -> None:
    for scene in [*sorted(SCENES.glob("bench/grains*.json")), SCENES / "bench/slime.json"]:
        name, *lines = programs.bench(scene).splitlines()
        print(name, *(line for line in lines if line.startswith("tick")), sep="\n")
