"""The tunnel as an OpenFOAM case: icoFoam with GAMG, on two ranks."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from mpi import mpirun

from .timing import WINDOWS
from .tunnel import Pace, Tunnel

RANKS = 2
COURANT = 0.45
SETTLING_STEPS = 40
WINDOW_STEPS = 10
STEPS = SETTLING_STEPS + WINDOWS * WINDOW_STEPS

# The corners of a hexahedron, and those of its sides, in the order that blockMesh wants.
CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
PATCHES = """
    inlet { type patch; faces ((0 4 7 3)); }
    outlet { type patch; faces ((1 2 6 5)); }
    floor { type wall; faces ((0 3 2 1)); }
    sides { type patch; faces ((0 1 5 4) (3 7 6 2) (4 5 6 7)); }
    cube { type wall; faces (); }
"""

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


def vector(values: list[float] | list[int]) -> str:
    return "(" + " ".join(map(str, values)) + ")"


def write(case: Path, name: str, body: str, kind: str = "dictionary") -> None:
    path = case / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        f"FoamFile {{ version 2.0; format ascii; class {kind}; object {path.name}; }}\n{body}\n")


def write_system(case: Path, tunnel: Tunnel) -> None:
    step = COURANT * tunnel.cell / tunnel.speed
    ends = (tunnel.low, tunnel.high)
    corners = " ".join(vector([ends[end][axis] for axis, end in enumerate(c)]) for c in CORNERS)
    write(case, "system/controlDict",
          f"application icoFoam; startFrom startTime; startTime 0; stopAt endTime; deltaT {step};"
          f"endTime {step * STEPS}; writeControl timeStep;"
          "writeInterval 100000; writeFormat binary;")
    write(case, "system/blockMeshDict",
          f"vertices ({corners}); boundary ({PATCHES});"
          f"blocks (hex (0 1 2 3 4 5 6 7) {vector(tunnel.cells())} simpleGrading (1 1 1));")
    write(case, "system/topoSetDict",
          "actions ({ name air; type cellSet; action new; source boxToCell;"
          f"box {vector(tunnel.cube_low)} {vector(tunnel.cube_high)}; }}"
          "{ name air; type cellSet; action invert; });")
    write(case, "system/decomposeParDict",
          f"numberOfSubdomains {RANKS}; method simple; coeffs {{ n ({RANKS} 1 1); }}")
    write(case, "system/fvSchemes", SCHEMES)
    write(case, "system/fvSolution", SOLUTION)
    write(case, "constant/transportProperties", f"nu {tunnel.viscosity};")


def write_fields(case: Path, tunnel: Tunnel) -> None:
    wind = f"uniform ({tunnel.speed} 0 0)"
    write(case, "0/U",
          f"dimensions [0 1 -1 0 0 0 0]; internalField {wind}; boundaryField {{"
          f"inlet {{ type fixedValue; value {wind}; }} outlet {{ type zeroGradient; }}"
          'sides { type slip; } "(floor|cube)" { type noSlip; } }', "volVectorField")
    write(case, "0/p",
          "dimensions [0 2 -2 0 0 0 0]; internalField uniform 0; boundaryField {"
          "outlet { type fixedValue; value uniform 0; }"
          '"(inlet|sides|floor|cube)" { type zeroGradient; } }', "volScalarField")


def environment() -> dict[str, str]:
    return {"WM_PROJECT_DIR": "/usr/share/openfoam", **os.environ}


def run_utility(case: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=case, env=environment(), capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr}")


def prepare(case: Path, tunnel: Tunnel) -> None:
    write_system(case, tunnel)
    run_utility(case, "blockMesh")
    run_utility(case, "topoSet")
    run_utility(case, "subsetMesh", "air", "-patch", "cube", "-overwrite")
    write_fields(case, tunnel)
    run_utility(case, "decomposePar")


def solve(case: Path) -> list[float]:
    """Returns the time at which each step ended."""
    command = [*mpirun(RANKS, "--oversubscribe"), "icoFoam", "-parallel"]
    with subprocess.Popen(command, cwd=case, env=environment(), text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as solver:
        ends = [time.monotonic() for line in solver.stdout or [] if "ExecutionTime" in line]
    if solver.returncode != 0 or len(ends) != STEPS:
        raise SystemExit(f"icoFoam stopped after {len(ends)} steps")
    return ends


def measure(tunnel: Tunnel) -> Pace:
    with tempfile.TemporaryDirectory() as case:
        prepare(Path(case), tunnel)
        return tunnel.pace(solve(Path(case)), SETTLING_STEPS, WINDOW_STEPS, COURANT)
