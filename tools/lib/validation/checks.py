"""A figure of ours, held against a bar. A figure that is not a number misses every bar."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """One row of the table, as it is printed. `passed` is None where there is no bar."""

    quantity: str
    ours: str
    reference: str
    bar: str
    passed: bool | None


def printed(value: float | None, unit: str = "") -> str:
    """The unit "%" takes a share, and prints it in hundredths."""
    if value is None:
        return ""
    if math.isnan(value):
        return "none found"
    if unit == "%":
        return f"{100 * value:.3g} %"
    return f"{value:.4g} {unit}".rstrip()


def at_most(quantity: str, ours: float, most: float, unit: str = "") -> Check:
    return Check(quantity, printed(ours, unit), "", f"≤ {printed(most, unit)}", bool(ours <= most))


def at_least(quantity: str, ours: float, least: float, unit: str = "") -> Check:
    return Check(quantity, printed(ours, unit), "", f"≥ {printed(least, unit)}",
                 bool(ours >= least))


def between(quantity: str, ours: float, low: float, high: float, unit: str = "") -> Check:
    return Check(quantity, printed(ours, unit), "",
                 f"{printed(low, unit)} to {printed(high, unit)}", bool(low <= ours <= high))


def within(quantity: str, ours: float, reference: float, share: float, unit: str = "") -> Check:
    return Check(quantity, printed(ours, unit), printed(reference, unit),
                 f"± {printed(share, '%')}", bool(abs(ours - reference) <= share * abs(reference)))


def reported(quantity: str, ours: float, reference: float | None = None, unit: str = "") -> Check:
    return Check(quantity, printed(ours, unit), printed(reference, unit), "", None)


def holds(statement: str, is_so: bool) -> Check:
    return Check(statement, "yes" if is_so else "no", "", "yes", bool(is_so))
