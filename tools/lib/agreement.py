"""Holds runtimes to the same answers. Usage: agreement.py FOLDER..., each of tools/portability."""

import itertools
import math
import sys
from pathlib import Path

import numpy

from validation import checks, table
from validation.columns import Array, read_columns
from validation.flows import largest
from validation.record import Record
from validation.trial import Run

# In m/s, where the flows' own speed is 1.
MOST_DIFFERENCE = 1e-3


def winds(path: Path, times: Array | None = None) -> Array:
    """A history is taken at those times, as the runs choose their own steps."""
    columns = read_columns(path)
    return numpy.array([numpy.interp(times, columns["t"], columns[name]) if times is not None
                        else columns[name] for name in "uvw"])


def difference(a: Array, b: Array) -> float:
    """A point outside the domain is blank in both. One that only a single run has is a miss."""
    sampled = ~(numpy.isnan(a) & numpy.isnan(b))
    return largest((a - b)[sampled]) if sampled.any() else math.nan


def differences_at(folders: list[Path], probe: Path) -> list[float]:
    times = read_columns(folders[0] / probe).get("t")
    values = [winds(folder / probe, times) for folder in folders]
    return [difference(a, b) for a, b in itertools.combinations(values, 2)]


def compare(folders: list[Path], case: str) -> Record:
    probes = [path.relative_to(folders[0]) for path in folders[0].glob(f"{case}/*/probes/*.csv")]
    worst = largest(numpy.array([differences_at(folders, probe) for probe in probes]))
    return Record(case, [], 0, [checks.at_most("largest difference in the wind", worst,
                                               MOST_DIFFERENCE, "m/s")])


def main(folders: list[Path]) -> int:
    cases = sorted({path.parents[1].name for path in folders[0].glob("*/*/probes")})
    records = [compare(folders, case) for case in cases]
    summaries = [Run(folder / "grains").summary() for folder in folders]
    records.append(Record("grains", [], 0, [
        checks.holds("each runtime had a device of its own",
                     len({summary["device"] for summary in summaries}) == len(folders)),
        checks.holds("without wind, one state_hash",
                     len({summary["state_hash"] for summary in summaries}) == 1)]))
    print(table.table(records), end="")
    return 1 if not cases or any(record.missed() for record in records) else 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    sys.exit(main([Path(folder) for folder in sys.argv[1:]]))
