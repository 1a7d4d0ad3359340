"""scenes/cube.json, against the pattern measured round a 1 m cube in Sapporo."""

import numpy

from ..case import Case, Findings
from ..checks import at_least, at_most
from ..plots import Curve, Panel
from ..snow import centres, ledger_closes, points_over
from ..trial import Trial


def measure(trial: Trial) -> Findings:
    cell = 0.25 if trial.coarse else 0.125
    x, y = centres(-4, 6, cell), centres(-3, 3, cell)
    run = trial.run("../cube", "run", {
        "domain.cell": cell, "entities.axis.position": [0, 0, 0],
        "entities.axis.probe": {"points": points_over(x, y, 2)}})
    lying = run.scene()["snow"]["depth"]
    depth = run.probe("axis")["snow_depth"].reshape(len(y), len(x)) / lying
    along, across = numpy.meshgrid(x, abs(y))
    from_wall = numpy.maximum(abs(along), across) - 0.5
    beside = (from_wall > 0) & (from_wall < 0.25) & (along < 0.25)
    in_line = (from_wall > 0) & (across < 1)
    lopsided = abs(depth - depth[::-1]).sum() / abs(depth - 1).sum()
    middle, abreast = len(y) // 2, int(numpy.searchsorted(x, 0))
    return Findings(
        [at_most("moat before and beside it, of the depth at the start", depth[beside].mean(), 0.5),
         at_least("upwind drift, of that depth", depth[in_line & (along < 0)].max(), 1.5),
         at_least("lee drift, of that depth", depth[in_line & (along > 0)].max(), 1.5),
         at_most("difference from its mirror image, of the change", lopsided, 0.1, "%"),
         ledger_closes(run)],
        [Panel("A cube, along the wind", "x (m)", "depth, of that at the start",
               [Curve("through its middle", x, depth[middle]),
                Curve("1 m aside", x, depth[numpy.searchsorted(y, 1)], "line", 1)]),
         Panel("Across the wind", "y (m)", "depth, of that at the start",
               [Curve("through its middle", y, depth[:, abreast]),
                Curve("1.5 m behind", y, depth[:, numpy.searchsorted(x, 1.5)], "line", 1)])])


CASES = [Case("cube", measure)]
