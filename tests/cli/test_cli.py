"""The flurry command, as a user runs it."""

import csv
import json
import os
import re
import shutil
import unittest

import numpy
from PIL import Image

from command import CABIN, NO_PICTURES, ROOT, Case

FIXTURE = ROOT / "tests/fixtures/scene_v1.json"


def read_ply(path):
    header, body = path.read_bytes().split(b"end_header\n", 1)
    vertices, faces = (int(n) for n in re.findall(rb"element \w+ (\d+)", header))
    points = numpy.frombuffer(body, "<f4", 6 * vertices).reshape(-1, 6)[:, :3]
    corners = numpy.frombuffer(body, "u1, 3<i4", faces, 24 * vertices)["f1"]
    return points[corners].astype(float)


class Runs(Case):
    def test_a_run_writes_its_results(self):
        done = self.flurry("run", FIXTURE, *NO_PICTURES)
        out = self.folder / "out/scene_v1"
        self.assertIn("100 %", done.stderr)
        self.assertIn("out/scene_v1", done.stdout)
        summary = json.loads((out / "summary.json").read_text())
        self.assertEqual((summary["cells"], summary["storm_seconds"]), ([16, 12, 8], 1200))
        self.assertAlmostEqual(summary["wind_seconds"], 4)
        self.assertLess(summary["max_divergence"], 5e-4)
        snow = summary["snow"]
        self.assertAlmostEqual(snow["fallen_kg"] / (4 / 3 * 48), 1, delta=0.02)
        self.assert_ledger_closes(snow, 1e-9)

        rows = list(csv.reader((out / "probes/line.csv").read_text().splitlines()))
        self.assertEqual(rows[0], "x y z u v w snow_depth".split())
        self.assertEqual([row[0] for row in rows[1:]], ["-3", "-1", "1", "3"])
        self.assertGreater(float(rows[1][3]), 2)
        self.assertAlmostEqual(float(rows[1][6]), 0.05 + 4 / 3 / 150, delta=0.006)

        a, b, c = read_ply(out / "snow.ply").transpose(1, 0, 2)
        volume = (a * numpy.cross(b, c)).sum() / 6
        self.assertAlmostEqual(volume * 150 / snow["settled_kg"], 1, delta=0.2)
        with Image.open(out / "depth.png") as picture:
            self.assertGreater(len(picture.getcolors(1 << 20)), 100)
        self.assertEqual(list(out.rglob("*.part")), [])

    def test_the_resolved_scene_and_any_number_of_threads_give_the_same_hash(self):
        cabin = (CABIN, "--steps", 40, "--set", "domain.cell=0.875")
        first = self.summary(*cabin, "--set", "wind.from=250", POCL_MAX_PTHREAD_COUNT="2")
        again = self.summary("out/cabin/scene.json", "--steps", 40, POCL_MAX_PTHREAD_COUNT="1")
        other = self.summary(*cabin)
        self.assertEqual(first["state_hash"], again["state_hash"])
        self.assertNotEqual(first["state_hash"], other["state_hash"])
        self.assertLess(first["max_divergence"], 1e-3)
        self.assertTrue((self.folder / "out/cabin-2/summary.json").exists())

    def test_a_model_with_y_up_stands_upright_and_is_dry_inside(self):
        (self.folder / "hut.obj").write_text(
            "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 1.2 0\n"
            "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n")
        hut = {"position": [4, 3, 0], "scale": 2, "mesh": {"file": "hut.obj", "up": "y"}}
        scene = self.scene(entities=[hut], snow={"depth": 0.1}, features={"avalanches": False})
        summary = self.summary(scene, "--steps", 1)
        self.assertAlmostEqual(summary["solid_volume"], 12.8, delta=0.2)
        points = read_ply(self.folder / "out/scene/snow.ply").reshape(-1, 3)
        roof = 2.4 - 1.2 * abs(points[:, :2] - [4, 3]).max(axis=1)
        above = points[:, 2] - numpy.maximum(roof, 0)
        self.assertLess(above.max(), 0.5)  # it rounds the foot of the slope, within a cell
        self.assertGreater(above.min(), -0.2)
        self.assertGreater(points[:, 2].max(), 2.15)

    def test_a_name_stays_text_and_an_outside_point_stays_empty(self):
        probe = {"name": "../%n=x", "probe": {"points": [[1, 1, 1], [99, 1, 1]]}}
        done = self.flurry("run", self.scene(entities=[probe]), "--steps=1", "--out", "o",
                           *NO_PICTURES)
        self.assertIn("../%n=x has 1 of its points outside", done.stderr)
        rows = (self.folder / "o/probes/%2E.%2F%25n%3Dx.csv").read_text().splitlines()
        self.assertEqual(rows[1:], ["1,1,1,0,0,0,0", "99,1,1,,,,"])

    def test_every_shipped_scene_is_understood_with_only_the_advice_expected(self):
        # These trade accuracy for the window's pace, and are told so.
        advice = {"cabin": ["the blockage"], "road-cut": ["fence is only"],
                  "site-road": ["fence is only"], "village": ["fence is only", "the blockage"],
                  "walk": ["step is only", "crate is only", "stack is only", "1 more",
                           "the blockage"]}
        for scene in (ROOT / "scenes").glob("*.json"):
            done = self.flurry("check", scene, "--json")
            warnings = [line for line in done.stderr.splitlines() if "warning" in line]
            self.assertEqual(len(warnings), len(advice.get(scene.stem, [])), done.stderr)
            for warning, cause in zip(warnings, advice.get(scene.stem, [])):
                self.assertIn(cause, warning)
            self.assertGreater(json.loads(done.stdout)["memory_bytes"], 0)

    def test_a_solid_of_the_wrong_scale_or_place_gets_a_warning(self):
        for change, warning in (("scale=1000", "past the domain"), ("scale=0.01", "only 0.1"),
                                ("position=[90,0,0]", "outside the domain")):
            done = self.flurry("check", CABIN, "--set", "entities.cabin." + change)
            self.assertRegex(done.stderr, "warning: cabin .*" + warning)

    def test_check_gives_world_positions(self):
        report = json.loads(self.flurry("check", FIXTURE, "--json").stdout)
        self.assertEqual(report["entities"][0]["position"], [-1, 1, 2])
        self.assertEqual(report["entities"][3]["size"], [2, 1, 1])

    def test_bench_accounts_for_each_kernel(self):
        # A driver need not know the types of a kernel that the `reuse` layer loads as a binary.
        report = json.loads(self.flurry("bench", "--steps", 3, "--json", OPENCL_LAYERS="").stdout)
        self.assertEqual(report["cells"], [128, 64, 64])
        self.assertAlmostEqual(report["ns_per_crossing"] * report["courant"],
                               report["ns_per_cell_step"])
        kernels = {kernel["name"]: kernel for kernel in report["kernels"]}
        self.assertEqual(kernels["advect_stage"]["launches_per_step"], 2)
        self.assertGreater(kernels["advect_stage"]["bandwidth_share"], 0)

    def test_bench_keeps_its_columns_beside_a_long_name(self):
        printed = self.flurry("bench", "--steps", 1, OPENCL_LAYERS="").stdout
        heading, *rows = printed[printed.index("\nkernel ") + 1:].splitlines()
        self.assertEqual({row.index("%") + 1 for row in rows},
                         {heading.index("of time") + len("of time")})


class Refusals(Case):
    def refused(self, status, message, *words, **environment):
        done = self.flurry(*words, status=status, **environment)
        self.assertRegex(done.stderr, message)
        self.assertEqual(done.stdout, "")
        self.assertFalse((self.folder / "out").exists())
        return done.stderr

    def test_bad_input(self):
        (self.folder / "torn.json").write_text('{\n "domain": {,\n}')
        self.refused(2, r"torn\.json:2:13: ", "run", "torn.json")
        self.refused(2, "absent.json: cannot be read", "check", "absent.json")
        self.refused(2, 'wind.sped: .*"speed"', "run", self.scene(wind={"sped": 1}))
        self.refused(2, "from 0 to 100", "run", CABIN, "--set", "wind.speed=900")
        self.refused(2, "time.duration: .*--steps", "run", self.scene())
        self.refused(2, "entities.cabin: .*gone.obj", "run", CABIN, "--set",
                     "entities.cabin.mesh.file=gone.obj")
        self.refused(2, "a mask needs a 2D domain", "check",
                     self.scene(entities=[{"mask": {"file": "a.png"}}]))
        self.refused(2, "cabin.obj: cannot be read as a PNG", "check", ROOT / "scenes/plume.json",
                     "--set", "entities.crystal.mask.file=models/cabin.obj")

    def test_a_wall_across_the_whole_wind(self):
        wall = {"position": [5, 3, 0], "box": {"size": [0.1, 99, 99]}}
        self.refused(2, "no way through", "run", self.scene(entities=[wall], wind={"speed": 1}),
                     "--steps", 1, "--set", 'domain.boundaries={"y_min":"wall","y_max":"wall"}')

    def test_a_bad_command_line(self):
        self.refused(2, 'nearest is "run"', "rnu", CABIN)
        self.refused(2, "nearest known one is --steps", "run", CABIN, "--step", 1)
        self.refused(2, "whole number", "run", CABIN, "--steps", "-1")
        self.refused(2, "--out takes DIR", "run", CABIN, "--out")
        self.refused(2, "check does not take --out", "check", CABIN, "--out", "x")
        self.refused(2, "needs a scene", "run")

    def test_a_grid_too_large_gets_a_cell_that_fits(self):
        for cell in (0.01, 1e-6):
            message = self.refused(3, r"need [\d.e+]+ [GTPE]iB of memory", "run", CABIN, "--set",
                                   f"domain.cell={cell}")
            fitting = re.search(r"domain.cell of ([\d.]+) m would fit", message).group(1)
            self.flurry("check", CABIN, "--set", f"domain.cell={fitting}")

    def test_a_folder_that_cannot_be_written(self):
        (self.folder / "file").write_text("kept")
        self.refused(1, "file/results", "run", self.scene(), "--steps", 1, "--out", "file/results")
        self.assertEqual((self.folder / "file").read_text(), "kept")

    def test_no_device(self):
        nothing = {"OCL_ICD_VENDORS": str(self.folder)}
        self.refused(3, "install.*pocl-opencl-icd", "run", CABIN, **nothing)
        self.refused(3, "install.*pocl-opencl-icd", "devices", **nothing)
        self.assertIn("no OpenCL device", self.flurry("check", CABIN, **nothing).stderr)
        self.refused(3, 'no device matches "abacus"', "run", CABIN, "--device", "abacus")

    def test_broken_platforms_are_survived(self):
        shutil.copytree("/etc/OpenCL/vendors", self.folder / "vendors")
        (self.folder / "vendors/broken.icd").write_text(os.environ["BROKEN_DRIVER"] + "\n")
        (self.folder / "vendors/absent.icd").write_text("libabsent.so\n")
        vendors = {"OCL_ICD_VENDORS": str(self.folder / "vendors")}
        listed = self.flurry("devices", **vendors)
        self.assertRegex(listed.stdout, r"Hollow GPU.*\n +discrete GPU")
        self.assertIn("Mute platform", listed.stderr)
        self.refused(3, "Hollow GPU failed", "run", CABIN, "--device", "hollow", **vendors)
        self.assertNotEqual(self.summary(self.scene(), "--steps", 1, **vendors)["device"],
                            "Hollow GPU")


if __name__ == "__main__":
    unittest.main()
