"""flurry sweep: its cases, what they come to, and what a second sweep makes of them."""

import csv
import json
import shutil
import signal
import subprocess
import time
import unittest

import numpy
from osgeo import gdal

from command import FLURRY, HAS_MPI, MPIRUN, ROOT, Case
from pages import Page

YARD = {"time": {"duration": "5min", "acceleration": 600}, "wind": {"speed": 6},
        "snow": {"fall": 30, "depth": 0.1}, "output": {"pictures": False},
        "entities": [{"name": "hut", "position": [4, 3, 0], "box": {"size": [2, 2, 1.5]}},
                     {"name": "<i>door", "position": [6, 3, 0], "zone": {"size": [1, 2, 1]}}]}
SECTION = {**YARD, "domain": {"size": [8, 4], "cell": 0.5}, "entities": []}
STORMS = ("--vary", "wind.from=90,270", "--vary", "snow.fall=60,10")


def raster(path):
    return gdal.Open(str(path)).ReadAsArray()


class Sweeping(Case):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "out/scene-sweep"

    def sweep(self, *words, status=0, **environment):
        return self.flurry("sweep", "scene.json", *words, status=status, **environment)

    def rows(self):
        return list(csv.DictReader((self.out / "sweep.csv").read_text().splitlines()))

    def summary_of(self, row):
        return json.loads((self.out / row["case"] / "summary.json").read_text())

    def test_the_table_the_maps_and_the_report_are_those_of_the_cases(self):
        self.scene(**YARD)
        printed = self.sweep(*STORMS).stdout
        rows = self.rows()
        self.assertEqual([(row["wind.from"], row["snow.fall"]) for row in rows],
                         [("90", "60"), ("90", "10"), ("270", "60"), ("270", "10")])
        self.assertEqual([self.summary_of(row)["wind"]["from"] for row in rows], [90, 90, 270, 270])

        depths = numpy.array([raster(self.out / row["case"] / "depth.tif") for row in rows])
        numpy.testing.assert_array_equal(raster(self.out / "depth-max.tif"), depths.max(0))
        numpy.testing.assert_allclose(raster(self.out / "depth-mean.tif"), depths.mean(0), 1e-6)
        page = Page(self.out / "report.html")
        zones = json.loads((self.out / "sweep.json").read_text())["zones"]
        for zone, figure in (("hut", "max_load_kpa"), ("<i>door", "mean_depth")):
            figures = [self.summary_of(row)["zones"][zone][figure] for row in rows]
            numpy.testing.assert_allclose([float(row[f"{zone}.{figure}"]) for row in rows],
                                          figures, 1e-6)
            worst = rows[numpy.argmax(figures)]
            label = f"wind.from={worst['wind.from']}, snow.fall=60"
            self.assertEqual(zones[zone]["worst_case"], worst["case"])
            self.assertIn(f"{zone}: worst with {label};", printed)
            self.assertIn([zone, zones[zone]["kind"], label], [row[:3] for row in page.rows])
        links = {found["href"] for tag, found in page.tags if tag == "a"}
        self.assertEqual(links, {f"./{row['case']}/report.html" for row in rows})

        self.assertEqual(self.sweep(*STORMS, OCL_ICD_VENDORS="none").stdout, printed)
        more = self.sweep("--vary", "snow.fall=10.0,0,60", "--vary", "wind.from=270",
                          status=3, OCL_ICD_VENDORS="none").stderr
        self.assertIn("skipped 2 of 3", more)
        self.assertEqual([row["status"] for row in self.rows()], ["finished", "failed", "finished"])

    def test_cases_on_other_grids_share_a_map_where_they_reach(self):
        self.scene(**SECTION)
        done = self.sweep("--steps", 0, "--vary",
                          'domain={"size":[8,4],"cell":0.5},{"size":[12,4],"cell":1}')
        self.assertIn("cells of 0.5 to 1 m", done.stderr)
        for name in ("depth-max.tif", "depth-mean.tif"):
            numpy.testing.assert_allclose(raster(self.out / name), [[0.1] * 24], 1e-4)
        self.assertIn("domains differ", Page(self.out / "report.html").inside("figcaption")[0])

    def test_a_failed_case_is_listed_and_tried_again_and_a_changed_file_is_noticed(self):
        self.scene(**{**SECTION, "entities": [
            {"name": "wedge", "position": [2, -0.5, 0], "mesh": {"file": "a.obj"}}]})
        wedge = ROOT / "tests/fixtures/wedge.obj"
        shutil.copy(wedge, self.folder / "a.obj")
        odd = "=<b> ..\\É.obj"
        words = ("--steps", 2, "--out", self.out, "--vary", "wind.speed=-3,4",
                 "--vary", f"entities.wedge.mesh.file={odd},a.obj")
        done = self.sweep(*words, status=2)
        rows = self.rows()
        self.assertEqual([row["status"] for row in rows], ["failed"] * 3 + ["finished"])
        self.assertEqual(rows[2]["entities.wedge.mesh.file"], f"'{odd}")
        self.assertIn(odd, rows[2]["message"])
        self.assertIn("--vary wind.speed=-3: wind.speed: -3 is out of range", done.stdout)
        self.assertIn("3 of 4 cases failed", done.stderr)
        self.assertNotIn("no difference", done.stderr)
        self.assertIn(odd, Page(self.out / "report.html").inside("li")[2])

        shutil.copy(wedge, self.folder / odd)
        self.assertRegex(self.sweep(*words, status=2).stderr,
                         r"(?s)skipped 1 of 4.*warning: entities.wedge.mesh.file made no diff")
        self.assertEqual([row["status"] for row in self.rows()][2:], ["finished"] * 2)

        (self.folder / "a.obj").write_text(wedge.read_text().replace("v 0 ", "v -1 "))
        self.assertIn("what entities.wedge.mesh.file holds has changed",
                      self.sweep(*words, status=2).stderr)
        self.assertIn("skipped 1 of 4", self.sweep(*words, "--force", status=2).stderr)
        self.assertNotEqual(*(self.summary_of(row)["solid_volume"] for row in self.rows()[2:]))

    def test_another_scene_never_takes_a_sweeps_place_unasked(self):
        self.scene(**SECTION)
        words = ("--steps", 1, "--vary", "wind.speed=2")
        self.sweep(*words)
        before = (self.out / "sweep.json").read_text()
        other = (*words, "--set", "snow.depth=0.2")
        self.assertIn("snow.depth was 0.1 and is now 0.2",
                      self.sweep(*other, "--out", self.out, status=2).stderr)
        self.assertIn("no case in common",
                      self.sweep("--vary", "wind.speed=3", "--out", self.out, status=2).stderr)
        self.assertIn("holds a single run",
                      self.sweep(*words, "--out", self.out / "wind.speed=2", status=2).stderr)
        self.assertIn("holds a sweep", self.flurry("run", "scene.json", "--out", self.out,
                                                   "--force", status=2).stderr)
        self.assertIn("out/scene-sweep-2", self.sweep(*other).stdout)
        self.assertEqual((self.out / "sweep.json").read_text(), before)

    def test_a_sweep_that_is_stopped_goes_on_within_its_case(self):
        scene = self.scene(**{**SECTION, "time": {"duration": "30min", "acceleration": 600},
                              "output": {"pictures": False, "checkpoint_every": 60}})
        words = ("--vary", "wind.speed=6,0")
        sweep = subprocess.Popen([FLURRY, "sweep", scene, *words], cwd=self.folder,
                                 stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        while not (self.out / "wind.speed=6/checkpoint.flurry").exists():
            self.assertIsNone(sweep.poll())
            time.sleep(0.0002)
        sweep.terminate()
        sweep.communicate()
        self.assertEqual(sweep.returncode, -signal.SIGTERM)
        self.assertEqual([row["status"] for row in self.rows()], ["unfinished"] * 2)
        self.assertIn("resumed at", self.sweep(*words).stderr)
        self.assertEqual(self.summary_of(self.rows()[0])["state_hash"],
                         self.summary(scene)["state_hash"])

    @unittest.skipUnless(HAS_MPI, "this build has no MPI")
    def test_ranks_share_the_cases_and_come_to_the_same(self):
        self.scene(**SECTION)
        words = ("--steps", "5", "--vary", "wind.speed=2,-3,4", "--json")
        alone = self.sweep(*words, "--out", "alone", status=2).stdout
        done = subprocess.run([*MPIRUN, "-np", "2", FLURRY, "sweep", "scene.json", *words],
                              cwd=self.folder, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (2, alone), done.stderr)
        for line in ("case 1 of 3: wind", "case 3 of 3: wind", "flurry: "):
            self.assertEqual(done.stderr.count(line), 1, done.stderr)

    def test_a_fault_of_the_command_is_refused_before_anything_is_written(self):
        self.scene(**SECTION)
        many = ",".join(map(str, range(101)))
        for variations, cause in (((), "needs something to vary"),
                                  (("wind.from",), "expected PATH=A,B,C"),
                                  (("wind.from=0,,9",), "value 2 is empty"),
                                  (("wind.from=5,5.0",), "5.0 is given twice"),
                                  (("wind.from=[1,2",), "not valid JSON"),
                                  (("wind.form=0,9",), "--vary wind.form=0"),
                                  (("seed=1", "seed=2"), "varied twice"),
                                  ((f"seed={many}", f"wind.from={many}"), "10201 cases")):
            words = [word for variation in variations for word in ("--vary", variation)]
            self.assertIn(cause, self.sweep(*words, status=2).stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_the_cases_of_a_version_1_sweep_are_still_finished(self):
        shutil.copytree(ROOT / "tests/fixtures/sweep_v1", self.out)
        shutil.move(self.out / "scene.json", self.folder)
        done = self.sweep("--vary", "wind.speed=2", OCL_ICD_VENDORS="none")
        self.assertIn("skipped 1 of 1", done.stderr)
        self.assertEqual(self.rows()[0]["storm_seconds"], "0.5")


if __name__ == "__main__":
    unittest.main()
