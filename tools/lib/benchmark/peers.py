"""The tunnel's cost per crossing, in Flurry and in its peers."""

from . import fluidx3d, mantaflow, openfoam
from .timing import Programs
from .tunnel import TUNNEL, Pace, read_tunnel


def report(programs: Programs) -> None:
    tunnel = read_tunnel()
    ours = programs.time(TUNNEL, steps=200)
    paces = {"Flurry": Pace(ours["ns_per_cell_step"], ours["courant"]),
             f"OpenFOAM icoFoam, {openfoam.RANKS} ranks": openfoam.measure(tunnel)}
    if programs.mantaflow:
        paces["mantaflow"] = mantaflow.measure(programs.mantaflow, tunnel)
    if programs.fluidx3d:
        paces["FluidX3D"] = fluidx3d.measure(programs.fluidx3d)

    print(f"On {ours['device']}; Flurry's largest |div u| dt was {ours['max_divergence']:.1e}.")
    print(f"{'solver':<28}{'ns a cell a step':>18}{'inflow Courant':>16}{'ns per crossing':>17}"
          f"{'of Flurry':>11}")
    for name, pace in paces.items():
        print(f"{name:<28}{pace.ns_per_cell_step:>18.1f}{pace.courant:>16.2f}"
              f"{pace.ns_per_crossing:>17.1f}"
              f"{pace.ns_per_crossing / paces['Flurry'].ns_per_crossing:>11.1f}")
