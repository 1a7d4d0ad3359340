"""Public terrains, against what is known of them."""

from pathlib import Path

from .. import samples
from ..case import Case, Findings
from ..checks import at_most, holds, within
from ..flows import largest
from ..rasters import read_raster
from ..samples import SCENE
from ..trial import Sample, Trial


def terrain(trial: Trial, sample: Sample) -> dict[str, object]:
    return {"entities.sample.terrain.file": str(trial.find(sample))}


def surface_error(trial: Trial, sample: Sample, cell: float) -> float:
    """The greatest distance between the ground as simulated and the file as GDAL reads it."""
    run = trial.run(SCENE, Path(sample.file).stem,
                    {**terrain(trial, sample), "domain.cell": cell, "snow.depth": 0})
    ours = read_raster(run.folder / "surface.tif")
    return largest(ours.values - read_raster(trial.find(sample)).at(ours.x, ours.y))


def measure(trial: Trial) -> Findings:
    palouse, rofental, mackay = (trial.check(SCENE, terrain(trial, sample))["terrain"]
                                 for sample in (samples.PALOUSE, samples.ROFENTAL, samples.MACKAY))
    warnings = trial.try_check(SCENE, terrain(trial, samples.MACKAY)).stderr
    return Findings([
        holds("Palouse: 194 × 222 cells of 2 m, in NAD83 / UTM zone 11N",
              (palouse["pixels"], palouse["pixel"], palouse["coordinate_system"])
              == ([194, 222], 2, "NAD83 / UTM zone 11N")),
        within("Palouse: lowest height", palouse["low"][2], 785.8, 1e-4, "m"),
        within("Palouse: highest", palouse["high"][2], 817.6, 1e-4, "m"),
        at_most("Palouse: error of the northing",
                abs(palouse["high"][1] - 5181362.405882), 1e-6, "m"),
        at_most("Palouse: error of the ground on 8 m cells",
                surface_error(trial, samples.PALOUSE, 8), 0.02, "m"),
        holds("Rofental: 322 × 225 cells of 100 m, in no system",
              (rofental["pixels"], rofental["pixel"], rofental["coordinate_system"])
              == ([322, 225], 100, None)),
        at_most("Rofental: error of the ground on 500 m cells",
                surface_error(trial, samples.ROFENTAL, 500), 1, "m"),
        holds("Mackay: projected to UTM zone 12N",
              mackay["coordinate_system"].endswith("zone 12N")),
        holds("Mackay: 413 cells of 0 are warned of and filled",
              mackay["gaps_filled"] == 413 and "413 cells of 0" in warnings),
        within("Mackay: lowest height, resampled", mackay["low"][2], 1733, 0.01, "m"),
        within("Mackay: highest", mackay["high"][2], 3628, 0.01, "m")])


CASES = [Case("samples-terrains", measure, has_coarse=False)]
