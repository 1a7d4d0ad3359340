"""What the OpenFOAM cases share: the tunnel's mesh, and a solver on two ranks."""

import os
import subprocess
import time
from pathlib import Path

from mpi import mpirun

from .tunnel import Tunnel

RANKS = 2

# The corners of a hexahedron, and those of its sides, in the order that blockMesh wants.
CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
PATCHES = """
    inlet { type patch; faces ((0 4 7 3)); }
    outlet { type patch; faces ((1 2 6 5)); }
    floor { type wall; faces ((0 3 2 1)); }
    sides { type patch; faces ((0 1 5 4) (3 7 6 2)); }
    top { type patch; faces ((4 5 6 7)); }
    cube { type wall; faces (); }
"""


def vector(values: list[float] | list[int]) -> str:
    return "(" + " ".join(map(str, values)) + ")"


def write(case: Path, name: str, body: str, kind: str = "dictionary") -> None:
    path = case / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        f"FoamFile {{ version 2.0; format ascii; class {kind}; object {path.name}; }}\n{body}\n")


def write_control(case: Path, step: float, steps: int, more: str = "") -> None:
    """No fields are written."""
    write(case, "system/controlDict",
          f"startFrom startTime; startTime 0; stopAt endTime; deltaT {step};"
          f"endTime {step * steps}; writeControl timeStep; writeInterval 100000;"
          f"writeFormat binary; {more}")


def environment() -> dict[str, str]:
    return {"WM_PROJECT_DIR": "/usr/share/openfoam", **os.environ}


def run_utility(case: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=case, env=environment(), capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr}")


def make_mesh(case: Path, tunnel: Tunnel) -> None:
    """It needs the case's controls, schemes and solvers. The cells run along x, then y, then z."""
    ends = (tunnel.low, tunnel.high)
    corners = " ".join(vector([ends[end][axis] for axis, end in enumerate(c)]) for c in CORNERS)
    write(case, "system/blockMeshDict",
          f"vertices ({corners}); boundary ({PATCHES});"
          f"blocks (hex (0 1 2 3 4 5 6 7) {vector(tunnel.cells())} simpleGrading (1 1 1));")
    write(case, "system/topoSetDict",
          "actions ({ name air; type cellSet; action new; source boxToCell;"
          f"box {vector(tunnel.cube_low)} {vector(tunnel.cube_high)}; }}"
          "{ name air; type cellSet; action invert; });")
    run_utility(case, "blockMesh")
    run_utility(case, "topoSet")
    run_utility(case, "subsetMesh", "air", "-patch", "cube", "-overwrite")


def decompose(case: Path) -> None:
    write(case, "system/decomposeParDict",
          f"numberOfSubdomains {RANKS}; method simple; coeffs {{ n ({RANKS} 1 1); }}")
    run_utility(case, "decomposePar")


def solve(case: Path, solver: str) -> list[float]:
    """The seconds from the start of the first step to the end of each."""
    command = [*mpirun(RANKS, "--oversubscribe"), solver, "-parallel"]
    with subprocess.Popen(command, cwd=case, env=environment(), text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        marks = [time.monotonic() for line in process.stdout or []
                 if line.startswith(("Starting time loop", "ExecutionTime"))]
    if process.returncode != 0:
        raise SystemExit(f"{solver} stopped after {len(marks[1:])} steps")
    return [mark - marks[0] for mark in marks[1:]]
