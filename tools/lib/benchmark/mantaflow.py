"""The tunnel as a scene of mantaflow's: MacCormack advection, and multigrid that is set up once."""

import re
import subprocess
import tempfile
from pathlib import Path

from .timing import WINDOWS
from .tunnel import Pace, Tunnel

COURANT = 0.9
SETTLING_STEPS = 20
WINDOW_STEPS = 5

# Lengths are cells and a step lasts 1, so the solver's accuracy is a bound on |div u| dt. The grid
# has a layer of boundary cells all round. There is no viscosity, which would only slow it.
SCENE = """
import time
solver = Solver(name="tunnel", gridSize=vec3{size}, dim=3)
solver.timestep = 1
flags, velocity, pressure = (solver.create(kind) for kind in (FlagGrid, MACGrid, RealGrid))
flags.initDomain(boundaryWidth=0, inflow="x", outflow="X", wall="yYzZ")
flags.fillGrid()
setOpenBound(flags, 0, "X", FlagOutflow | FlagEmpty)
cube = solver.create(Box, p0=vec3{cube_low}, p1=vec3{cube_high})
cube.applyToGrid(grid=flags, value=FlagObstacle)
wind = vec3({courant}, 0, 0)
velocity.setConst(wind)
for step in range({steps}):
    advectSemiLagrange(flags=flags, vel=velocity, grid=velocity, order=2)
    setWallBcs(flags=flags, vel=velocity)
    setInflowBcs(vel=velocity, dir="x", value=wind)
    solvePressure(flags=flags, vel=velocity, pressure=pressure, cgAccuracy=1e-3,
                  preconditioner=PcMGStatic)
    solver.step()
    print("stepped", time.monotonic(), velocity.getMax(), flush=True)
"""


def in_cells(tunnel: Tunnel, point: list[float]) -> tuple[float, ...]:
    return tuple(1 + (place - low) / tunnel.cell for place, low in zip(point, tunnel.low))


def measure(manta: Path, tunnel: Tunnel) -> Pace:
    steps = SETTLING_STEPS + WINDOWS * WINDOW_STEPS
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder) / "tunnel.py"
        scene.write_text(SCENE.format(
            size=tuple(cells + 2 for cells in tunnel.cells()), courant=COURANT, steps=steps,
            cube_low=in_cells(tunnel, tunnel.cube_low),
            cube_high=in_cells(tunnel, tunnel.cube_high)))
        done = subprocess.run([manta, scene], cwd=folder, capture_output=True, text=True)
    lines = re.findall(r"^stepped (\S+) (\S+)$", done.stdout, re.MULTILINE)
    if len(lines) != steps or not COURANT < float(lines[-1][1]) < 3 * COURANT:
        raise SystemExit(f"{manta} did not blow through the tunnel:\n"
                         f"{done.stdout[-2000:]}{done.stderr}")
    ends = [float(seconds) for seconds, _ in lines]
    return tunnel.pace(ends, SETTLING_STEPS, WINDOW_STEPS, COURANT)
