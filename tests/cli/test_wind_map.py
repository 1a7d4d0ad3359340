"""wind.tif, wind.png, the zones' wind, and the report of a scene with no snow."""

import json
import math
import unittest

import numpy
from osgeo import gdal

from command import NO_PICTURES, Case

WIND = {"speed": 10, "roughness": 0.03}


def log_law(height):
    return 10 * math.log1p(height / 0.03) / math.log1p(10 / 0.03)


class WindMap(Case):
    def start(self, **keys):
        """The summary and the raster of a run of no steps."""
        summary = self.summary(self.scene(**keys), "--steps", 0, "--out", "o")
        return summary, gdal.Open(str(self.folder / "o/wind.tif")).ReadAsArray()

    def test_the_log_law_reaches_below_the_lowest_cells(self):
        summary, speeds = self.start(
            domain={"size": [128, 96, 64], "cell": 8}, wind=WIND,
            entities=[{"name": "yard", "position": [60, 40, 0], "zone": {"size": [20, 10, 1]}}])
        self.assertAlmostEqual(summary["wind"]["undisturbed_speed"], log_law(1.5))
        numpy.testing.assert_allclose(speeds, log_law(1.5), rtol=0.05)
        yard = summary["wind"]["zones"]["yard"]
        self.assertAlmostEqual(yard["area"], 200)
        self.assertAlmostEqual(yard["mean_speed"], speeds[6, 7], places=2)
        self.assertAlmostEqual(yard["max_speed_ratio"], yard["max_speed"] / log_law(1.5))
        page = (self.folder / "o/report.html").read_text()
        self.assertIn("<th>yard</th>", page)
        self.assertNotRegex(page, "<h2>[^<]*(Snow|snow|load)")

    def test_solids_have_no_value_but_the_air_under_them_has(self):
        def box(x, z):
            return {"position": [x, 3, z], "box": {"size": [1, 2, 1 if z else 2]}}

        _, speeds = self.start(wind=WIND, entities=[
            box(1.5, 0), box(3.5, 1), box(6.5, 2.25)])
        self.assertEqual(numpy.flatnonzero(speeds[6] == -9999).tolist(), [2, 3, 6, 7])

    def test_a_sweep_of_a_section_on_a_table(self):
        scene = self.scene(domain={"size": [1, 0.5], "cell": 1 / 32}, wind=WIND, entities=[
            {"name": "yard", "position": [0.5, 0, 0], "zone": {"size": [0.25, 1, 0.1]}}])
        swept = self.flurry("sweep", scene, "--vary", "wind.speed=10,5", "--steps", 0, "--json",
                            "--out", "s", *NO_PICTURES)
        yard = json.loads(swept.stdout)["zones"]["yard"]
        self.assertEqual(yard["worst_case"], "wind.speed=10")
        self.assertAlmostEqual(yard["mean_speed"]["least"] / log_law(0.05), 0.5, delta=0.03)
        self.assertIn("yard.max_speed_ratio", (self.folder / "s/sweep.csv").read_text())
        speeds = gdal.Open(str(self.folder / "s/wind.speed=10/wind.tif")).ReadAsArray()
        numpy.testing.assert_allclose(speeds, numpy.full((1, 32), log_law(0.05)), rtol=0.05)


if __name__ == "__main__":
    unittest.main()
