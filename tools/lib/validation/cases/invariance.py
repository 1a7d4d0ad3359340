"""The snow round a building should not depend on how the grids lie, or on their cells.

The site is turned with its wind, as a user's drawing might be, and Flurry lays its grids anew.
Those follow the building, so moving the site would not move it within its cells: the shift and the
refinement are the grids' own, as `flurry verify` makes them.
"""

from functools import partial

import numpy

from ..case import Case, Findings
from ..checks import at_most
from ..plots import Curve, Panel
from ..trial import Settings, Trial

BAR = 0.2


def turned(degrees: float, wind_from: float) -> Settings:
    return {"entities.site.rotation": [0, 0, degrees], "wind.from": wind_from - degrees}


def measure(scene: str, trial: Trial) -> Findings:
    given = trial.run(scene, "given", {})
    wind_from = given.scene()["wind"]["from"]
    changes: dict[str, Settings] = {
        "turned-30": turned(30, wind_from),
        "turned-45": turned(45, wind_from),
        "shifted": {"domain.perturbation.shift": [0.5, 0.5]},
        "refined": {"domain.perturbation.refine": 4}}
    summaries = {"given": given.summary(),
                 **{label: trial.run(scene, label, settings).summary()
                    for label, settings in changes.items()}}

    # A zone that is not resolved has None, which becomes NaN and misses the bar.
    names = list(summaries["given"]["zones"])
    loads = numpy.array([[summary["zones"][name]["mean_load_kpa"] for name in names]
                         for summary in summaries.values()], dtype=float)
    means = loads.mean(axis=0)
    departures = (loads - means) / numpy.maximum(means, summaries["given"]["fall"]["load_kpa"])
    checks = [at_most(f"{name}: departure of the mean load, which is {low:.3f} to {high:.3f} kPa",
                      largest, BAR, "%")
              for name, low, high, largest in zip(names, loads.min(axis=0), loads.max(axis=0),
                                                  numpy.abs(departures).max(axis=0))]
    curves = [Curve(label, means, own, "rings", colour)
              for colour, (label, own) in enumerate(zip(summaries, loads))]
    ends = [0, numpy.nanmax(loads)]
    return Findings(checks, [Panel(given.scene()["name"], "mean of the runs (kPa)",
                                   "mean load of a zone or a roof (kPa)",
                                   [*curves, Curve("", ends, ends, "dashes", None)])])


CASES = [Case(f"invariance-{scene}", partial(measure, scene), has_coarse=False)
         for scene in ("hall", "gabled-house", "l-block")]
