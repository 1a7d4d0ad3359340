"""Profiles to blow in, and figures to read off the curves that come out."""

import math

import numpy

from .columns import Array


def parabola(height: float, mean_speed: float) -> Array:
    """Rows [z, speed] of laminar flow between two walls."""
    share = numpy.linspace(0, 1, 129)[1:]
    return numpy.column_stack([share * height, 6 * mean_speed * share * (1 - share)])


def rising_zeros(x: Array, y: Array) -> Array:
    """Where the line through the points passes upwards through zero."""
    before = numpy.flatnonzero((y[:-1] < 0) & (y[1:] >= 0))
    share = y[before] / (y[before] - y[before + 1])
    zeros: Array = x[before] + share * (x[before + 1] - x[before])
    return zeros


def reattachment(x: Array, speed: Array) -> float:
    """Where the strongest backflow along a floor ends; not a number if it has no end."""
    strongest = int(numpy.argmin(speed))
    ends = rising_zeros(x[strongest:], speed[strongest:])
    return float(ends[0]) if ends.size else math.nan


def largest(values: Array) -> float:
    """The largest magnitude; not a number if any value is not."""
    return float(numpy.abs(values).max())
