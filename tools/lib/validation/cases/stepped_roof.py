"""scenes/stepped-roof.json: the low roof catches what the wind sweeps off the high one."""

from ..case import Case, Findings
from ..checks import at_least, reported
from ..plots import Curve, Panel
from ..snow import ledger_closes
from ..trial import Trial


def measure(trial: Trial) -> Findings:
    run = trial.run("../stepped-roof", "run", {"domain.cell": 1.5} if trial.coarse else {})
    zones, section = run.summary()["zones"], run.probe("section")
    ground = zones["open ground"]["mean_load_kpa"]
    return Findings(
        [at_least("mean load on the low roof, of open ground's",
                  zones["annex"]["mean_load_kpa"] / ground, 1),
         reported("greatest load there", zones["annex"]["max_load_kpa"] / ground),
         reported("mean load on the high roof", zones["hall"]["mean_load_kpa"] / ground),
         ledger_closes(run)],
        [Panel("A high roof from -18 m to 0, and a low one to 12 m", "x (m)", "depth (m)",
               [Curve("Flurry", section["x"], section["snow_depth"])])])


CASES = [Case("stepped-roof", measure)]
