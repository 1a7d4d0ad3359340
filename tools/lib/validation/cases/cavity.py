"""The lid-driven cavity, against Ghia, Ghia and Shin (1982), J. Comput. Phys. 48:387."""

import numpy

from ..case import Case, Findings
from ..checks import at_most, within
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Reference, Run, Trial

PAPER = "Ghia, Ghia and Shin (1982), J. Comput. Phys. 48:387"
UPRIGHT = Reference("ghia1982_u.csv", ("y", "u_re100", "u_re400", "u_re1000"),
                    f"Table I of {PAPER}")
LEVEL = Reference("ghia1982_v.csv", ("x", "v_re100", "v_re400", "v_re1000", "re400_valid"),
                  f"Table II of {PAPER}")

# By Reynolds number, the seconds that the flow takes to settle.
DURATIONS = {100: 15, 400: 40, 1000: 60}


def run_at(trial: Trial, reynolds: int, cells: int) -> Run:
    return trial.run("cavity", f"re{reynolds}", {
        "domain.cell": 1 / cells, "wind.viscosity": 1 / reynolds,
        "time.duration": DURATIONS[reynolds]})


def measure_extremes(trial: Trial) -> Findings:
    run = run_at(trial, 400, 48)
    u, w = run.probe("upright")["u"], run.probe("level")["w"]
    return Findings([within("least u at Re 400", u.min(), -0.327, 0.05),
                     within("greatest w at Re 400", w.max(), 0.302, 0.05),
                     within("least w at Re 400", w.min(), -0.450, 0.05)])


def measure_centre_lines(trial: Trial) -> Findings:
    their_u, their_w = trial.read(UPRIGHT), trial.read(LEVEL)
    checks, u_curves, w_curves = [], [], []
    for colour, reynolds in enumerate(DURATIONS):
        # One value of their Table II is a misprint.
        valid = (their_w["re400_valid"] == 1) | (reynolds != 400)
        z, u = their_u["y"], their_u[f"u_re{reynolds}"]
        x, w = their_w["x"][valid], their_w[f"v_re{reynolds}"][valid]
        run = run_at(trial, reynolds, 128)
        upright, level = run.probe("upright"), run.probe("level")
        errors = numpy.concatenate([numpy.interp(z, upright["z"], upright["u"]) - u,
                                    numpy.interp(x, level["x"], level["w"]) - w])
        checks.append(at_most(f"largest error at Re {reynolds}, of the lid's speed",
                              largest(errors), 0.02, "%"))
        u_curves += [Curve(f"Re {reynolds}", upright["u"], upright["z"], "line", colour),
                     Curve("", u, z, "rings", colour)]
        w_curves += [Curve(f"Re {reynolds}", level["x"], level["w"], "line", colour),
                     Curve("", x, w, "rings", colour)]
    key = Curve("Ghia et al.", [], [], "rings", None)
    return Findings(checks, [Panel("Cavity: upright centre line", "u", "z", [*u_curves, key]),
                             Panel("Cavity: level centre line", "x", "w", [*w_curves, key])])


def measure(trial: Trial) -> Findings:
    return measure_extremes(trial) if trial.coarse else measure_centre_lines(trial)


CASES = [Case("cavity", measure)]
