"""A section through a road in a cut: no fence, one well upwind, and one on the cut's edge.

A fence belongs far enough back for its drift to end before the road. One that is too near lays
that drift on the road.
"""

from ..case import Case, Findings
from ..checks import at_least, at_most, reported
from ..plots import Curve, Panel
from ..snow import ledger_closes
from ..trial import Trial


def measure(trial: Trial) -> Findings:
    fenced: dict[str, object] = {"entities.fence.enabled": True}
    bare = trial.run("road", "open", {})
    far = trial.run("road", "far", fenced)
    near = trial.run("road", "near", {**fenced, "entities.fence.position": [-11, 0, 0]})
    with_far, with_near = (trial.compare(bare, run).figures()["zones"]["road"]
                           for run in (far, near))
    unfenced = with_far["a"]["mean_depth"]
    runs = {"no fence": bare, "at -72 m": far, "at -11 m": near}
    return Findings(
        [reported("snow on the road with no fence", unfenced, unit="m"),
         at_most("with a fence 24 heights upwind, of that",
                 with_far["b"]["mean_depth"] / unfenced, 0.25, "%"),
         at_least("with one on the cut's edge", with_near["b"]["mean_depth"] / unfenced, 1.25, "%"),
         ledger_closes(*runs.values())],
        [Panel("A road from -4 m to 4 m, in a cut 1.5 m deep", "x (m)", "depth (m)",
               [Curve(label, run.probe("profile")["x"], run.probe("profile")["snow_depth"],
                      colour=colour) for colour, (label, run) in enumerate(runs.items())])])


CASES = [Case("road", measure, has_coarse=False)]
