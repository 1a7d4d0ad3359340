"""A scene turned by 90 degrees with its wind should give the turned result."""

import numpy

from ..case import Case, Findings
from ..checks import at_most
from ..flows import largest
from ..plots import Curve, Panel
from ..trial import Trial


def measure(trial: Trial) -> Findings:
    grid = {"domain.cell": 1 if trial.coarse else 0.5}
    run = trial.run("turned", "plain", grid)
    domain, wind = run.scene()["domain"], run.scene()["wind"]
    (west, south, bottom), (length, width, height) = domain["origin"], domain["size"]
    plain = run.probe("line")
    turned = trial.run("turned", "turned", {
        **grid, "domain.origin": [-south - width, west, bottom],
        "domain.size": [width, length, height], "wind.from": wind["from"] - 90,
        "entities.site.rotation": [0, 0, 90]}).probe("line")

    turned_back = {"u": turned["v"], "v": -turned["u"], "w": turned["w"]}
    difference = numpy.linalg.norm([plain[name] - turned_back[name] for name in "uvw"], axis=0)
    curves = [curve for colour, name in enumerate("uvw") for curve in (
        Curve(name, plain["x"], plain[name], "line", colour),
        Curve("", plain["x"][::2], turned_back[name][::2], "rings", colour))]
    key = Curve("turned by 90°", [], [], "rings", None)
    return Findings(
        [at_most("largest difference, of the wind's speed", largest(difference) / wind["speed"],
                 0.005, "%")],
        [Panel("A line through a block's wake", "x (m)", "wind (m/s)", [*curves, key])])


CASES = [Case("turned", measure)]
