#!/usr/bin/python3
"""Writes scenes/terrain/site.tif: made-up land, 300 x 200 m, with a knoll and a road in a cut."""

from pathlib import Path

import numpy
from osgeo import gdal, osr  # type: ignore[import]

WEST, SOUTH, EPSG = 281000, 7540000, 25835
COLUMNS, ROWS, PIXEL = 150, 100, 2
ROAD_X, ROAD_WIDTH, CUT_DEPTH, BANK_SLOPE = 221, 8, 2.5, 0.5
HILLS = [(70, 147, 11, 2.2), (20, 170, 30, 4), (125, 178, 34, 3), (95, 95, 30, -1.5),
         (280, 150, 36, 3.5)]


def main() -> None:
    x, y = numpy.meshgrid(PIXEL * (numpy.arange(COLUMNS) + 0.5),
                          PIXEL * (ROWS - 0.5 - numpy.arange(ROWS)))
    heights = 412 + 0.012 * y - 0.006 * x
    for east, north, radius, height in HILLS:
        heights += height * numpy.exp(-((x - east) ** 2 + (y - north) ** 2) / radius ** 2)
    heights -= numpy.clip(CUT_DEPTH - BANK_SLOPE * (abs(x - ROAD_X) - ROAD_WIDTH / 2), 0, CUT_DEPTH)

    gdal.UseExceptions()
    system = osr.SpatialReference()
    system.ImportFromEPSG(EPSG)
    path = Path(__file__).resolve().parents[2] / "scenes/terrain/site.tif"
    raster = gdal.GetDriverByName("GTiff").Create(str(path), COLUMNS, ROWS, 1, gdal.GDT_Float32,
                                                  ["COMPRESS=DEFLATE", "PREDICTOR=3"])
    raster.SetGeoTransform((WEST, PIXEL, 0, SOUTH + ROWS * PIXEL, 0, -PIXEL))
    raster.SetSpatialRef(system)
    raster.GetRasterBand(1).WriteArray(numpy.round(heights * 256) / 256)
    raster.FlushCache()


if __name__ == "__main__":
    main()
