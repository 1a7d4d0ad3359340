"""A flat field: still below the threshold, and above it carrying Tabler's flux without wearing."""

import numpy

from ..case import Case, Findings
from ..checks import at_most, within
from ..flows import largest
from ..plots import Curve, Panel
from ..snow import ledger_closes
from ..trial import Run, Trial

DEPTH = 0.5
CALM = 5
SPEEDS = (8, 12, 15)


def tabler_flux(speed: float) -> float:
    """In kg/m/s, from the speed at 10 m."""
    return float(speed**3.8 / 233847)


def wear(run: Run) -> float:
    return largest(run.probe("field")["snow_depth"] / DEPTH - 1)


def flux_out(run: Run) -> float:
    summary = run.summary()
    return float(summary["snow"]["left_kg"] / summary["cell"] / summary["storm_seconds"])


def measure(trial: Trial) -> Findings:
    speeds = SPEEDS[-1:] if trial.coarse else SPEEDS
    grid = {"domain.cell": 2} if trial.coarse else {}
    calm, *runs = [trial.run("snowfield", f"{speed}", {**grid, "wind.speed": speed})
                   for speed in (CALM, *speeds)]
    checks = [at_most(f"snow moved at {CALM} m/s", flux_out(calm), 0, "kg/m/s")]
    for speed, run in zip(speeds, runs):
        checks += [at_most(f"largest change of depth at {speed} m/s", wear(run), 0.02, "%"),
                   within(f"flux at {speed} m/s", flux_out(run), tabler_flux(speed), 1 / 3,
                          "kg/m/s")]
    law = numpy.linspace(6, 16, 41)
    return Findings(
        [*checks, ledger_closes(calm, *runs)],
        [Panel("Blown snow over a flat field", "wind at 10 m (m/s)", "flux (kg/m/s)",
               [Curve("Flurry", speeds, [flux_out(run) for run in runs], "dots"),
                Curve("Tabler", law, [tabler_flux(speed) for speed in law], "dashes", None)])])


CASES = [Case("snowfield", measure)]
