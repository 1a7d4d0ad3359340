"""flurry verify: its runs, their ranges, and how those reach a run's report."""

import json
import shutil
import unittest

import numpy
from osgeo import gdal

from command import ROOT, Case
from pages import Page

HEADING = "What the grid leaves open"
NO_DEVICE = {"OCL_ICD_VENDORS": "none"}
STORM = {"time": {"duration": 60, "acceleration": 600},
         "wind": {"speed": 6, "turbulence": "none"}, "snow": {"fall": 300, "depth": 0.01},
         "output": {"pictures": False, "mesh": "none"}}
YARD = {**STORM, "domain": {"size": [8, 6, 4], "cell": 1},
        "entities": [{"name": "hut", "position": [3, 3, 0], "box": {"size": [2, 2, 2]}},
                     {"name": "<i>door", "position": [5, 3, 0], "zone": {"size": [2, 2, 1]}},
                     {"name": "mast", "position": [1, 1, 2],
                      "probe": {"to": [8, 0, 0], "count": 3}}]}
FIXTURE = ROOT / "tests/fixtures/verify_v1/verify.json"


def read(path):
    return json.loads(path.read_text())


class Verifying(Case):
    def verify(self, *words, **keys):
        return self.flurry("verify", *words, **keys)

    def has_ranges(self, folder):
        page = Page(self.folder / folder / "report.html")
        has_hint = "These figures are from one grid." in page.inside("b")
        self.assertNotEqual(has_hint, HEADING in page.inside("h2"))
        return not has_hint

    def test_the_ranges_are_those_of_five_runs_on_other_grids(self):
        self.scene(**YARD)
        printed = self.verify("scene.json").stdout
        out = self.folder / "out/scene-verify"
        result = read(out / "verify.json")
        names = [run["name"] for run in result["runs"]]
        self.assertEqual(names, ["given", "shifted", "turned-30", "turned-45", "refined"])
        summaries = [read(out / name / "summary.json") for name in names]
        grids = [summary["levels"][0] for summary in summaries]
        self.assertEqual([grid["turn"] for grid in grids], [0, 0, 30, 45, 0])
        self.assertEqual(grids[1]["origin"], [0.5, 0.5, 0])
        self.assertAlmostEqual(grids[4]["cell"] ** 3, 1 / 4)

        fall = {"mean_load_kpa": 5 * 9.80665 / 1000, "peak_depth": result["fall"]["depth"]}
        self.assertAlmostEqual(result["fall"]["load_kpa"], fall["mean_load_kpa"])
        page = Page(out / "report.html")
        for zone in ("hut", "<i>door"):
            areas = [summary["zones"][zone]["area"] for summary in summaries]
            for figure, least in {**fall, "mass_kg": 5 * numpy.mean(areas)}.items():
                values = numpy.array([summary["zones"][zone][figure] for summary in summaries])
                departure = abs(values - values.mean()).max() / max(values.mean(), least)
                found = result["zones"][zone][figure]
                self.assertEqual(found["values"], list(values))
                self.assertEqual((found["least"], found["greatest"]), (min(values), max(values)))
                self.assertAlmostEqual(found["departure"], departure)
                self.assertIn(f"{100 * departure:.0f} %", page.inside("td"))
            self.assertIn(zone, page.inside("th"))
            self.assertIn(f" {zone}\n  mean load (kPa)", printed)
        self.assertEqual(result["largest"]["mass_kg"]["departure"],
                         max(zone["mass_kg"]["departure"] for zone in result["zones"].values()))
        self.assertEqual(page.figures().count("Small map"), 5)

        # The mast's last point lies in the turned domains alone.
        winds = [numpy.genfromtxt(out / name / "probes/mast.csv", delimiter=",")[1:3, 3:6]
                 for name in names]
        numpy.testing.assert_allclose(result["probes"]["mast"]["mean_speed"]["values"],
                                      numpy.linalg.norm(winds, axis=2).mean(axis=1))

        # A turned run's raster is north-up, and has the hut where it stands.
        surface = gdal.Open(str(out / "turned-30/surface.tif"))
        west, pixel, skew, north, _, _ = surface.GetGeoTransform()
        heights = surface.ReadAsArray()
        self.assertEqual((skew, heights[0, 0]), (0, -9999))
        self.assertAlmostEqual(heights[int((north - 3) / pixel), int((3 - west) / pixel)], 2, 1)

        self.assertTrue(self.has_ranges(out / "given"))
        again = self.verify("scene.json", "--json", **NO_DEVICE)
        self.assertIn("skipped 5 of 5 runs", again.stderr)
        self.assertEqual(json.loads(again.stdout), result)
        for words, cause in ((("sweep", "scene.json", "--vary", "seed=1,2", "--out", out), "holds"),
                             (("run", "scene.json", "--out", out), "holds a verification"),
                             (("verify", out), "holds a verification"),
                             (("verify", out / "refined"), "domain.perturbation"),
                             (("verify", "scene.json", "--set", "wind.speed=7", "--out", out),
                              "wind.speed was 6")):
            self.assertIn(cause, self.flurry(*words, status=2).stderr)

        (out / "refined/probes/mast.csv").write_text("x,y,z,u,v,w,snow_depth\n1,2\n")
        self.assertIn("mast.csv:2", self.verify("scene.json", status=2, **NO_DEVICE).stderr)
        result = read(out / "verify.json")
        self.assertIsNone(result["zones"]["hut"]["mass_kg"]["values"][4])
        self.assertIn("1 of the 5 runs did not finish", result["warnings"][0])

    def test_a_section_is_not_turned_and_its_run_gets_the_ranges(self):
        scene = self.scene(**STORM, domain={"size": [8, 4], "cell": 0.5}, entities=[
            {"name": "road", "position": [4, 0, 0], "zone": {"size": [2, 2, 1]}}])
        self.flurry("run", scene, "--out", "storm")
        self.assertFalse(self.has_ranges("storm"))
        edited = shutil.copytree(self.folder / "storm", self.folder / "out/edited")
        with open(edited / "report.html", "a") as report:
            report.write("\n")
        printed = self.verify("storm").stdout
        self.assertIn("turned-30 left out: a 2D grid cannot turn", printed)
        self.assertEqual((self.has_ranges("storm"), self.has_ranges(edited)), (True, False))
        result = read(self.folder / "out/storm-verify/verify.json")
        self.assertEqual([run["cell"] for run in result["runs"]], [0.5, 0.5, 0.25])
        road = result["zones"]["road"]
        ratios = numpy.divide(road["mass_kg"]["values"], road["mean_load_kpa"]["values"])
        numpy.testing.assert_allclose(ratios, ratios[0], 1e-5)

        self.flurry("run", "storm", "--resume")
        self.assertTrue(self.has_ranges("storm"))
        self.flurry("run", scene, "--out", "out/other", "--set", "entities.road.position=[5,0,0]")
        self.assertFalse(self.has_ranges("out/other"))

    def test_without_snow_it_has_the_wind_and_without_a_device_no_ranges(self):
        deck = {"name": "deck", "position": [4, 0, 0], "zone": {"size": [2, 2, 1]}}
        scene = self.scene(domain={"size": [8, 4], "cell": 1}, time={"duration": 0.2},
                           wind=STORM["wind"], output=STORM["output"], entities=[deck])
        failed = json.loads(self.verify(scene, "--json", status=3, **NO_DEVICE).stdout)
        self.assertEqual(({run["status"] for run in failed["runs"]}, failed["zones"]),
                         ({"failed"}, {}))
        result = json.loads(self.verify(scene, "--json").stdout)
        self.assertEqual(list(result["zones"]["deck"]), ["kind", "mean_speed", "max_speed"])
        self.assertIn("Speed (m/s)", Page(self.folder / "out/scene-verify/report.html")
                      .figure_words())

    def test_the_ranges_of_format_1_reach_a_report(self):
        """They are marked as another device's, so no state of today has to be the same."""
        stored = read(FIXTURE)
        (self.folder / "out/old").mkdir(parents=True)
        shutil.copy(FIXTURE, self.folder / "out/old")
        (self.folder / "scene.json").write_text(json.dumps(stored["scene"]))
        self.flurry("run", "scene.json", "--out", "storm")
        load = stored["zones"]["road"]["peak_load_kpa"]
        self.assertIn(["road", "zone", f"{load['least']:.3f} – {load['greatest']:.3f}"],
                      [row[:3] for row in Page(self.folder / "storm/report.html").rows])


if __name__ == "__main__":
    unittest.main()
