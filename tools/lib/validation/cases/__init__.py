"""Every case, in the order of the table. Each module lists its own as CASES."""

from . import building, cavity, cylinder, empty, slope, step, taylor_green, turned

CASES = [
    *taylor_green.CASES,
    *cavity.CASES,
    *cylinder.CASES,
    *step.CASES,
    *empty.CASES,
    *turned.CASES,
    *slope.CASES,
    *building.CASES,
]
