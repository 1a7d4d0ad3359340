"""Times the tunnel in Flurry and OpenFOAM, and with turbulence. Usage: bench.py FLURRY TUNNEL"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import openfoam


def flurry_bench(flurry: str, *arguments: str) -> Any:
    done = subprocess.run([flurry, "bench", "--json", *arguments], stdout=subprocess.PIPE)
    if done.returncode != 0:
        raise SystemExit(done.returncode)
    return json.loads(done.stdout)


def row(name: str, step: float, courant: float) -> None:
    print(f"{name:<32}{step:>18.1f}{courant:>16.2f}{step / courant:>18.1f}")


def cost(flurry: str, scene: str, *settings: str) -> tuple[float, float]:
    """The fastest window's time a cell and step, and its Courant number."""
    arguments = [word for setting in settings for word in ("--set", setting)]
    runs = [flurry_bench(flurry, scene, *arguments) for _ in range(openfoam.WINDOWS)]
    return min((float(run["ns_per_cell_step"]), float(run["courant"])) for run in runs)


def compare_turbulence(flurry: str, scene: str) -> None:
    print("Running the turbulence models", file=sys.stderr)
    laminar = cost(flurry, scene, "wind.profile=log", "wind.turbulence=none")
    for model in ("rans", "les"):
        step, courant = cost(flurry, scene, "wind.profile=log", f"wind.turbulence={model}")
        print(f"In a log profile, {model} adds {step / laminar[0] - 1:.0%} to a step's cost, "
              f"and its steps are {courant / laminar[1]:.2f} times as long.")


def main(flurry: str, scene: str) -> None:
    tunnel = openfoam.Tunnel.from_scene(json.loads(Path(scene).read_text()))
    print("Running OpenFOAM", file=sys.stderr)
    with tempfile.TemporaryDirectory() as case:
        theirs = 1e9 * openfoam.seconds_per_step(Path(case), tunnel) / math.prod(tunnel.cells())
    print("Running Flurry", file=sys.stderr)
    # Other work on a machine only ever adds time, so each solver is given its fastest window.
    ours = min((flurry_bench(flurry, scene) for _ in range(openfoam.WINDOWS)),
               key=lambda run: float(run["ns_per_crossing"]))
    large = flurry_bench(flurry, scene, "--steps", "5", "--set", "domain.size=[64,64,64]",
                         "--set", "domain.cell=0.25", "--set", "entities.wake.probe=null")

    print(f"{'solver':<32}{'ns a cell a step':>18}{'inflow Courant':>16}{'ns per crossing':>18}")
    row(f"OpenFOAM icoFoam, {openfoam.RANKS} ranks", theirs, openfoam.COURANT)
    row("Flurry", ours["ns_per_cell_step"], ours["courant"])
    ratio = theirs / openfoam.COURANT / ours["ns_per_crossing"]
    print(f"\nOn {ours['device']}, Flurry is {ratio:.1f} times as fast per crossing.")
    print(f"Its largest |div u| dt was {ours['max_divergence']:.1e}.")
    print(f"At 256^3 it holds {large['device_bytes_per_cell']:.1f} bytes a cell on the device; "
          f"the process's peak is {large['peak_bytes_per_cell']:.1f}.")
    compare_turbulence(flurry, scene)


if __name__ == "__main__":
    main(*sys.argv[1:])
