"""Rasters, read by GDAL and not by Flurry."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy
from osgeo import gdal  # type: ignore[import]

from .columns import Array


@dataclass(frozen=True)
class Raster:
    """North is up. `x` and `y` are the pixels' centres."""

    values: Array
    x: Array
    y: Array
    system: Any

    @property
    def pixel(self) -> float:
        return float(self.x[1] - self.x[0])

    def at(self, x: Array, y: Array) -> Array:
        """Bilinear, on the lattice of these x and y."""
        along = numpy.array([numpy.interp(x, self.x, row) for row in self.values])
        return numpy.array([numpy.interp(-y, -self.y, column) for column in along.T]).T


def read_raster(path: Path) -> Raster:
    gdal.UseExceptions()
    dataset = gdal.Open(str(path))
    west, width, _, north, _, height = dataset.GetGeoTransform()
    return Raster(dataset.ReadAsArray().astype(float),
                  west + width * (numpy.arange(dataset.RasterXSize) + 0.5),
                  north + height * (numpy.arange(dataset.RasterYSize) + 0.5),
                  dataset.GetSpatialRef())
