"""Reading the wind off a run."""

import numpy

from .checks import Check, holds
from .columns import Array
from .trial import Run


def velocities(run: Run, probe: str) -> Array:
    """A row for each point."""
    columns = run.probe(probe)
    return numpy.column_stack([columns[name] for name in "uvw"])


def speeds(run: Run, probe: str) -> Array:
    """Horizontal, as a cup anemometer measures them."""
    columns = run.probe(probe)
    return numpy.asarray(numpy.hypot(columns["u"], columns["v"]))


def convergence(run: Run) -> Check:
    """How the search for a steady wind ended, as a row with no bar."""
    steady = run.summary()["steady"]
    ending = "converged" if steady["converged"] else "averaged" if steady["averaged"] else "neither"
    return Check("the steady wind", f"{ending}, {steady['iterations']} iterations", "", "", None)


def all_converge(*runs: Run) -> Check:
    return holds("every wind converges", all(run.summary()["steady"]["converged"] for run in runs))
