"""flurry compare, on a stored run and on changed copies of it."""

import csv
import json
import shutil
import unittest

import numpy
from osgeo import gdal

from command import ROOT, Case
from pages import Page

RUN = ROOT / "tests/fixtures/run_v1"  # 0.1 m of snow on 16 x 12 columns, a hut and a zone


class Compare(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(RUN, self.folder / "b")

    def edit(self, name, change):
        document = json.loads((RUN / name).read_text())
        change(document)
        (self.folder / "b" / name).write_text(json.dumps(document))

    def refusal(self, *words):
        done = self.flurry("compare", *(words or (RUN, "b")), status=2)
        self.assertFalse((self.folder / "out").exists())
        return done.stderr

    def test_the_change_is_b_less_a_in_every_file(self):
        depth = gdal.Open(str(self.folder / "b/depth.tif"), gdal.GA_Update)
        depth.GetRasterBand(1).WriteArray(numpy.array([[0.6, 0.05]]), 12, 1)
        del depth

        def change_zones(summary):
            summary["zones"]["=A1"].update(mean_depth=0.025, mass_kg=40)
            summary["zones"]["'=A1"] = summary["zones"].pop("<b>roof</b>")
            summary["storm_seconds"] = 60
        self.edit("summary.json", change_zones)
        self.edit("scene.json", lambda scene: scene["entities"][0].update(enabled=False))
        done = self.flurry("compare", RUN, "b", OCL_ICD_VENDORS="none")
        self.assertRegex(done.stdout, r"0\.100 +0\.025 +-0\.075 .* -75 % +zone =A1\n")
        self.assertRegex(done.stdout, r"0\.100 +- +- .* roof <b>roof</b>\n")
        self.assertIn("B for 1 min", done.stderr)

        out = self.folder / "out/compare"
        difference = gdal.Open(str(out / "difference.tif"))
        self.assertEqual(difference.GetGeoTransform(), (0, 0.5, 0, 6, 0, -0.5))
        numpy.testing.assert_allclose(difference.ReadAsArray()[1, 11:14], [0, 0.5, -0.05],
                                      atol=1e-6)
        self.assertTrue((out / "difference.png").read_bytes().startswith(b"\x89PNG"))
        rows = list(csv.DictReader((out / "compare.csv").read_text().splitlines()))
        self.assertEqual([row["zone"] for row in rows], ["<b>roof</b>", "'=A1", "''=A1"])
        self.assertEqual([row["mass_kg_change"] for row in rows], ["", "-120", ""])
        result = json.loads((out / "compare.json").read_text())
        self.assertAlmostEqual(result["depth"]["greatest_gain"], 0.5, places=5)
        self.assertEqual(result["scene_changes"],
                         [{"path": "entities.<b>roof</b>.enabled", "a": True, "b": False}])
        page = Page(out / "compare.html")
        self.assertEqual(page.figures(), ["Map"] * 3)
        self.assertIn(["entities.<b>roof</b>.enabled", "true", "false"], page.rows)
        self.assertIn("−75", next(row for row in page.rows if row[0] == "=A1"))

    def test_a_run_does_not_differ_from_itself(self):
        result = json.loads(self.flurry("compare", "b", "b", "--json", "--out", "b").stdout)
        self.assertEqual((result["scene_changes"], set(result["depth"].values())), ([], {0}))
        self.assertEqual((self.folder / "b/depth.tif").read_bytes(),
                         (RUN / "depth.tif").read_bytes())

    def test_what_is_not_a_run_is_refused(self):
        self.assertIn("needs the folders of two runs", self.refusal("b"))
        self.assertIn('did not expect "c"', self.refusal("b", "b", "c"))
        self.assertIn("absent: there is no such folder", self.refusal("absent", "b"))
        self.assertIn(".: is not a finished run", self.refusal("b", "."))
        (self.folder / "b/depth.tif").write_bytes((RUN / "depth.tif").read_bytes()[:30])
        self.assertRegex(self.refusal(), r"^flurry: b/depth.tif: is not the raster .*\n$")
        for change, message in ((lambda summary: summary.pop("snow"), "b: the run had no snow"),
                                (lambda summary: summary.pop("map"), "run the scene again"),
                                (lambda summary: summary.update(version=2), "a newer Flurry")):
            self.edit("summary.json", change)
            self.assertIn(message, self.refusal())
        (self.folder / "b/summary.json").write_text('{"cells": [16,')
        self.assertIn("b/summary.json:1: not valid JSON", self.refusal())

    def test_another_grid_is_refused(self):
        for change in (lambda summary: summary.update(cell=0.51),
                       lambda summary: summary["map"].update(corner=[0.25, 0]),
                       lambda summary: summary["map"].update(along=[0, 1])):
            self.edit("summary.json", change)
            self.assertRegex(self.refusal(), "different grids: .*run_v1 has 16 x 12 .*, but b has")


if __name__ == "__main__":
    unittest.main()
