"""The time to a steady wind round a cube, beside simpleFoam's, and its growth with the cells."""

import csv
import json
import math
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import openfoam, simplefoam
from .cube import CUBE, TOLERANCE, Cube, Winds, read_cube
from .timing import Programs, in_turns, output_of

ROUNDS = 3

# Flurry's final values are those at the first residual.
FINAL_RESIDUAL = 0.0002
LADDER = (0.0004, 0.0006, 0.0009, 0.0013, 0.002, 0.003, 0.0045, 0.007, 0.01, 0.015, 0.02)

# Cells along the cube's edge, for about 1, 2, 4 and 8 times as many in all.
EDGES = (12, 15, 19, 24)


@dataclass(frozen=True)
class Solve:
    seconds: float
    iterations: int
    cells: int
    converged: bool
    winds: Winds


def solve(programs: Programs, cube: Cube, edge: int, residual: float | None = None) -> Solve:
    """The origin moves by under a cell, so that the cube's walls stay on faces of cells."""
    tunnel = cube.tunnel
    cell = (tunnel.cube_high[0] - tunnel.cube_low[0]) / edge
    origin = [wall - cell * round((wall - low) / cell)
              for wall, low in zip(tunnel.cube_low, tunnel.low)]
    settings = [f"domain.cell={cell}", f"domain.origin={origin}"]
    settings += [f"time.residual={residual}"] if residual else []
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run")
        summary = json.loads(output_of(programs.flurry, "run", CUBE, "--json", "--out", out,
                                       *(f"--set={each}" for each in settings)))
        with (out / "probes/around.csv").open(newline="") as file:
            winds = [[float(row[name]) for name in "uvw"] for row in csv.DictReader(file)]
    return Solve(summary["step_seconds"], summary["steady"]["iterations"],
                 math.prod(summary["cells"]), summary["steady"]["converged"], winds)


def loosest_residual(programs: Programs, cube: Cube, edge: int) -> float:
    """The last rung of the ladder at which the winds agree with the final ones, as on all below."""
    final = solve(programs, cube, edge, FINAL_RESIDUAL)
    if not final.converged:
        print(f"With {edge} cells an edge Flurry did not reach a residual of {FINAL_RESIDUAL}, so "
              "its final values are a mean.")
    loosest = FINAL_RESIDUAL
    for residual in LADDER:
        if not cube.agree(solve(programs, cube, edge, residual).winds, final.winds):
            break
        loosest = residual
    return loosest


def timed(programs: Programs, cube: Cube, edge: int,
          residual: float | None = None) -> tuple[float, int]:
    done = solve(programs, cube, edge, residual)
    return done.seconds, done.iterations


def compare(programs: Programs, cube: Cube, residual: float) -> None:
    peer = f"simpleFoam, {openfoam.RANKS} ranks"
    with tempfile.TemporaryDirectory() as folder:
        case = Path(folder)
        simplefoam.prepare(case, cube)
        history = simplefoam.converge(case, cube)
        needed = cube.settled_after(history)
        print(f"Until every probe stays within {TOLERANCE:.0%} of the inflow's speed of its final "
              f"value. simpleFoam's is that after {len(history)} iterations.", flush=True)
        solvers: dict[str, Callable[[], tuple[float, int]]] = {
            f"Flurry, at a residual of {residual}":
                partial(timed, programs, cube, EDGES[0], residual),
            "Flurry, to its default residual": partial(timed, programs, cube, EDGES[0]),
            peer: lambda: (simplefoam.seconds_for(case, needed), needed)}
        rounds = in_turns(solvers, ROUNDS)
    print(f"{'solver':<36}{'iterations':>12}{'seconds':>10}{'times as fast':>15}   in each round")
    for name, runs in rounds.items():
        seconds, iterations = min(runs)
        each = " ".join(f"{theirs[0] / own[0]:.1f}" for theirs, own in zip(rounds[peer], runs))
        print(f"{name:<36}{iterations:>12}{seconds:>10.2f}{min(rounds[peer])[0] / seconds:>15.1f}"
              f"   {each}", flush=True)


def show_growth(programs: Programs, cube: Cube, residuals: dict[int, float]) -> None:
    rounds = in_turns({f"{edge} {goal}": partial(solve, programs, cube, edge, goal)
                       for edge, residual in residuals.items() for goal in (residual, None)},
                      ROUNDS)
    best = [min(runs, key=lambda run: run.seconds) for runs in rounds.values()]
    print(f"\n{'cells':>9}{'times':>7}{'residual':>10}{'iterations':>12}{'seconds':>9}{'times':>7}"
          f"{'to the default: iterations':>29}{'seconds':>9}{'times':>7}")
    for residual, settled, default in zip(residuals.values(), best[::2], best[1::2]):
        print(f"{settled.cells:>9}{settled.cells / best[0].cells:>7.1f}{residual:>10}"
              f"{settled.iterations:>12}{settled.seconds:>9.2f}"
              f"{settled.seconds / best[0].seconds:>7.1f}{default.iterations:>29}"
              f"{default.seconds:>9.2f}{default.seconds / best[1].seconds:>7.1f}"
              f"{'' if default.converged else '   averaged'}")


def report(programs: Programs) -> None:
    cube = read_cube()
    first = loosest_residual(programs, cube, EDGES[0])
    compare(programs, cube, first)
    finer = {edge: loosest_residual(programs, cube, edge) for edge in EDGES[1:]}
    show_growth(programs, cube, {EDGES[0]: first, **finer})
