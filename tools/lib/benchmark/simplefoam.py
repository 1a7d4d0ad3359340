"""The steady wind round a cube as an OpenFOAM case: simpleFoam with the standard k-epsilon model.

It starts from the undisturbed profile, as Flurry does.
"""

import math
import re
from collections.abc import Callable
from pathlib import Path

from . import openfoam
from .cube import Cube, Winds
from .openfoam import vector, write

KARMAN = 0.41
C_MU = 0.09

# The final values are those at these residuals, or after so many iterations.
RESIDUALS = 'residualControl { p 1e-4; U 1e-5; "(k|epsilon)" 1e-4; }'
MOST_ITERATIONS = 400

LIBRARIES = 'libs ("libatmosphericModels.so");'

SCHEMES = """
ddtSchemes { default steadyState; }
gradSchemes { default Gauss linear; }
divSchemes {
    default none;
    div(phi,U) bounded Gauss linearUpwind grad(U);
    div(phi,k) bounded Gauss upwind;
    div(phi,epsilon) bounded Gauss upwind;
    div((nuEff*dev2(T(grad(U))))) Gauss linear;
}
laplacianSchemes { default Gauss linear orthogonal; }
interpolationSchemes { default linear; }
snGradSchemes { default orthogonal; }
"""

# SIMPLEC, with the pressure unrelaxed and the rest at its usual 0.9.
SOLUTION = """
solvers {
    p { solver GAMG; smoother GaussSeidel; tolerance 1e-7; relTol 0.1; }
    "(U|k|epsilon)" { solver smoothSolver; smoother symGaussSeidel; tolerance 1e-8; relTol 0.1; }
}
relaxationFactors { equations { ".*" 0.9; } }
"""


def write_solution(case: Path, control: str = "") -> None:
    write(case, "system/fvSolution",
          f"{SOLUTION} SIMPLE {{ consistent yes; nNonOrthogonalCorrectors 0; {control} }}")


def by_height(cube: Cube, kind: str, value_at: Callable[[float], object]) -> str:
    """A value for each cell of the air."""
    tunnel = cube.tunnel
    along, across, layers = tunnel.cells()
    solid = [round((high - low) / tunnel.cell)
             for low, high in zip(tunnel.cube_low, tunnel.cube_high)]
    counts = [along * across - (solid[0] * solid[1] if layer < solid[2] else 0)
              for layer in range(layers)]
    values = "".join(f"{value_at((layer + 0.5) * tunnel.cell)}\n" * count
                     for layer, count in enumerate(counts))
    return f"nonuniform List<{kind}> {sum(counts)} ({values})"


def write_fields(case: Path, cube: Cube) -> None:
    roughness = cube.roughness
    friction = KARMAN * cube.tunnel.speed / math.log1p(cube.height / roughness)

    def wind(z: float) -> str:
        return vector([friction / KARMAN * math.log1p(z / roughness), 0, 0])

    def dissipation(z: float) -> float:
        return friction**3 / (KARMAN * (z + roughness))

    def inlet(name: str, value: str) -> str:
        return (f"inlet {{ type atmBoundaryLayerInlet{name}; flowDir (1 0 0); zDir (0 0 1);"
                f"Uref {cube.tunnel.speed}; Zref {cube.height}; z0 uniform {roughness};"
                f"zGround uniform 0; value {value}; }}")

    def field(name: str, dimensions: str, start: str, patches: str, kind: str = "Scalar") -> None:
        write(case, f"0/{name}", f"dimensions [{dimensions} 0 0 0 0]; internalField {start};"
              f'boundaryField {{ ".*" {{ type zeroGradient; }} {patches} }}', f"vol{kind}Field")

    walls = '"(floor|cube)"'
    sky = f"uniform {wind(cube.tunnel.high[2])}"
    energy = f"uniform {friction**2 / math.sqrt(C_MU)}"
    decay = f"uniform {dissipation(cube.height)}"
    field("U", "0 1 -1", by_height(cube, "vector", wind),
          f"{inlet('Velocity', sky)} top {{ type fixedValue; value {sky}; }}"
          f"sides {{ type slip; }} {walls} {{ type noSlip; }}", "Vector")
    field("p", "0 2 -2", "uniform 0", "outlet { type fixedValue; value uniform 0; }")
    field("k", "0 2 -2", energy,
          f"{inlet('K', energy)} {walls} {{ type kqRWallFunction; value {energy}; }}")
    field("epsilon", "0 2 -3", by_height(cube, "scalar", dissipation),
          f"{inlet('Epsilon', decay)} {walls} {{ type epsilonWallFunction; value {decay}; }}")
    field("nut", "0 2 -1", "uniform 0",
          '"(inlet|outlet|sides|top)" { type calculated; value uniform 0; }'
          f"{walls} {{ type nutkAtmRoughWallFunction; z0 uniform {roughness}; value uniform 0; }}")


def prepare(case: Path, cube: Cube) -> None:
    openfoam.write_control(case, 1, 1, LIBRARIES)
    write(case, "system/fvSchemes", SCHEMES)
    write_solution(case)
    write(case, "constant/transportProperties",
          f"transportModel Newtonian; nu {cube.tunnel.viscosity};")
    write(case, "constant/turbulenceProperties",
          "simulationType RAS; RAS { RASModel kEpsilon; turbulence on; }")
    openfoam.make_mesh(case, cube.tunnel)
    write_fields(case, cube)
    openfoam.decompose(case)


def converge(case: Path, cube: Cube) -> list[Winds]:
    """The winds at the probes after each iteration."""
    openfoam.write_control(
        case, 1, MOST_ITERATIONS,
        f'{LIBRARIES} functions {{ probes {{ type probes; libs ("libsampling.so"); fields (U);'
        f"interpolationScheme cellPoint; probeLocations ({' '.join(map(vector, cube.probes))});"
        "} }")
    write_solution(case, RESIDUALS)
    openfoam.solve(case, "simpleFoam")
    lines = (case / "postProcessing/probes/0/U").read_text().splitlines()
    return [[list(map(float, wind.split())) for wind in re.findall(r"\((.*?)\)", line)]
            for line in lines if not line.startswith("#")]


def seconds_for(case: Path, iterations: int) -> float:
    """Without probes, and without reading the mesh."""
    openfoam.write_control(case, 1, iterations, LIBRARIES)
    write_solution(case)
    return openfoam.solve(case, "simpleFoam")[iterations - 1]
