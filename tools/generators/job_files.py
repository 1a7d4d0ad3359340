#!/usr/bin/python3
"""Writes the binary files of scenes/job, which are made up: two tiles of the land in
scenes/terrain/site.tif, and a day of a storm laid out as a download of ERA5 is."""

from pathlib import Path
from typing import Any

import numpy
from osgeo import gdal  # type: ignore[import]

SCENES = Path(__file__).resolve().parents[2] / "scenes"
FIRST_HOUR = 1705276800  # 15 January 2024


def write_tiles() -> None:
    for name, column in ("west", 0), ("east", 75):
        gdal.Translate(str(SCENES / f"job/{name}.tif"), str(SCENES / "terrain/site.tif"),
                       srcWin=(column, 0, 75, 100),
                       creationOptions=["COMPRESS=DEFLATE", "PREDICTOR=3"])


def write_weather() -> None:
    hours = numpy.arange(25)
    strength = numpy.sin(numpy.pi * hours / 24)
    speed, bearing = 6 + 6 * strength, numpy.radians(270 + 1.5 * hours)
    axes: dict[str, tuple[Any, str]] = {
        "valid_time": (FIRST_HOUR + 3600 * hours, "seconds since 1970-01-01"),
        "latitude": ([68, 67.75], "degrees_north"), "longitude": ([21.75, 22], "degrees_east")}
    fields = {"u10": (-speed * numpy.sin(bearing), "m s**-1"),
              "v10": (-speed * numpy.cos(bearing), "m s**-1"),
              "t2m": (262 + 3 * strength, "K"),
              "sf": (1e-3 * strength * (1 + 0.4 * numpy.cos(hours)), "m of water equivalent")}
    file = gdal.GetDriverByName("netCDF").CreateMultiDimensional(
        str(SCENES / "job/era5.nc"), options=["FORMAT=NC"])
    group = file.GetRootGroup()
    dimensions = {name: group.CreateDimension(name, None, None, len(values))
                  for name, (values, _) in axes.items()}
    for name, (values, unit) in {**axes, **fields}.items():
        array = group.CreateMDArray(
            name, [dimensions[name]] if name in axes else list(dimensions.values()),
            gdal.ExtendedDataType.Create(gdal.GDT_Float64))
        array.SetUnit(unit)
        everywhere = values if name in axes else numpy.multiply.outer(values, numpy.ones((2, 2)))
        array.Write(numpy.array(everywhere, float))


if __name__ == "__main__":
    gdal.UseExceptions()
    write_tiles()
    write_weather()
