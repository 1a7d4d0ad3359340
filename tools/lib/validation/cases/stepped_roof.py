"""A low roof catches what the wind sweeps off a high one."""

import numpy

from ..case import Case, Findings
from ..checks import at_least, reported
from ..plots import Curve, Panel
from ..snow import ledger_closes
from ..trial import Trial

# In metres: the lengths of roof-step.json's roofs, and the step between them.
HIGH, LOW, STEP = 40, 30, 3
FOOT = 0.3048
PSF = 0.04788  # kPa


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


def measure_wedge(trial: Trial) -> Findings:
    """The codes' drifts are envelopes for design, and are only shown beside it."""
    run = trial.run("roof-step", "run", {})
    fall = run.summary()["fall"]
    section = run.probe("section")
    x, depth = section["x"], section["snow_depth"]
    wedge = depth[x < STEP].max()
    far = depth[x > LOW / 2].mean()
    length = x[numpy.flatnonzero((x > STEP) & (depth < far + 0.1 * (wedge - far))).min()]
    asce = FOOT * (0.43 * (HIGH / FOOT)**(1 / 3) * (fall["load_kpa"] / PSF + 10)**0.25 - 1.5)
    eurocode = min(max((HIGH + LOW) / (2 * STEP), 0.8), 4)
    return Findings(
        [at_least("depth at the step, of what fell", wedge / fall["depth"], 2),
         at_least("that depth, less 2.5 times the far half's", wedge - 2.5 * far, 0, "m"),
         reported("its height over the far half's, and ASCE 7-16's", wedge - far, asce, "m"),
         reported("its length, and ASCE 7-16's", length, 4 * asce, "m"),
         reported("its load over the fall's, and EN 1991-1-3's", wedge / fall["depth"], eurocode),
         reported("its length, and EN 1991-1-3's", length, 2 * STEP, "m"),
         ledger_closes(run)],
        [Panel("A roof 3 m below one that is 40 m long", "distance from the step (m)",
               "depth (m)", [Curve("Flurry", x, depth)])])


CASES = [Case("stepped-roof", measure), Case("roof-step", measure_wedge, has_coarse=False)]
