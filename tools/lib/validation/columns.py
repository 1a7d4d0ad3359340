"""CSV files of numbers, read by column."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy
from numpy.typing import NDArray

Array = NDArray[numpy.float64]
Columns = dict[str, Array]


def read_columns(path: Path, names: Sequence[str] = ()) -> Columns:
    """Those named, or all. An empty field, as a probe outside the domain has, is not a number."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file)
        names = names or rows.fieldnames or []
        values = [[float(row[name] or "nan") for name in names] for row in rows]
    return dict(zip(names, numpy.array(values).T))
