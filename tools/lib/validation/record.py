"""What is kept of a case, so that the table can be put together without running it again."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from .checks import Check


@dataclass(frozen=True)
class Record:
    """`changes` are the options that made this other than the case as it is defined."""

    name: str
    changes: Sequence[str]
    seconds: float
    checks: Sequence[Check]

    def missed(self) -> bool:
        return any(check.passed is False for check in self.checks)


def plot_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.png"


def save(record: Record, folder: Path) -> None:
    (folder / f"{record.name}.json").write_text(json.dumps(asdict(record), indent=2) + "\n")


def load(folder: Path, name: str) -> Record | None:
    path = folder / f"{name}.json"
    if not path.exists():
        return None
    kept = json.loads(path.read_text())
    return Record(name, kept["changes"], kept["seconds"], [Check(**row) for row in kept["checks"]])
