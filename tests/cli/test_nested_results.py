"""The results of a run on nested grids, of which the finest is turned."""

import json
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

import numpy
from osgeo import gdal

from command import FLURRY, HAS_MPI, MPIRUN, NO_PICTURES, Case

SCENE = {
    "domain": {"budget": 20000, "levels": 2},
    "time": {"duration": "2h", "average_from": 0, "acceleration": 100},
    "wind": {"speed": 9, "from": 255}, "snow": {"depth": 0.2, "fall": 10},
    "output": {"fields": True},
    "events": [{"at": 0, "spawn": {"name": "all", "zone": {"size": [400, 400, 10]}}}],
    "entities": [
        {"name": "hall", "rotation": [0, 0, 25], "box": {"size": [8, 6, 4]}},
        {"name": "line", "position": [-4, -4, 5],
         "probe": {"to": [12, 0, 0], "count": 5, "history": True}}]}
RUN = ("run", "scene.json", "--steps", "4", "--json", *NO_PICTURES)


class NestedResults(Case):
    def raster(self, name, run="a"):
        return gdal.Open(str(self.folder / run / f"{name}.tif")).ReadAsArray()

    def table(self, name, run="a"):
        return numpy.loadtxt(self.folder / run / "probes" / name, delimiter=",", skiprows=1)

    def test_every_result_takes_the_finest_level(self):
        self.scene(**SCENE)
        summary = json.loads(self.flurry(*RUN, "--out", "a").stdout)
        self.check_rasters(summary)
        self.check_volumes(summary)
        self.check_probe()
        self.check_resumed_on_ranks()
        compared = json.loads(self.flurry("compare", "a", "b", "--json", "--out", "c").stdout)
        self.assertEqual(compared["depth"]["greatest_gain"], 0)

    def check_rasters(self, summary):
        coarse, fine = summary["levels"]
        cell = fine["cell"]
        self.assertEqual((summary["cell"], summary["map"]["cell"], fine["turn"]), (cell, cell, 25))
        size = [round(count * coarse["cell"] / cell) for count in coarse["cells"][:2]]
        self.assertEqual(summary["map"]["size"], size)
        self.assertEqual(list(self.raster("wind").shape), size[::-1])

        everything, roof = summary["zones"]["all"], summary["zones"]["hall"]
        mass = self.raster("load").sum() * cell**2 * 1000 / 9.80665
        for whole in (everything["mass_kg"], summary["snow"]["settled_kg"]):
            self.assertAlmostEqual(mass / whole, 1, delta=0.01)
        self.assertEqual(everything["peak_load_kpa"], summary["snow"]["peak_load_kpa"])
        self.assertAlmostEqual(roof["area"], 48, delta=8)

        surface = self.raster("surface")
        self.assertEqual(set(surface.round(3).flat), {0, 4})
        self.assertAlmostEqual((surface > 2).sum() * cell**2, roof["area"], delta=2)
        numpy.testing.assert_array_equal(self.raster("wind") == -9999, surface > 2)
        self.assertGreater(self.raster("depth").min(), 0)

    def check_volumes(self, summary):
        index = ElementTree.parse(self.folder / "a/fields.pvd")
        files = [each.get("file") for each in index.iter("DataSet")]
        self.assertEqual(files, ["fields.vti", "fields-level2.vti"])
        for name, level in zip(files, summary["levels"]):
            heading = (self.folder / "a" / name).read_bytes()[:400].decode()
            self.assertIn('WholeExtent="0 {} 0 {} 0 {}"'.format(*level["cells"]), heading)

    def check_probe(self):
        """It lies on the turned level, but its winds are in the world's frame."""
        u, v = self.table("line.csv")[:, 3:5].mean(axis=0)
        self.assertAlmostEqual(numpy.degrees(numpy.arctan2(v, u)), 15, delta=12)
        numpy.testing.assert_allclose(self.table("line.csv")[:, 3:6],
                                      self.table("line.history.csv")[-5:, 2:], atol=1)

    def check_resumed_on_ranks(self):
        """With no further step, the means and the peaks are those of the checkpoint."""
        shutil.copytree(self.folder / "a", self.folder / "b")
        launcher = (*MPIRUN, "-np", "2") if HAS_MPI else ()
        done = subprocess.run([*launcher, FLURRY, *RUN, "--out", "b", "--resume"],
                              cwd=self.folder, capture_output=True, text=True, timeout=500)
        self.assertEqual(done.returncode, 0, done.stderr)
        for name in ("wind", "peak_load"):
            numpy.testing.assert_allclose(self.raster(name, "b"), self.raster(name), atol=1e-4)
        numpy.testing.assert_allclose(*(self.table("line.csv", run) for run in "ab"), atol=1e-4)


if __name__ == "__main__":
    unittest.main()
