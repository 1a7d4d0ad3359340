"""Starting a command on several ranks."""

import os


def mpirun(ranks: int, *options: str) -> list[str]:
    """The words that go before the command."""
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return ["mpirun", *as_root, *options, "-np", str(ranks)]
