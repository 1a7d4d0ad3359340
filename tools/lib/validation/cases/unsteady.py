"""A tower in a uniform wind may have no steady state. A run should say whether it found one."""

from ..case import Case, Findings
from ..checks import holds, reported
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Trial
from ..winds import convergence


def measure(trial: Trial) -> Findings:
    run = trial.run("tower", "run", {})
    steady, scene, wake = run.summary()["steady"], run.scene(), run.probe("wake")
    lopsidedness = largest(wake["u"] - wake["u"][::-1]) / scene["wind"]["speed"]
    return Findings(
        [convergence(run),
         holds("it is called either converged or averaged",
               steady["converged"] != steady["averaged"]),
         holds("it is called converged only under the residual asked for",
               not steady["converged"] or steady["residual"] <= scene["time"]["residual"]),
         reported("difference between the wake's two sides, of the wind's speed", lopsidedness,
                  unit="%")],
        [Panel("Across a tower's wake", "y (m)", "u (m/s)", [Curve("", wake["y"], wake["u"])])])


CASES = [Case("unsteady", measure, has_coarse=False)]
