"""Runs that are stopped, killed or short of disk, and the folders that they leave."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
import unittest

import numpy

import checkpoints
from command import FLURRY, NO_PICTURES, ROOT, Case

sys.path.append(str(ROOT / "tools/lib"))
from validation.folders import contents, differences  # noqa: E402

OLD = ROOT / "tests/fixtures/checkpoint_v1"
SCENE = {"domain": {"size": [8, 4], "cell": 0.25}, "time": {"duration": 2, "average_from": 1},
         "wind": {"speed": 4, "turbulence": "none"},
         "entities": [{"name": "block", "position": [2, 0, 0], "box": {"size": [1, 1, 1]}},
                      {"name": "wake", "probe": {"points": [[4, 0, 1]], "history": True}}],
         "output": {"every": 0.5, "fields": True, "pictures": False, "checkpoint_every": 0.01}}


class Resuming(Case):
    def start(self, *words, **options):
        return subprocess.Popen([FLURRY, "run", *map(str, words)], cwd=self.folder,
                                text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                **options)

    def stop(self, run, pattern, number):
        """As soon as such a file appears in the folder b. Returns the run's messages."""
        while not any((self.folder / "b").glob(pattern)):
            self.assertIsNone(run.poll())
            time.sleep(0.0002)
        run.send_signal(number)
        messages = run.communicate()[1]
        self.assertEqual(run.returncode, -number)
        return messages

    def test_signals_lose_nothing(self):
        scene = self.scene(**SCENE)
        self.flurry("run", scene, "--out", "a", "--set", "output.checkpoints=false")
        self.assertFalse(list(self.folder.glob("a/checkpoint*")))
        self.assertIn("no checkpoint to go on from",
                      self.flurry("run", scene, "--out", "a", "--resume", status=2).stderr)
        self.assertIn("left no checkpoint", self.flurry("check", "a", status=2).stderr)

        words = (scene, "--out", "b", "--resume")
        self.stop(self.start(*words), "fields/00001.vti", signal.SIGKILL)
        self.assertIn("stopped at",
                      self.stop(self.start(*words), "fields/00002.vti", signal.SIGTERM))
        self.assertFalse((self.folder / "b/summary.json").exists())
        self.stop(self.start(*words), "checkpoint.flurry.*.part", signal.SIGKILL)
        self.assertIn("resumed at", self.flurry("run", "b", "--resume").stderr)
        self.assertEqual(differences(self.folder / "a", self.folder / "b"), ["scene.json"])

    def test_a_folder_is_replaced_only_by_force_and_never_in_part(self):
        scene = self.scene(**SCENE)
        out = self.folder / "out/scene"
        self.flurry("run", scene, "--steps", 30)
        (out / "notes.txt").write_text("mine")
        before = contents(out)
        self.assertIn("--force", self.flurry("run", scene, "--out", out, status=2).stderr)

        full = self.start(scene, "--resume", "--set", "output.checkpoint_every=null",
                          "--set", "output.every=null", "--set", "time.duration=1e4")
        news = (line for line in full.stderr if not line.endswith(" ...\n"))  # of a slow compiler
        self.assertIn("resumed at", next(news))
        self.assertIn("another run", self.flurry("run", scene, "--resume", status=2).stderr)
        history = out / "probes/wake.history.csv"
        while history.with_suffix(".csv.part").stat().st_size <= history.stat().st_size:
            time.sleep(0.01)  # until it has compiled its kernels, which writes files too
        resource.prlimit(full.pid, resource.RLIMIT_FSIZE, (1000, 1000))
        self.assertIn("cannot be written: File too large", full.communicate()[1])
        self.assertEqual((full.returncode, contents(out)), (1, before))

        out.chmod(0o555)
        as_user = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
        done = subprocess.run(
            [*as_user, FLURRY, "run", scene, "--out", out, "--force"],
            capture_output=True, text=True)
        out.chmod(0o755)
        self.assertEqual((done.returncode, contents(out)), (1, before), done.stderr)

        self.flurry("run", self.scene(**{**SCENE, "entities": [], "output": {"pictures": False}}),
                    "--out", out, "--steps", 1, "--force")
        self.assertEqual(set(contents(out)),
                         {"notes.txt", "report.html", "scene.json", "summary.json", "wind.png",
                          "wind.tif"})
        self.assertEqual([path.name for path in out.glob("checkpoint.p*")],
                         ["checkpoint.previous.flurry"])
        self.flurry("run", scene, "--out", out, "--steps", 0, "--force",
                    "--set", "output.checkpoints=false")
        self.assertFalse(list(out.glob("checkpoint*")))


class Version1(Case):
    """The fixture is a snowy section, stopped after 30 steps and, before that, after 20."""

    def setUp(self):
        super().setUp()
        self.old = shutil.copytree(OLD, self.folder / "old")
        self.newest = self.old / "checkpoint.flurry"

    def resume(self, *words, status=0):
        return self.flurry("run", self.old, "--resume", *NO_PICTURES, *words, status=status).stderr

    def test_it_goes_on_for_longer_in_another_wind(self):
        records = checkpoints.read(self.newest)
        del records["wind.level.1.x"], records["snow.surfaces.loose"]
        checkpoints.write(self.newest, {**records, "of.a.later.release": numpy.ones(3)})
        messages = self.resume("--set", "time.duration=150", "--set", "wind.speed=9")
        self.assertIn("after step 30", messages)
        self.assertIn("wind.speed was 8, and from", messages)
        self.assertIn("zones.csv has been removed", messages)
        summary = json.loads((self.old / "summary.json").read_text())
        snow = summary["snow"]
        self.assertEqual((summary["storm_seconds"], summary["wind"]["max_speed"]), (150, 9))
        self.assertEqual(list(summary["zones"]), ["hut", "shed"])
        self.assertAlmostEqual(snow["painted_kg"], 32.8110367)
        self.assert_ledger_closes(snow, 5e-8)

    def test_damage_is_named_and_the_previous_one_is_used(self):
        whole = self.newest.read_bytes()
        previous = self.old / "checkpoint.previous.flurry"
        kept = previous.read_bytes()
        self.newest.write_bytes(whole[:len(whole) // 2])
        messages = self.resume("--steps", 21)
        self.assertIn("checkpoint.flurry: the checkpoint is damaged", messages)
        self.assertIn("after step 20", messages)
        self.assertEqual(previous.read_bytes(), kept)

        previous.write_bytes(b"")
        for place in (0, 8, 12, len(whole) // 2, len(whole) - 1):
            self.newest.write_bytes(whole[:place] + bytes([whole[place] ^ 2]) + whole[place + 1:])
            self.assertRegex(self.resume(status=2), r"checkpoint\.flurry: .*damaged.*; and .*empty")

    def test_a_newer_format_and_sizes_past_the_limits_are_refused(self):
        (self.old / "checkpoint.previous.flurry").unlink()
        records = checkpoints.read(self.newest)
        checkpoints.write(self.newest, records, version=2)
        self.assertIn("needs a newer Flurry", self.resume(status=2))
        checkpoints.write(self.newest, {str(name): numpy.ones(0) for name in range(65537)})
        self.assertIn("too many records", self.resume(status=2))
        checkpoints.write(self.newest, {**records, "walls": numpy.array([1 << 40], "<u8")})
        self.assertIn('no run could have written its "walls"', self.resume(status=2))

    def test_another_grid_or_geometry_is_refused_with_the_difference(self):
        self.assertIn("domain.cell was 0.5 and is now 0.25; entities.hut.box.size was [2, 2, 2] "
                      "and is now [3, 2, 2]",
                      self.resume("--set", "domain.cell=0.25", "--set",
                                  "entities.hut.box.size=[3,2,2]", status=2))
        self.assertEqual(len(list(self.old.iterdir())), 2)

    def test_a_model_may_move_but_not_change(self):
        wedge = shutil.copy(ROOT / "tests/fixtures/wedge.obj", self.folder)
        scene = self.scene(**{**SCENE, "entities": [{"name": "wedge", "position": [2, -0.5, 0],
                                                     "mesh": {"file": "wedge.obj"}}]})
        self.flurry("run", scene, "--steps", 1)
        moved = self.folder / "moved.obj"
        shutil.move(wedge, moved)
        words = ("run", scene, "--resume", "--steps", 2,
                 "--set", f"entities.wedge.mesh.file={moved}")
        self.flurry(*words)
        moved.write_text(moved.read_text().replace("v 0 ", "v -1 "))
        self.assertRegex(self.flurry(*words, status=2).stderr,
                         r"other geometry: the solids differ on \d+ faces of the grid, first near")


if __name__ == "__main__":
    unittest.main()
