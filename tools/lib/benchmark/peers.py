"""The tunnel's cost per crossing, in Flurry and in its peers."""

from collections.abc import Callable
from functools import partial

from . import fluidx3d, icofoam, mantaflow, openfoam
from .timing import Programs, cost_of, in_turns
from .tunnel import TUNNEL, Pace, read_tunnel


def measure_flurry(programs: Programs) -> Pace:
    ours = programs.fastest(TUNNEL)
    print(f"On {ours['device']}; Flurry's largest |div u| dt was {ours['max_divergence']:.1e}.")
    return Pace(cost_of(ours), ours["courant"])


def solvers_of(programs: Programs) -> dict[str, Callable[[], Pace]]:
    tunnel = read_tunnel()
    solvers: dict[str, Callable[[], Pace]] = {
        "Flurry": partial(measure_flurry, programs),
        f"OpenFOAM icoFoam, {openfoam.RANKS} ranks": partial(icofoam.measure, tunnel)}
    if programs.mantaflow:
        solvers["mantaflow"] = partial(mantaflow.measure, programs.mantaflow, tunnel)
    if programs.fluidx3d:
        solvers["FluidX3D"] = partial(fluidx3d.measure, programs.fluidx3d)
    return solvers


def report(programs: Programs) -> None:
    paces = in_turns(solvers_of(programs))
    ours = [pace.ns_per_crossing for pace in paces["Flurry"]]
    print(f"{'solver':<28}{'ns a cell a step':>18}{'inflow Courant':>16}{'ns per crossing':>17}"
          f"{'of Flurry':>11}   in each round")
    for name, rounds in paces.items():
        best = min(rounds, key=lambda pace: pace.ns_per_crossing)
        each = " ".join(f"{pace.ns_per_crossing / own:.1f}" for pace, own in zip(rounds, ours))
        print(f"{name:<28}{best.ns_per_cell_step:>18.1f}{best.courant:>16.2f}"
              f"{best.ns_per_crossing:>17.1f}{best.ns_per_crossing / min(ours):>11.1f}   {each}")
