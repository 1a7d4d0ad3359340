"""Terrains, models and fitted domains, as a user meets them."""

import csv
import math
import struct
import unittest

import numpy
from osgeo import gdal
from PIL import Image

from command import ROOT
from sites import SOUTH, WEST, Site
from volumes import Volume

HOUSE = {"name": "house", "box": {"size": [8, 6, 5]}}
WIND = {"speed": 8}


def ground(x, y):
    return 800 + 0.1 * (x - WEST) + 0.05 * (y - SOUTH)


def slope():
    """100 x 60 m, in pixels of 2 m."""
    x, y = numpy.meshgrid(1 + 2 * numpy.arange(50), 59 - 2 * numpy.arange(30))
    return ground(WEST + x, SOUTH + y)


def on_ground(x, y, z=0, **keys):
    return {"position": [WEST + x, SOUTH + y, z], "on_ground": True, **keys}


class Terrains(Site):
    def test_geotiff_and_esri_ascii_keep_their_place_and_the_domain_is_the_terrain(self):
        for name in self.raster(slope()), self.raster(slope(), "land.asc", driver="AAIGrid"):
            seen, warnings = self.check(terrain={"file": name}, domain={"cell": 4}, snow={})
            self.assertEqual(warnings, "")
            self.near(seen["terrain"]["low"], [WEST, SOUTH, 800.15])
            self.assertEqual((seen["origin"][:2], seen["size"][:2]), ([WEST, SOUTH], [100, 60]))
            self.assertIn("zone 11N", seen["terrain"]["coordinate_system"])
            self.assertNotIn("reported_as", seen["entities"][0])

    def test_heights_in_feet_are_known_by_the_file_or_by_the_key(self):
        for unit, key in ("ft", "auto"), ("", "ft"):
            terrain = {"file": self.raster(slope() / 0.3048, unit=unit), "units": key}
            self.near(self.check(terrain=terrain)[0]["terrain"]["low"][2], 800.15)

    def test_degrees_web_mercator_and_feet_are_projected_to_true_metres(self):
        north, east = 60 / 111200, 100 / 111320 / math.cos(math.radians(47))
        for epsg, place in ((4326, (-117, east / 50, 0, 47, 0, -north / 30)),
                            (3857, (-13024380, 2.933, 0, 5942074, 0, -2.933)),
                            (2286, (2500000, 6.562, 0, 600000, 0, -6.562))):
            name = self.raster(slope(), place=place, epsg=epsg, unit="m")
            land = self.check(terrain={"file": name})[0]["terrain"]
            self.assertEqual((land["coordinate_system"], land["pixel"]),
                             ("WGS 84 / UTM zone 11N", 2))
            self.near(numpy.subtract(land["high"], land["low"])[:2], [97, 56], 4)

    def test_gaps_are_filled_and_told_of_whether_or_not_they_are_declared(self):
        heights = slope()
        heights[10:14, 20:25] = 0
        for declared, words in (0, "20 of its 1500 cells are gaps"), (None, "20 cells of 0"):
            seen, warnings = self.check(on_ground(45, 36, name="pin"),
                                        terrain={"file": self.raster(heights, no_data=declared)})
            self.assertIn(words, warnings)
            self.near(seen["entities"][1]["position"][2], ground(WEST + 45, SOUTH + 36), 0.01)
        kept = self.check(terrain={"file": "land.tif", "no_data": -1})[0]["terrain"]
        self.assertEqual((kept["low"][2], kept["gaps_filled"]), (0, 0))

    def written(self, text, name):
        (self.folder / name).write_text(text, encoding="utf-8")
        return {"file": name, "no_data": -9999}

    def test_a_word_among_heights_in_text_is_a_gap_or_is_refused_and_is_never_0(self):
        def grid(word):
            return self.written("\ufeffncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 2\n"
                                f"5 6 7\n5 {word} 7\n5 6 7\n", "land.asc")

        def points(word, between=" ", headings=""):
            return self.written(headings + "".join(
                between.join([f"{x}", f"{y}", word if x == y == 3 else f"{5 + x // 2}"]) + "\n"
                for y in (5, 3, 1) for x in (1, 3, 5)), "land.xyz")

        for make, words, lowest, gaps in (
                (grid, ["NA"], 5, 1), (grid, ["\u22126,5"], -6.5, 0), (points, ["-"], 5, 1),
                (points, ["NA", ", ", "x, y, z\n"], 5, 1), (points, ["", ","], 5, 1),
                (points, ["\u22126,5", ";"], -6.5, 0)):
            land = self.check(terrain=make(*words))[0]["terrain"]
            self.assertEqual((land["low"], land["gaps_filled"]), ([0, 0, lowest], gaps), words)
        for make, word, cause in ((grid, "dx", 'land.asc:7: "dx" is not a number'),
                                  (grid, "", "has 8 heights"), (grid, "6 6", "has 10 heights"),
                                  (points, "6m", 'land.xyz:5: "6m" is not a number')):
            self.assertIn(cause, self.refusal(terrain=make(word)))

    def test_a_grey_picture_is_stretched_with_north_up(self):
        grey = numpy.array([[255, 255], [51, 51]], "u1")
        for image in (Image.fromarray(grey), Image.fromarray(grey).convert("RGB"),
                      Image.fromarray(grey).quantize(), Image.fromarray(grey.astype("u2") * 257)):
            image.save(self.folder / "map.png")
            seen, warnings = self.check({"position": [9, 1, 0], "on_ground": True},
                                        terrain={"file": "map.png", "size": [40, 20, 10]})
            self.near([*seen["terrain"]["high"], seen["entities"][1]["position"][2]],
                      [40, 20, 10, 2])
            self.assertEqual(warnings, "")
        Image.new("L", (20, 20), 7).save(self.folder / "map.png")
        self.assertIn("terrain.size", self.check(terrain={"file": "map.png"})[1])

    def test_a_bad_file_is_named_with_the_cause(self):
        for name in self.raster(slope()), self.raster(slope(), "land.asc", driver="AAIGrid"):
            whole = (self.folder / name).read_bytes()
            (self.folder / f"cut-{name}").write_bytes(whole[:len(whole) * 2 // 3])
        gdal.Translate(str(self.folder / "virtual.tif"), str(self.folder / "land.tif"),
                       format="VRT")
        Image.new("RGB", (4, 4), "green").save(self.folder / "photo.png")
        (self.folder / "empty.tif").touch()
        self.raster(slope() * numpy.nan, "void.tif")
        self.raster(slope(), "degrees.tif", (11, 1e-4, 0, 47, 0, -1e-4), None)
        for name, cause in {
                "absent.tif": "No such file", "empty.tif": "empty", "cut-land.tif": "cut short",
                "cut-land.asc": "cut short", "virtual.tif": "not a raster",
                "photo.png": "in colour", "scene.json": "not a raster", "void.tif": "every cell",
                "degrees.tif": "in degrees",
                f"/vsizip/{self.folder}/a.zip/land.tif": "only plain local files"}.items():
            self.assertRegex(self.refusal(terrain={"file": name}), f"{name}: .*{cause}")

    def test_what_misses_the_terrain_is_told_where_it_is(self):
        land = {"file": self.raster(slope())}
        self.assertIn("covers x from 493890.2",
                      self.refusal(terrain=land, domain={"size": [9, 9, 9]}))
        self.assertIn("house lies off", self.check({**HOUSE, "on_ground": True}, terrain=land)[1])
        sunk = {**HOUSE, "position": [WEST + 50, SOUTH + 30, 0]}
        self.assertIn("lies under the terrain", self.check(sunk, terrain=land)[1])


class Grounding(Site):
    def test_children_rise_with_their_parent_unless_they_are_on_the_ground_themselves(self):
        children = [{"name": "vane", "position": [10, 0, 5]},
                    {"name": "shed", "position": [10, 0, 0], "on_ground": True}]
        seen = self.check(on_ground(40, 20, 1, children=children, **HOUSE),
                          terrain={"file": self.raster(slope())})[0]
        self.near([entity["position"][2] for entity in seen["entities"][1:]], [806, 811, 806])

    def test_a_fence_follows_the_ground_to_where_a_section_cuts_it(self):
        fence = on_ground(50, 5, fence={"points": [[0, 0, 0], [0, 50, 0]], "height": 2,
                                        "porosity": 0})
        heights = slope()
        heights[10:20] -= 3
        line = {"from": [WEST + 30, SOUTH + 30], "to": [WEST + 70, SOUTH + 30]}
        scene = self.site(fence, terrain={"file": self.raster(heights)}, wind=WIND,
                          domain={"section": line, "cell": 0.5}, output={"fields": True})
        self.summary(scene, "--steps", 0, "--out", "o")
        volume = Volume(self.folder / "o/fields.vti")
        speed = volume.arrays["velocity"][39:41, 0, :, 0].min(axis=0)
        foot = ground(WEST + 50, SOUTH + 30) - 3
        height = volume.bounds[4] + 0.5 * numpy.arange(len(speed)) - foot
        self.assertLess(speed[height < 1.2].max(), speed[height > 2.2].min() / 2)

    def test_a_section_on_a_slope_has_the_same_wind_wherever_it_starts(self):
        mast, along = numpy.array([WEST + 44, SOUTH + 28]), numpy.array([0.8, 0.6])
        speeds = []
        for before in (4, 40):
            scene = self.site(
                on_ground(44, 28, 3, name="mast", probe={}), time={"duration": "steady"},
                terrain={"file": self.raster(slope())}, wind=WIND,
                domain={"section": {"from": list(mast - before * along),
                                    "to": list(mast + 30 * along)}, "cell": 1})
            self.summary(scene, "--out", before)
            with open(self.folder / f"{before}/probes/mast.csv") as file:
                speeds.append(float(next(csv.DictReader(file))["u"]))
        self.near(speeds[0], speeds[1], 0.05 * speeds[1])

    def test_a_section_at_any_bearing_answers_in_world_coordinates(self):
        start, along = numpy.array([WEST + 20, SOUTH + 10]), numpy.array([0.8, 0.6])
        scene = self.site(
            on_ground(24, 13, 8, name="line", probe={"to": [40, 30, 0], "count": 6}),
            on_ground(32, 19, name="road", rotation=[0, 0, 36.87], zone={"size": [20, 9, 0.1]}),
            on_ground(68, 46, name="hut", rotation=[0, 0, 36.87], box={"size": [6, 6, 2]}),
            on_ground(90, 10, name="far", box={"size": [6, 6, 2]}),
            terrain={"file": self.raster(slope())}, wind=WIND, snow={"depth": 0.25},
            domain={"section": {"from": list(start), "to": list(start + 75 * along)}, "cell": 0.5,
                    "boundaries": {"z_max": "slip"}},
            output={"fields": True})
        zones = self.summary(scene, "--steps", 0, "--out", "o")["zones"]
        self.assertEqual(list(zones), ["road", "hut"])
        self.near([zones["road"]["area"], zones["road"]["mean_depth"]], [10, 0.25], 0.01)
        with open(self.folder / "o/probes/line.csv") as file:
            x, y, z, u, v, _, depth = numpy.array(list(csv.reader(file))[1:], float).T
        self.near(z - ground(x, y), 8)
        self.near(depth, 0.25, 0.01)
        self.near(v / u, 0.75)
        self.near(numpy.hypot(u, v)[0], 0.8 * 8, 0.3)
        volume = Volume(self.folder / "o/fields.vti")
        self.near(volume.bounds[:4], [WEST + 20, WEST + 80, SOUTH + 10, SOUTH + 55], 0.21)
        wind = volume.arrays["velocity"][75, 0, -2]
        self.near(wind[1] / wind[0], 0.75)
        # The hut is level, and its footing fills what the slope leaves under it.
        solid = volume.arrays["solid"][115:125, 0]
        self.assertTrue((numpy.diff(solid, axis=1) <= 0.01).all())


class Fitting(Site):
    def test_the_margins_follow_the_wind_or_go_all_round_in_a_storm(self):
        domain = {"cell": 1, "budget": 1e7}
        seen = self.check(HOUSE, domain=domain, wind={"speed": 8, "from": 0})[0]
        self.assertEqual((seen["origin"], seen["size"]), ([-29, -53, 0], [58, 81, 30]))
        storm = {"file": str(ROOT / "scenes/weather/storm.csv")}
        seen = self.check(HOUSE, domain=domain, weather=storm)[0]
        self.assertEqual(seen["size"], [108, 106, 30])
        self.assertGreater(seen["estimate"]["steps"], 1000)

    def test_a_season_is_not_reckoned_to_solve_for_each_turn_of_the_wind(self):
        def seconds_a_step(name):
            weather = {"file": str(ROOT / f"scenes/weather/{name}.csv")}
            estimate = self.check(HOUSE, weather=weather)[0]["estimate"]
            return estimate["seconds"] / estimate["steps"]

        self.assertLess(seconds_a_step("winter"), 1.5 * seconds_a_step("storm"))

    def test_the_budget_chooses_the_cell_or_else_trims_the_margins(self):
        for domain in None, {"budget": 50000}, {"budget": 100000, "cell": 1}:
            seen, warnings = self.check(HOUSE, domain=domain, wind=WIND)
            budget = domain["budget"] if domain else 300000
            self.assertTrue(budget / 3 < numpy.prod(seen["cells"]) < 1.1 * budget, seen["cells"])

    def test_a_disabled_entity_keeps_its_room(self):
        fence = {"position": [-30, 0, 0], "fence": {"length": 40, "height": 3}}
        grids = [self.check(HOUSE, *others, wind=WIND)[0]
                 for others in ([fence], [{**fence, "enabled": False}], [])]
        places = [(grid["origin"], grid["cells"], grid["cell"]) for grid in grids]
        self.assertEqual(places[0], places[1])
        self.assertNotEqual(places[0], places[2])

    def test_a_crop_stops_at_the_terrain(self):
        seen = self.check(on_ground(85, 30, **HOUSE), terrain={"file": self.raster(slope())},
                          domain={"around": {"entity": "house", "radius": 20}, "cell": 1})[0]
        self.assertEqual((seen["origin"][:2], seen["size"][:2]),
                         ([WEST + 65, SOUTH + 10], [35, 40]))

    def test_what_cannot_be_fitted_says_why(self):
        self.assertIn("no solid, fence or terrain", self.refusal())
        self.assertIn('the nearest is "house"',
                      self.refusal(HOUSE, domain={"around": {"entity": "hose"}}))
        self.assertIn('needs a "size"', self.refusal(HOUSE, domain={"origin": [1, 0, 0]}))

    def test_coarse_cells_and_a_tight_domain_are_warned_of(self):
        fence = {"name": "fence", "position": [-8, 0, 0], "fence": {"length": 4, "height": 2}}
        warnings = self.check(HOUSE, fence, wind=WIND,
                              domain={"origin": [-12, -6, 0], "size": [30, 12, 10], "cell": 2})[1]
        for words in ("house is only 2.5 cells high", "fence is only 1 cell high",
                      "blockage is 25 %"):
            self.assertIn(words, warnings)

    def test_a_crowd_of_strays_gets_only_a_few_warnings(self):
        strays = [{"position": [99, y, 0], "box": {"size": [4, 4, 4]}} for y in range(25)]
        warnings = self.check(*strays, domain={"size": [9, 9, 9], "cell": 1})[1].splitlines()
        self.assertEqual(len(warnings), 11)
        self.assertIn("15 more", warnings[-1])


class Models(Site):
    def model(self, *names, corner=(0, 0, 0), edge=4):
        """A tetrahedron for each name, one above the other."""
        lines = []
        for level, name in enumerate(names):
            points = numpy.add(corner, edge * (numpy.eye(4, 3) + [0, 0, level]))
            lines += [f"o {name}", *("v %.3f %.3f %.3f" % tuple(point) for point in points),
                      "f -4 -3 -2", "f -1 -3 -4", "f -1 -2 -3", "f -1 -4 -2"]
        (self.folder / "model.obj").write_text("\n".join(lines) + "\n")
        return {"file": "model.obj"}

    def test_parts_are_left_out_by_their_whole_names(self):
        mesh = self.model("Site", "opposite_wall", "tree_1", "tree_2")
        for names, left in ("site", 12), (["SITE", "tree*"], 4), ([], 16):
            seen = self.check({"mesh": {**mesh, "exclude": names}})[0]
            self.assertEqual(seen["entities"][0]["triangles"], left)
        self.assertRegex(self.refusal({"mesh": {**mesh, "exclude": "wall"}}),
                         'no part is named "wall"; it has .*opposite_wall')

    def test_an_unlikely_size_is_queried(self):
        self.assertIn("unlikely", self.check({"mesh": self.model("a", edge=1)})[1])
        mesh = self.model("a", edge=6000)
        self.assertIn("unlikely", self.check({"mesh": mesh})[1])
        self.assertEqual(self.check({"mesh": {**mesh, "units": "mm"}})[1], "")

    def test_a_model_in_map_coordinates_is_told_what_it_loses(self):
        seen, warnings = self.check({"mesh": self.model("a", corner=(WEST, SOUTH, 800))})
        self.assertIn("by up to 0.25 m", warnings)
        self.assertEqual(seen["origin"][2], 800)

    def test_a_byte_order_mark_is_no_part_of_the_first_vertex(self):
        for encoding in "utf-8-sig", "utf-16":
            text = "v 0 0 0\nv 4 0 0\nv 0 4 4\nv 9 9 9\nf 1 2 3\n"
            (self.folder / "marked.obj").write_text(text, encoding)
            seen = self.check({"mesh": {"file": "marked.obj"}})[0]
            self.assertEqual(seen["entities"][0]["size"], [4, 4, 4])

    def test_a_file_that_is_cut_short_is_refused(self):
        corners = struct.pack("<9f", 0, 0, 0, 4, 0, 0, 0, 4, 4)
        ply = ("ply\nformat %s 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
               "property float z\nelement face 2\n"
               "property list uchar int vertex_indices\nend_header\n")
        facet = ("facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 4 4\n"
                 "endloop\nendfacet\n")
        for name, whole in {
                "binary.stl": (b"solid".ljust(80) + struct.pack("<I", 2)
                               + 2 * (bytes(12) + corners + bytes(2))),
                "text.stl": f"solid\n{2 * facet}endsolid".encode(),
                "binary.ply": ((ply % "binary_little_endian").encode() + corners
                               + 2 * struct.pack("<B3i", 3, 0, 1, 2)),
                "text.ply": (ply % "ascii" + "0 0 0\n4 0 0\n0 4 4\n3 0 1 2\n3 0 2 1\n").encode(),
                "text.obj": b"v 0 0 0\nv 4 0 0\nv 0 4 4\nf 1 2 3\nf 1 3 2\n"}.items():
            (self.folder / name).write_bytes(whole)
            seen = self.check({"mesh": {"file": name}})[0]
            self.assertEqual(seen["entities"][0]["size"], [4, 4, 4])
            (self.folder / name).write_bytes(whole[:-4])
            self.assertIn(f"{name}: the file is cut short", self.refusal({"mesh": {"file": name}}))


class North(Site):
    def test_winds_count_from_true_north(self):
        """The meridians of a polar stereographic map run straight to its origin, the pole."""
        x, y = -2000000, 900000
        north = math.degrees(math.atan2(-x, -y))
        land = self.raster(numpy.zeros((20, 20)), place=(x - 20, 2, 0, y + 20, 0, -2), epsg=3413)
        scene = self.scene(
            domain={"origin": [x - 8, y - 8, 0], "size": [16, 16, 8], "cell": 2},
            wind={"speed": 10, "from": 0, "profile": "uniform", "turbulence": "none"},
            entities=[{"terrain": {"file": land}},
                      {"name": "mast", "position": [x, y, 6], "probe": {}}])
        for out, words, bearing in (("auto", (), north), ("given", ("--set", "north=-30"), -30)):
            summary = self.summary(scene, "--steps", 1, "--out", out, *words)
            self.assertAlmostEqual(summary["map"]["north"], bearing, places=2)
            self.assertEqual(summary["wind"]["from"], 0)
            with open(self.folder / out / "probes/mast.csv") as file:
                row = next(csv.DictReader(file))
            self.assertAlmostEqual(math.degrees(math.atan2(-float(row["u"]), -float(row["v"]))),
                                   bearing, delta=0.2)


if __name__ == "__main__":
    unittest.main()
