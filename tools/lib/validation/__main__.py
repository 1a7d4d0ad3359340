"""tools/validate: runs the chosen cases with the command that FLURRY names, and reports."""

import os
import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from . import ROOT, plots, table
from .case import Case, Findings
from .cases import CASES
from .checks import Check
from .options import parse
from .record import Record, load, plot_path, save
from .trial import Failed, Skipped, Trial

PAGE = ROOT / "docs/validation.md"
PLOTS = ROOT / "docs/validation"


def say(message: str) -> None:
    print(message, file=sys.stderr)


def run(case: Case, options: Namespace) -> Record | None:
    """A case that is skipped leaves what was kept of it alone."""
    arguments = [word for setting in options.set for word in ("--set", setting)]
    arguments += ["--device", options.device] if options.device else []
    trial = Trial(os.environ["FLURRY"], options.out / case.name, options.data, options.coarse,
                  arguments)
    say(f"Running {case.name}")
    start = time.monotonic()
    try:
        findings = case.measure(trial)
    except Skipped as reason:
        say(f"Skipped {case.name}: {reason}")
        return None
    except Failed as reason:
        findings = Findings([Check(str(reason), "", "", "", False)])
    record = Record(case.name, options.changes, time.monotonic() - start, findings.checks)
    save(record, options.out)
    plot_path(options.out, case.name).unlink(missing_ok=True)
    if findings.panels:
        plots.draw(findings.panels, plot_path(options.out, case.name))
    return record


def kept(cases: Iterable[Case], folder: Path) -> list[Record]:
    return [record for case in cases if (record := load(folder, case.name))]


def write_overview(folder: Path) -> None:
    records = kept(CASES, folder)
    pictures = [f"\n![{record.name}]({path.name})\n" for record in records
                if (path := plot_path(folder, record.name)).exists()]
    (folder / "table.md").write_text(table.table(records) + "".join(pictures), encoding="utf-8")
    say(f"Every result kept so far, with its plot, is in {folder / 'table.md'}")


def publish(records: Sequence[Record], folder: Path) -> None:
    for record in records:
        if record.changes:
            raise SystemExit(f"Nothing was published: {record.name} was run as "
                             f"{' '.join(record.changes)}, not as it is defined.")
    names = [case.name for case in CASES]
    PAGE.write_text(table.merged(PAGE.read_text("utf-8"), records, names), encoding="utf-8")
    for record in records:
        if plot_path(folder, record.name).exists():
            shutil.copy(plot_path(folder, record.name), PLOTS)


def main() -> int:
    options = parse()
    options.out.mkdir(parents=True, exist_ok=True)
    if options.kept:
        records = kept(options.cases, options.out)
    else:
        records = [record for case in options.cases if (record := run(case, options))]
    print(table.table(records), end="")
    write_overview(options.out)
    if options.publish:
        publish(records, options.out)
    return 1 if any(record.missed() for record in records) else 0


if __name__ == "__main__":
    sys.exit(main())
