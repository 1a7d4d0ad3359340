"""The tunnel as an OpenFOAM case: icoFoam with GAMG, on two ranks."""

import tempfile
from pathlib import Path

from . import openfoam
from .openfoam import write
from .timing import WINDOWS
from .tunnel import Pace, Tunnel

COURANT = 0.45
SETTLING_STEPS = 40
WINDOW_STEPS = 10
STEPS = SETTLING_STEPS + WINDOWS * WINDOW_STEPS

SCHEMES = """
ddtSchemes { default Euler; }
gradSchemes { default Gauss linear; }
divSchemes { default none; div(phi,U) Gauss linearUpwind grad(U); }
laplacianSchemes { default Gauss linear orthogonal; }
interpolationSchemes { default linear; }
snGradSchemes { default orthogonal; }
"""

# One corrector and loose tolerances, which is as little work as keeps icoFoam stable here.
SOLUTION = """
solvers {
    "p.*" { solver GAMG; smoother GaussSeidel; tolerance 1e-6; relTol 0.05; }
    U { solver smoothSolver; smoother symGaussSeidel; tolerance 1e-5; relTol 0.1; }
}
PISO { nCorrectors 1; nNonOrthogonalCorrectors 0; }
"""


def write_fields(case: Path, tunnel: Tunnel) -> None:
    wind = f"uniform ({tunnel.speed} 0 0)"
    write(case, "0/U",
          f"dimensions [0 1 -1 0 0 0 0]; internalField {wind}; boundaryField {{"
          f"inlet {{ type fixedValue; value {wind}; }} outlet {{ type zeroGradient; }}"
          '"(sides|top)" { type slip; } "(floor|cube)" { type noSlip; } }', "volVectorField")
    write(case, "0/p",
          "dimensions [0 2 -2 0 0 0 0]; internalField uniform 0; boundaryField {"
          "outlet { type fixedValue; value uniform 0; }"
          '"(inlet|sides|top|floor|cube)" { type zeroGradient; } }', "volScalarField")


def prepare(case: Path, tunnel: Tunnel) -> None:
    openfoam.write_control(case, COURANT * tunnel.cell / tunnel.speed, STEPS)
    write(case, "system/fvSchemes", SCHEMES)
    write(case, "system/fvSolution", SOLUTION)
    write(case, "constant/transportProperties", f"nu {tunnel.viscosity};")
    openfoam.make_mesh(case, tunnel)
    write_fields(case, tunnel)
    openfoam.decompose(case)


def measure(tunnel: Tunnel) -> Pace:
    with tempfile.TemporaryDirectory() as case:
        prepare(Path(case), tunnel)
        ends = openfoam.solve(Path(case), "icoFoam")
    if len(ends) != STEPS:
        raise SystemExit(f"icoFoam stopped after {len(ends)} steps")
    return tunnel.pace(ends, SETTLING_STEPS, WINDOW_STEPS, COURANT)
