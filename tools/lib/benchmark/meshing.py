"""The snow's mesh, beside VTK's Flying Edges."""

import json
import math
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk  # type: ignore[import]
from vtkmodules.vtkCommonCore import vtkSMPTools  # type: ignore[import]
from vtkmodules.vtkCommonDataModel import vtkImageData  # type: ignore[import]
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D  # type: ignore[import]

from .timing import ROUNDS, Programs, output_of

REPEATS = 15


def flying_edges(depths: NDArray[numpy.float32]) -> tuple[float, int]:
    """Its least time and its triangles, for the top alone, from distances that are ready."""
    cells = len(depths)
    levels = numpy.arange(cells, dtype=numpy.float32) + 0.5
    volume = vtkImageData()
    volume.SetDimensions(cells, cells, cells)
    volume.GetPointData().SetScalars(
        numpy_to_vtk((depths - levels[:, None, None]).ravel(), deep=True))
    contour = vtkFlyingEdges3D()
    contour.SetInputData(volume)
    contour.SetValue(0, 0)
    contour.ComputeNormalsOn()
    contour.ComputeScalarsOff()
    times = []
    for _ in range(REPEATS):
        contour.Modified()
        start = time.perf_counter()
        contour.Update()
        times.append(time.perf_counter() - start)
    return min(times), int(contour.GetOutput().GetNumberOfCells())


def mesh_snow(programs: Programs) -> tuple[Any, NDArray[numpy.float32]]:
    """Flurry's report, and the depths that it meshed."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "depths"
        ours = json.loads(output_of(programs.build / "tests/time_snow_mesh", file))
        return ours, numpy.fromfile(file, numpy.float32).reshape(ours["cells"], ours["cells"])


def report(programs: Programs) -> None:
    whole = update = theirs = math.inf
    for _ in range(ROUNDS):
        ours, depths = mesh_snow(programs)
        seconds, triangles = flying_edges(depths)
        whole, update = min(whole, ours["whole"]), min(update, ours["update"])
        theirs = min(theirs, seconds)
    threads = vtkSMPTools.GetEstimatedNumberOfThreads()
    print(f"{'mesher':<32}{'triangles':>12}{'ms':>8}{'of VTK':>10}")
    for name, count, seconds in ((f"Flying Edges, {threads} threads", triangles, theirs),
                                 ("Flurry, whole, 1 thread", ours["triangles"], whole),
                                 ("Flurry, 1 % of blocks changed", "", update)):
        print(f"{name:<32}{count:>12}{1e3 * seconds:>8.1f}{seconds / theirs:>10.2f}")
