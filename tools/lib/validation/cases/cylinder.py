"""A cylinder shedding vortices in a channel at Re 100: Schäfer and Turek's (1996) case 2D-2."""

import math

import numpy

from ..case import Case, Findings
from ..checks import between, within
from ..flows import parabola, rising_zeros
from ..plots import Curve, Panel
from ..trial import Trial

DIAMETER = 0.1
CHANNEL_HEIGHT = 0.41
MEAN_SPEED = 1
STROUHAL = (0.295, 0.305)
LAST_SECONDS = 1.5


def measure(trial: Trial) -> Findings:
    run = trial.run("cylinder", "run", {"domain.cell": DIAMETER / (10 if trial.coarse else 40),
                                        "wind.profile": parabola(CHANNEL_HEIGHT, MEAN_SPEED)})
    history = run.history("wake")
    late = history["t"] > history["t"][-1] - LAST_SECONDS
    t, w = history["t"][late], history["w"][late]
    periods = numpy.diff(rising_zeros(t, w - w.mean()))
    strouhal = DIAMETER / MEAN_SPEED / float(periods.mean()) if periods.size else math.nan

    quantity = f"Strouhal number, {DIAMETER / run.summary()['cell']:.0f} cells a diameter"
    middle = sum(STROUHAL) / 2
    check = (within(quantity, strouhal, middle, 0.1) if trial.coarse
             else between(quantity, strouhal, *STROUHAL))
    phase = 2 * math.pi * middle * MEAN_SPEED / DIAMETER * (t - t[numpy.argmax(w[:w.size // 4])])
    wave = w.mean() + numpy.ptp(w) / 2 * numpy.cos(phase)
    return Findings([check], [
        Panel("Cylinder: the wind across its wake", "t (s)", "w (m/s)",
              [Curve("Flurry", t, w), Curve(f"a sine of St {middle:g}", t, wave, "dashes", None)])])


CASES = [Case("cylinder", measure)]
