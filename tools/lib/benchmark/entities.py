"""Spawning and removing entities in a running world."""

from .timing import Programs, output_of


def report(programs: Programs) -> None:
    print(output_of(programs.build / "tests/time_entities"), end="")
