"""One world on several ranks, under mpirun."""

import json
import os
import subprocess
import unittest

import numpy
from osgeo import gdal

from command import FLURRY, HAS_MPI, MPIRUN, NO_PICTURES, ROOT, Case

RUN = ("run", "scene.json", *NO_PICTURES)

# Three blocks meet at x = 4 and 8.5, and two at 6.5.
YARD = {
    "domain": {"size": [13, 6, 4], "cell": 0.5}, "time": {"duration": "1h", "acceleration": 300},
    "wind": {"speed": 10, "from": 260}, "snow": {"fall": 20, "depth": 0.1},
    "output": {"fields": True},
    "entities": [
        {"name": "hut", "position": [4.4, 3, 0], "box": {"size": [2, 2, 1.5]}},
        {"name": "heap", "position": [8.3, 1.5, 0], "emitter": {"radius": 0.5, "snow": 2}},
        {"name": "line", "position": [0.25, 3, 2],
         "probe": {"to": [12.5, 0, 0], "count": 26, "history": True}}]}


@unittest.skipUnless(HAS_MPI, "this build has no MPI")
class Ranks(Case):
    def launch(self, *words, status=0):
        done = subprocess.run(
            [*MPIRUN, *map(str, words)], cwd=self.folder, capture_output=True, text=True,
            timeout=500, env={**os.environ, "POCL_MAX_PTHREAD_COUNT": "1"})
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def run_on(self, ranks, out, steps, *words):
        words = (*RUN, "--json", "--out", out, "--steps", steps, *words)
        done = self.launch("-np", ranks, FLURRY, *words) if ranks > 1 else self.flurry(*words)
        return json.loads(done.stdout)

    def probe(self, run, name="line.csv"):
        return numpy.loadtxt(self.folder / run / "probes" / name, delimiter=",", skiprows=1)

    def assert_alike(self, a, b):
        first, second = self.folder / a, self.folder / b
        for name in ("line.csv", "line.history.csv"):
            numpy.testing.assert_allclose(self.probe(a, name), self.probe(b, name), atol=0.02)
        for name, tolerance in (("depth.tif", 0.002), ("peak_load.tif", 0.004)):
            numpy.testing.assert_allclose(*(gdal.Open(str(run / name)).ReadAsArray()
                                            for run in (first, second)), atol=tolerance)
        volumes = [numpy.frombuffer((run / "fields.vti").read_bytes().split(b"\n_", 1)[1][8:],
                                    "<f4", 3 * 26 * 12 * 8) for run in (first, second)]
        numpy.testing.assert_allclose(*volumes, atol=0.05)
        snow = json.loads((second / "summary.json").read_text())["snow"]
        self.assert_ledger_closes(snow, 1e-8)

    def refusal(self, *words, status=2):
        said = self.launch(*words, status=status).stderr
        self.assertEqual(said.count("flurry: "), 1, said)
        return said

    def test_the_results_are_those_of_one_rank_and_resume_on_any_number(self):
        self.scene(**YARD)
        alone = self.run_on(1, "one", 20)
        shared = self.run_on(3, "three", 20)
        self.assertEqual((alone["ranks"], shared["ranks"]), (1, 3))
        self.assertEqual(alone["pressure_cycles"], shared["pressure_cycles"])
        self.assert_alike("one", "three")

        self.run_on(3, "again", 11)
        resumed = self.run_on(3, "again", 20, "--resume")
        self.assertEqual(resumed["state_hash"], shared["state_hash"])

        self.run_on(2, "mixed", 11)
        self.run_on(1, "mixed", 20, "--resume")
        self.assert_alike("one", "mixed")

    @unittest.skipUnless("FLURRY_DEEP_TESTS" in os.environ, "it is long")
    def test_snow_crosses_nested_grids_as_on_one_rank_and_resumes(self):
        self.scene(
            domain={"size": [48, 40, 20], "budget": 8000, "levels": 2},
            time={"duration": "9h", "acceleration": 300}, wind={"speed": 12, "from": 250},
            snow={"fall": 5, "depth": 0.2, "fall_speed": 0.3},
            entities=[{"position": [22, 20, 0], "rotation": [0, 0, 25],
                       "box": {"size": [4, 3, 2]}}])
        alone, shared = self.run_on(1, "one", 60), self.run_on(2, "two", 60)
        self.assert_ledger_closes(shared["snow"], 1e-8)
        for entry in ("initial_kg", "fallen_kg", "settled_kg", "airborne_kg", "left_kg"):
            self.assertAlmostEqual(shared["snow"][entry] / alone["snow"][entry], 1, 2)
        self.run_on(2, "again", 51)
        self.assertEqual(self.run_on(2, "again", 60, "--resume")["state_hash"],
                         shared["state_hash"])

    def test_a_grid_that_is_swept_in_parts_has_the_wind_of_one_rank(self):
        """Its second level is split too. The gallery's air comes in at one end of the domain."""
        self.scene(
            domain={"size": [25, 61, 23], "cell": 1}, time={"duration": 99},
            wind={"speed": 1, "from": 200, "turbulence": "none", "tolerance": 1e-5},
            entities=[
                {"position": [9, 30, 4], "box": {"size": [7, 50, 1]}},
                {"position": [6, 30, 0], "box": {"size": [1, 50, 4.5]}},
                {"position": [12, 30, 0], "box": {"size": [1, 50, 4.5]}},
                {"position": [9, 54, 0], "box": {"size": [7, 1, 4.5]}},
                {"name": "line", "position": [9, 0, 2], "probe": {"to": [9, 61, 5], "count": 99}}])
        alone, shared = self.run_on(1, "one", 3), self.run_on(2, "two", 3)
        self.assertAlmostEqual(alone["solid_volume"], shared["solid_volume"])
        self.assertEqual(alone["pressure_cycles"], shared["pressure_cycles"])
        numpy.testing.assert_allclose(self.probe("one"), self.probe("two"), atol=1e-5)

    def test_what_cannot_be_shared_is_refused_once(self):
        self.scene(time={"duration": 1})
        self.assertIn("16 cells along x are too few for 3 ranks",
                      self.refusal("-np", 3, FLURRY, *RUN))
        slime = ("run", ROOT / "scenes/slime.json", "--steps", 1, *NO_PICTURES)
        self.assertIn("slime: this model works on one rank", self.refusal("-np", 2, FLURRY, *slime))
        self.assertIn("`view` works on one rank",
                      self.refusal("-np", 2, FLURRY, "view", "scene.json"))

    def test_a_failure_on_one_rank_ends_all(self):
        self.scene(time={"duration": 1})
        run = ("-np", 1, FLURRY, *RUN)
        self.assertIn("flurry: rank 1: ",
                      self.refusal(*run, ":", *run, "--device", "abacus", status=3))
        self.assertIn("is another scene", self.refusal(*run, ":", *run, "--set", "seed=9"))
        self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
