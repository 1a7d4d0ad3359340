"""A world that is split among 2, 3 and 4 ranks should be the one that a single rank makes."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy

from mpi import mpirun

from ..case import Case, Findings
from ..checks import Check, at_most, reported
from ..columns import Array
from ..flows import largest
from ..plots import Curve, Panel
from ..rasters import read_raster
from ..snow import imbalance
from ..trial import Run, Skipped, Trial

COUNTS = (2, 3, 4)
NEAR = numpy.array([-4, -3, -2, 2, 3, 4])


def run_on(trial: Trial, ranks: int, scene: str) -> Run:
    launcher = mpirun(ranks, "--oversubscribe", "--bind-to", "none",
                      "-x", "POCL_MAX_PTHREAD_COUNT=1")
    return replace(trial, launcher=launcher if ranks > 1 else []).run(scene, f"{ranks}", {})


def run_all(trial: Trial, scene: str) -> list[Run]:
    """On one rank, and then on each of COUNTS. Ranks that share cores mostly wait, so at once."""
    if not shutil.which("mpirun"):
        raise Skipped("it needs mpirun, from the package openmpi-bin.")
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda ranks: run_on(trial, ranks, scene), (1, *COUNTS)))


def winds_of(run: Run) -> Array:
    return numpy.hstack([[run.probe(probe)[name] for name in "uvw"]
                         for probe in ("over", "beside")])


def measure_wind(trial: Trial) -> Findings:
    alone, *runs = run_all(trial, "seams")
    checks: list[Check] = []
    curves = [Curve("1 rank", alone.probe("over")["x"], alone.probe("over")["u"], "line", None)]
    for colour, (ranks, run) in enumerate(zip(COUNTS, runs)):
        difference = numpy.linalg.norm(winds_of(run) - winds_of(alone), axis=0)
        checks += [
            at_most(f"{ranks} ranks: largest difference, of the wind's speed",
                    largest(difference) / run.scene()["wind"]["speed"], 1e-4),
            at_most(f"{ranks} ranks: more pressure cycles in the last step",
                    run.summary()["pressure_cycles"] - alone.summary()["pressure_cycles"], 1)]
        points = slice(2 * colour, None, 6)
        curves.append(Curve(f"{ranks} ranks", run.probe("over")["x"][points],
                            run.probe("over")["u"][points], "rings", colour))
    return Findings(checks, [Panel("A line over the block", "x (m)", "u (m/s)", curves)])


def seam_step(change: Array, ranks: int) -> float:
    """The mean step in a map across its worst seam, over that between the columns near it.

    A wake makes noise of the least difference, so there are steps everywhere behind the cabin.
    """
    steps = numpy.abs(numpy.diff(change, axis=1)).mean(axis=0)
    seams = (change.shape[1] * seam // ranks - 1 for seam in range(1, ranks))
    return float(max(steps[seam] / steps[seam + NEAR].mean() for seam in seams))


def measure_snow(trial: Trial) -> Findings:
    # A seam of 3 ranks runs through the cabin, and one of 2 and of 4 along its lee side.
    alone, *runs = run_all(trial, "../cabin")
    depths = read_raster(alone.folder / "depth.tif")
    checks: list[Check] = []
    curves = [Curve("1 rank", depths.x, depths.values.mean(axis=0), "line", None)]
    for colour, (ranks, run) in enumerate(zip(COUNTS, runs)):
        own = read_raster(run.folder / "depth.tif").values
        mass = run.summary()["snow"]["settled_kg"] / alone.summary()["snow"]["settled_kg"]
        checks += [
            at_most(f"{ranks} ranks: difference in settled mass", abs(mass - 1), 0.01, "%"),
            at_most(f"{ranks} ranks: ledger's imbalance", imbalance(run), 1e-12),
            at_most(f"{ranks} ranks: step at a block boundary in the map, over those near it",
                    seam_step(own - depths.values, ranks), 1.5),
            reported(f"{ranks} ranks: largest difference in depth", largest(own - depths.values),
                     unit="m")]
        points = slice(colour, None, len(COUNTS))
        curves.append(Curve(f"{ranks} ranks", depths.x[points], own.mean(axis=0)[points], "rings",
                            colour))
    return Findings(checks, [Panel("The cabin's storm", "x (m)", "mean depth (m)", curves)])


CASES = [Case("ranks-wind", measure_wind, has_coarse=False),
         Case("ranks-snow", measure_snow, has_coarse=False)]
