"""What a case is, and what it hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .checks import Check
from .plots import Panel
from .trial import Trial


@dataclass(frozen=True)
class Findings:
    checks: Sequence[Check]
    panels: Sequence[Panel] = ()


@dataclass(frozen=True)
class Case:
    """Variants share the start of their names, as building-rans and building-les do.

    A case that has a coarse version measures that when the trial is coarse: in seconds, and
    without reference files.
    """

    name: str
    measure: Callable[[Trial], Findings]
    has_coarse: bool = True

    def answers_to(self, word: str) -> bool:
        return f"{self.name}-".startswith(f"{word}-")
