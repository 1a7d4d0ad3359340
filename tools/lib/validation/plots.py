"""Plots in one style: ours as lines, references as rings or dashes of the same colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from matplotlib.figure import Figure  # type: ignore[import]
from numpy.typing import ArrayLike

PANEL_INCHES = (4.4, 3.6)
DOTS_AN_INCH = 100
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
NEUTRAL = "#444444"
STYLES: dict[str, dict[str, object]] = {
    "line": {"linewidth": 1.5},
    "dots": {"linestyle": "none", "marker": "o", "markersize": 3.5},
    "dashes": {"linestyle": "--", "linewidth": 1},
    "rings": {"linestyle": "none", "marker": "o", "markersize": 4.5, "fillstyle": "none"},
}


@dataclass(frozen=True)
class Curve:
    """`colour` counts through the palette; None is grey. An empty label is not in the legend."""

    label: str
    x: ArrayLike
    y: ArrayLike
    style: Literal["line", "dots", "dashes", "rings"] = "line"
    colour: int | None = 0


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    y_label: str
    curves: Sequence[Curve]
    logarithmic: bool = False


def draw_panel(axes: Any, panel: Panel) -> None:
    for curve in panel.curves:
        colour = NEUTRAL if curve.colour is None else COLOURS[curve.colour % len(COLOURS)]
        axes.plot(curve.x, curve.y, label=curve.label, color=colour, **STYLES[curve.style])
    if panel.logarithmic:
        axes.set_xscale("log", base=2)
        axes.set_yscale("log")
        axes.xaxis.set_major_formatter("{x:g}")
    axes.set(xlabel=panel.x_label, ylabel=panel.y_label)
    axes.set_title(panel.title, fontsize="medium")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e8e8e8")
    if any(curve.label for curve in panel.curves):
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncol=4, frameon=False,
                    fontsize="small", columnspacing=1, handlelength=1.5)


def draw(panels: Sequence[Panel], path: Path) -> None:
    width, height = PANEL_INCHES
    figure = Figure(figsize=(width * len(panels), height), layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels):
        draw_panel(axes, panel)
    figure.savefig(path, dpi=DOTS_AN_INCH)
