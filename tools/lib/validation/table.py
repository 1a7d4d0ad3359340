"""The table of results in Markdown: on its own, and within the manual's page."""

import re
from collections.abc import Iterable, Sequence

from .record import Record

HEADER = ("| case | quantity | ours | reference | bar | result | wall time |\n"
          "|---|---|---|---|---|---|---|\n")
VERDICTS = {True: "pass", False: "**miss**", None: ""}


def one_cell(text: str) -> str:
    """A failed run's message may have several lines, and bars."""
    return " ".join(text.split()).replace("|", r"\|")


def rows(record: Record) -> str:
    name = " ".join([f"`{record.name}`", *record.changes])
    times = [f"{record.seconds:.0f} s"] + [""] * len(record.checks)
    return "".join(f"| {name} | {one_cell(check.quantity)} | {check.ours} | {check.reference} "
                   f"| {check.bar} | {VERDICTS[check.passed]} | {time} |\n"
                   for check, time in zip(record.checks, times))


def table(records: Iterable[Record]) -> str:
    return HEADER + "".join(map(rows, records))


def merged(page: str, records: Iterable[Record], names: Sequence[str]) -> str:
    """The page with these records in its table. The other cases in `names` keep their rows."""
    found = re.search(re.escape(HEADER) + r"((?:\|.*\n)*)", page)
    if not found:
        raise ValueError("the page has no table of results")
    old = found[1].splitlines(keepends=True)
    by_name = {name: "".join(row for row in old if row.startswith(f"| `{name}`")) for name in names}
    by_name.update((record.name, rows(record)) for record in records)
    return page[:found.start(1)] + "".join(by_name.values()) + page[found.end(1):]
