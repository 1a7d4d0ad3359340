"""Footprints and CityJSON: their heights, their maps, and the ground that they stand on."""

import json
import socket
import unittest
from typing import Any, Optional

import numpy
from osgeo import gdal  # type: ignore[import]

from sites import SOUTH, WEST, Json, Site, carried


def footprint(x: float, y: float, epsg: int = 26911, **properties: Any) -> Json:
    """10 x 6 m on the terrain's map, from a corner counted from the terrain's."""
    ring = [carried((WEST + x + dx, SOUTH + y + dy), 26911, epsg)
            for dx, dy in ((0, 0), (0, 6), (10, 6), (10, 0), (0, 0))]
    return {"type": "Feature", "properties": properties,
            "geometry": {"type": "Polygon", "coordinates": [ring]}}


def hut(first: int, lod: str) -> Json:
    faces = ((0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3))
    return {"type": "Solid", "lod": lod,
            "boundaries": [[[[first + corner for corner in face]] for face in faces]]}


def corners(*size: float, at: tuple[float, ...] = (0, 0, 0)) -> list[list[int]]:
    """Of a hut, in centimetres."""
    return [[round(100 * value) for value in point] for point in numpy.eye(4, 3, -1) * size + at]


class Neighbours(Site):
    def slope(self) -> Json:
        """It rises by 0.1 m a metre to the east, from 800 m."""
        return {"file": self.raster(800.1 + 0.2 * numpy.mgrid[:30, :50][1])}

    def geojson(self, name: str, *features: Json, epsg: Optional[int] = 26911) -> Json:
        named = {"crs": {"type": "name", "properties": {"name": f"EPSG:{epsg}"}}} if epsg else {}
        return {"file": self.write(name, json.dumps(
            {"type": "FeatureCollection", **named, "features": features}))}

    def converted(self, source: Json, name: str, **options: Any) -> Json:
        gdal.VectorTranslate(str(self.folder / name), str(self.folder / source["file"]), **options)
        return {"file": name}

    def test_footprints_of_each_format_and_map_stand_on_the_terrain(self) -> None:
        degrees = self.geojson("degrees.geojson", footprint(40, 20, 4326, height=7),
                               footprint(900, 20, 4326, height=50), epsg=None)
        meshes = [degrees, self.converted(degrees, "plan.shp", dstSRS="EPSG:26912"),
                  self.converted(degrees, "plan.gpkg", dstSRS="EPSG:3857"),
                  self.geojson("metres.json", footprint(40, 20, height=7), epsg=None)]
        seen, _ = self.check(*({"mesh": mesh} for mesh in meshes), terrain=self.slope())
        for entity in seen["entities"][1:]:
            # The roof is 7 m over the corners' mean, and the walls end 0.5 m under the lowest.
            self.near(entity["size"], (10, 6, 7 + 0.5 + 0.5), 0.11)
            self.near(entity["size"][:2], (10, 6))
            self.near(entity["position"][:2], (WEST + 45, SOUTH + 23), 0.51)
        self.near([one["model"]["off_terrain"] for one in seen["entities"][1:]], [1, 1, 1, 0])

    def test_heights_are_read_as_maps_write_them(self) -> None:
        cases: list[tuple[Json, Json, float]] = [
            ({"HEIGHT": "7,5 m"}, {}, 7.5), ({"height": "20'6\""}, {}, 6.248),
            ({"height_ft": 30}, {}, 9.144), ({"height": 30}, {"units": "ft"}, 9.144),
            ({"height": None, "building:levels": "4"}, {}, 12),
            ({"height": 3, "ridge": 8}, {"height_field": "ridge"}, 8),
            ({"height": -1}, {"default_height": 5}, 5)]
        self.assert_sizes([({**self.geojson(f"{index}.geojson", footprint(0, 0, **properties)),
                             **keys}, (10, 6, height))
                           for index, (properties, keys, height) in enumerate(cases)])

    def test_a_street_keeps_its_courtyard_and_loses_what_is_excluded(self) -> None:
        yard = footprint(0, 0, name="Farm", height=4)
        yard["geometry"]["coordinates"].append(
            [[WEST + x, SOUTH + y] for x, y in ((2, 2), (8, 2), (8, 4), (2, 4), (2, 2))])
        street = self.geojson("street.geojson", yard, footprint(20, 0, name="Old barn", height=9),
                              footprint(40, 0, osm_id=77))
        entities, warnings = self.assert_sizes([
            (street, (50, 6, 9)), ({**street, "exclude": ["old*", "77"]}, (10, 6, 4))])
        self.assertEqual(entities[1]["triangles"], 2 * (4 + 4 + 8))
        self.assertIn("1 of 3 footprints have no height, and get the median", warnings)

    def test_what_cannot_be_settled_names_the_key(self) -> None:
        plain = self.geojson("plain.geojson", footprint(0, 0, use="shed"))
        self.assertRegex(self.refusal({"mesh": plain}), "mesh.height_field .* It has use")
        self.converted(plain, "two.gpkg", layerName="sheds")
        two = self.converted(plain, "two.gpkg", layerName="ponds", accessMode="update")
        self.assertRegex(self.refusal({"mesh": two}), "mesh.layer .* sheds, ponds")
        far = self.geojson("far.geojson", footprint(5000, 0, height=4))
        self.assertIn("none of its buildings is on the terrain",
                      self.refusal({"mesh": far}, terrain=self.slope()))
        with open(self.folder / "huge.geojson", "wb") as huge:
            huge.truncate(257 << 20)
        self.assertIn("at most 256", self.refusal({"mesh": {"file": "huge.geojson"}}))

    def test_a_link_to_a_coordinate_system_is_not_followed(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as server:
            link = {"href": f"http://127.0.0.1:{server.getsockname()[1]}/", "type": "proj4"}
            self.check({"mesh": {"file": self.write("linked.geojson", json.dumps({
                "type": "FeatureCollection", "crs": {"type": "link", "properties": link},
                "features": [footprint(0, 0, height=4)]}))}})
            server.setblocking(False)
            self.assertRaises(BlockingIOError, server.accept)

    def city(self) -> Json:
        """A house whose finest model is its part's, a shed as an instance, and things not built."""
        shed = {"type": "GeometryInstance", "template": 0, "boundaries": [12],
                "transformationMatrix": numpy.diag([2, 1, 1, 1]).ravel().tolist()}
        return {
            "CityObjects": {
                "wing": {"type": "BuildingPart", "parents": ["house"],
                         "geometry": [hut(0, "1.2"), hut(4, "2.2")]},
                "house": {"type": "Building", "children": ["wing", "hall"]},
                "hall": {"type": "BuildingRoom", "parents": ["house"], "geometry": [hut(8, "2")]},
                "land": {"type": "TINRelief", "geometry": [hut(8, "1")]},
                "shed": {"type": "OtherConstruction", "geometry": [shed]}},
            "vertices": [*corners(9, 9, 9), *corners(8, 5, 6), *corners(70, 70, 70),
                         [2000, 0, 100]],
            "geometry-templates": {"templates": [hut(0, "2")],
                                   "vertices-templates": (numpy.eye(4, 3, -1) * 2).tolist()},
            "transform": {"scale": [0.01] * 3, "translate": [WEST + 40, SOUTH + 20, 810]},
            "metadata": {"referenceSystem": "https://www.opengis.net/def/crs/EPSG/0/26911"},
            "type": "CityJSON", "version": "2.0"}

    def test_cityjson_gives_what_is_built_at_its_altitude_and_footprints_join_it(self) -> None:
        city = self.city()
        whole = {"file": self.write("town.json", json.dumps(city))}
        feature = {key: city[key] for key in ("CityObjects", "vertices")}
        lines: list[Json] = [{**city, "CityObjects": {}, "vertices": []},
                             {"type": "CityJSONFeature", **feature}]
        sequence = {"file": self.write("town.city.jsonl", "\n".join(map(json.dumps, lines)))}
        seen, _ = self.check({"mesh": whole}, {"mesh": sequence},
                             {"mesh": {**whole, "exclude": "shed"}},
                             {"mesh": self.geojson("plan.geojson", footprint(0, 0, height=4))})
        self.near([one["size"] for one in seen["entities"]],
                  [(24, 5, 6), (24, 5, 6), (8, 5, 6), (10, 6, 4)])
        self.near([seen["origin"][2], seen["entities"][3]["position"][2]], (810, 810))

    def test_cityjson_reaches_down_to_a_terrain_or_is_stood_on_it(self) -> None:
        house = {"file": self.write("town.json", json.dumps(self.city())), "exclude": "shed"}
        seen, _ = self.check({"mesh": house}, {"mesh": house, "on_ground": True},
                             terrain=self.slope())
        self.near([one["size"][2] for one in seen["entities"][1:]], (816 - 803.5, 6.7), 0.01)

    def test_a_vertex_that_is_not_there_is_named(self) -> None:
        city = {**self.city(), "vertices": [[0, 0, 0]]}
        self.assertIn("CityObjects.wing: its boundaries name a vertex",
                      self.refusal({"mesh": {"file": self.write("a.city.json", json.dumps(city))}}))


if __name__ == "__main__":
    unittest.main()
