"""What a case works with: runs of the flurry command, and reference files."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import ROOT
from .columns import Columns, read_columns

SCENES = ROOT / "scenes/validation"

# Values by their paths in a scene, as --set takes them.
Settings = Mapping[str, object]


class Skipped(Exception):
    """The case lacks a reference file, or a program."""


class Failed(Exception):
    """A run did not finish, or a reference file cannot be used."""


@dataclass(frozen=True)
class Reference:
    """A file that the project does not carry. `source` says where a user gets it."""

    file: str
    columns: Sequence[str]
    source: str


@dataclass(frozen=True)
class Sample:
    """A public file of the kind that users bring. `source` says where it is to be had."""

    file: str
    source: str


@dataclass(frozen=True)
class Run:
    """The folder that a run wrote."""

    folder: Path

    def summary(self) -> Any:
        return json.loads((self.folder / "summary.json").read_text())

    def scene(self) -> Any:
        return json.loads((self.folder / "scene.json").read_text())

    def probe(self, name: str) -> Columns:
        path = self.folder / "probes" / f"{name}.csv"
        if not path.exists():
            raise Failed(f"the run {self.folder.name} wrote no {path.name}")
        return read_columns(path)

    def history(self, name: str) -> Columns:
        return self.probe(f"{name}.history")


@dataclass(frozen=True)
class Comparison:
    """The folder that `flurry compare` wrote."""

    folder: Path

    def figures(self) -> Any:
        return json.loads((self.folder / "compare.json").read_text())


@dataclass(frozen=True)
class Trial:
    """One go at one case. `arguments` end every command, so they overrule the case's settings."""

    flurry: str
    folder: Path
    data: Path | None
    coarse: bool
    arguments: Sequence[str]
    launcher: Sequence[str] = ()

    def command(self, words: Sequence[str], scene: str, settings: Settings) -> list[str]:
        """On scenes/validation/SCENE.json with a --set for each setting; arrays become lists."""
        command = [self.flurry, words[0], str(SCENES / f"{scene}.json"), *words[1:]]
        for key, value in settings.items():
            command += ["--set", f"{key}={json.dumps(value, default=lambda item: item.tolist())}"]
        return [*self.launcher, *command, *self.arguments]

    def call(self, words: Sequence[str], scene: str, label: str, settings: Settings) -> str:
        done = subprocess.run(self.command(words, scene, settings), stdout=subprocess.PIPE,
                              text=True)
        if done.returncode != 0:
            raise Failed(f"the {words[0]} {label} ended with status {done.returncode}")
        return done.stdout

    def run(self, scene: str, label: str, settings: Settings) -> Run:
        folder = self.folder / label
        self.call(["run", "--out", str(folder), "--force", "--set", "output.pictures=false"], scene,
                  label, settings)
        return Run(folder)

    def compare(self, a: Run, b: Run) -> Comparison:
        folder = self.folder / f"{a.folder.name}-{b.folder.name}"
        done = subprocess.run([self.flurry, "compare", a.folder, b.folder, "--out", folder],
                              stdout=subprocess.PIPE)
        if done.returncode != 0:
            raise Failed(f"the comparison {folder.name} ended with status {done.returncode}")
        return Comparison(folder)

    def check(self, scene: str, settings: Settings) -> Any:
        return json.loads(self.call(["check", "--json"], scene, f"of {scene}", settings))

    def try_check(self, scene: str, settings: Settings) -> subprocess.CompletedProcess[str]:
        """For its warnings, or its refusal."""
        return subprocess.run(self.command(["check"], scene, settings), capture_output=True,
                              text=True)

    def find(self, sample: Sample) -> Path:
        found = sorted(self.data.rglob(sample.file)) if self.data else []
        if not found:
            raise Skipped(f"it needs {sample.file} in or under the folder that --data names. "
                          f"It comes from {sample.source}.")
        return found[0].resolve()

    def read(self, reference: Reference) -> Columns:
        if self.data is None or not (self.data / reference.file).is_file():
            raise Skipped(f"it needs {reference.file}, with the columns "
                          f"{', '.join(reference.columns)}, in the folder that --data names. "
                          f"It comes from {reference.source}.")
        try:
            columns = read_columns(self.data / reference.file, reference.columns)
            return {name: columns[name] for name in reference.columns}
        except KeyError as name:
            raise Failed(f"{reference.file} has no values in a column {name}") from None
        except ValueError as cause:
            raise Failed(f"{reference.file}: {cause}") from None
