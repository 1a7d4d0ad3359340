"""Sites for `flurry check`, and the rasters that they stand on."""

import json
from pathlib import Path
from typing import Any, Optional, Sequence

import numpy
from osgeo import gdal, osr  # type: ignore[import]

from command import Case

WEST, SOUTH = 493890.25, 5181162.5
Json = dict[str, Any]


def system(epsg: int) -> Any:
    """With east first."""
    found = osr.SpatialReference()
    found.ImportFromEPSG(epsg)
    found.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return found


def carried(point: Sequence[float], source: int, target: int) -> list[float]:
    return list(osr.CoordinateTransformation(system(source), system(target))
                .TransformPoint(*point)[:2])


class Site(Case):
    def raster(self, heights: Any, name: str = "land.tif",
               place: Sequence[float] = (WEST, 2, 0, SOUTH + 60, 0, -2),
               epsg: Optional[int] = 26911, driver: str = "GTiff",
               no_data: Optional[float] = None, unit: str = "") -> str:
        image = gdal.GetDriverByName("MEM").Create("", *heights.shape[::-1], 1, gdal.GDT_Float32)
        image.SetGeoTransform(place)
        if epsg:
            image.SetSpatialRef(system(epsg))
        band = image.GetRasterBand(1)
        band.WriteArray(heights)
        band.SetUnitType(unit)
        if no_data is not None:
            band.SetNoDataValue(no_data)
        gdal.GetDriverByName(driver).CreateCopy(str(self.folder / name), image)
        return name

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def site(self, *entities: Json, terrain: Optional[Json] = None, domain: Optional[Json] = None,
             **keys: Any) -> Path:
        land = [{"name": "land", "terrain": terrain}] if terrain else []
        return self.scene(domain=domain, entities=[*land, *entities], **keys)

    def check(self, *entities: Json, **keys: Any) -> tuple[Json, str]:
        """What was understood, and the warnings."""
        done = self.flurry("check", self.site(*entities, **keys), "--json")
        return json.loads(done.stdout), done.stderr

    def refusal(self, *entities: Json, **keys: Any) -> str:
        return self.flurry("check", self.site(*entities, **keys), status=2).stderr

    def near(self, values: Any, expected: Any, tolerance: float = 1e-3, label: str = "") -> None:
        numpy.testing.assert_allclose(values, expected, rtol=0, atol=tolerance, err_msg=label)

    def assert_sizes(self, cases: Sequence[tuple[Json, Sequence[float]]],
                     tolerance: float = 5e-3) -> tuple[list[Json], str]:
        """Of meshes, all in one scene, with no time spent on shutting their openings. Gives
        their entities, and the warnings."""
        seen, warnings = self.check(*({"mesh": {**mesh, "hollow": True}} for mesh, _ in cases))
        for entity, (mesh, size) in zip(seen["entities"], cases):
            self.near(entity["size"], size, tolerance, str(mesh))
        return seen["entities"], warnings
