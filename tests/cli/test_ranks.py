"""One world on several ranks, under mpirun."""

import json
import os
import subprocess
import unittest
from pathlib import Path

import numpy
from osgeo import gdal

from test_cli import NO_PICTURES, ROOT, Case

FLURRY = os.environ["FLURRY"]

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


@unittest.skipUnless(Path(FLURRY).with_name("flurry_mpi.so").exists(), "this build has no MPI")
class Ranks(Case):
    def launch(self, *words, status=0):
        done = subprocess.run(
            ["mpirun", "--allow-run-as-root", "--oversubscribe", *map(str, words)], cwd=self.folder,
            capture_output=True, text=True, timeout=500, env={**os.environ,
                                                              "POCL_MAX_PTHREAD_COUNT": "1"})
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def run_on(self, ranks, out, steps, *words):
        words = ("run", "scene.json", "--json", "--out", out, "--steps", steps, *NO_PICTURES, *words)
        done = self.launch("-np", ranks, FLURRY, *words) if ranks > 1 else self.flurry(*words)
        return json.loads(done.stdout)

    def assert_alike(self, a, b):
        first, second = self.folder / a, self.folder / b
        for name in ("line.csv", "line.history.csv"):
            numpy.testing.assert_allclose(*(numpy.loadtxt(
                run / "probes" / name, delimiter=",", skiprows=1) for run in (first, second)),
                atol=0.02)
        numpy.testing.assert_allclose(*(gdal.Open(str(run / "depth.tif")).ReadAsArray()
                                        for run in (first, second)), atol=0.002)
        self.assertEqual(*((run / "fields.vti").stat().st_size for run in (first, second)))
        snow = json.loads((second / "summary.json").read_text())["snow"]
        self.assertAlmostEqual(
            sum(snow[key + "_kg"] for key in ("initial", "fallen", "blown_in", "painted")),
            sum(snow[key + "_kg"] for key in ("settled", "airborne", "left")), delta=1e-8)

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
        self.assertEqual(self.run_on(3, "again", 20, "--resume")["state_hash"], shared["state_hash"])

        self.run_on(2, "mixed", 11)
        self.run_on(1, "mixed", 20, "--resume")
        self.assert_alike("one", "mixed")

    def test_what_cannot_be_shared_is_refused_once(self):
        self.scene(time={"duration": 1})
        self.assertIn("16 cells along x are too few for 3 ranks",
                      self.refusal("-np", 3, FLURRY, "run", "scene.json", *NO_PICTURES))
        self.assertIn("slime: this model works on one rank",
                      self.refusal("-np", 2, FLURRY, "run", ROOT / "scenes/slime.json", "--steps", 1,
                                   *NO_PICTURES))
        self.assertIn("`view` works on one rank",
                      self.refusal("-np", 2, FLURRY, "view", "scene.json"))

    def test_a_failure_on_one_rank_ends_all(self):
        self.scene(time={"duration": 1})
        run = ("-np", 1, FLURRY, "run", "scene.json", *NO_PICTURES)
        self.assertIn("flurry: rank 1: ", self.refusal(*run, ":", *run, "--device", "abacus", status=3))
        self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
