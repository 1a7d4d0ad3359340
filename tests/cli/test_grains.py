"""Sand and water, as a user runs them."""

import json
import shutil
import unittest

from command import CABIN, ROOT, Case

SCENES = ROOT / "scenes"


class Grains(Case):
    def test_the_dunes_repeat_on_any_number_of_threads_and_across_a_checkpoint(self):
        scene = SCENES / "dunes.json"
        whole = self.summary(scene, "--steps", 20, POCL_MAX_PTHREAD_COUNT="3")
        self.summary(scene, "--steps", 9, "--out", "cut")
        resumed = self.summary(scene, "--steps", 20, "--out", "cut", "--resume",
                               POCL_MAX_PTHREAD_COUNT="1")
        self.assertEqual(resumed["state_hash"], whole["state_hash"])
        self.assertGreater(whole["grains"]["sand"], 1000)

    def test_the_hourglasses_lose_nothing_by_their_open_floor(self):
        first, last = (
            self.summary(SCENES / "hourglass.json", "--steps", steps,
                         "--set", "domain.boundaries.z_min=open")["grains"] for steps in (1, 900))
        self.assertEqual(first, last)

    def test_checkpoints_of_version_1_go_on(self):
        for model, counts in (("grains", {"sand": 36, "water": 54, "wall": 9}),
                              ("slime", {"agents": 50, "species": 2})):
            old = shutil.copytree(ROOT / f"tests/fixtures/{model}_v1", self.folder / model)
            summary = self.summary(old, "--resume", "--steps", 9)
            self.assertEqual((summary["steps"], summary[model]), (9, counts))

    def test_what_cannot_run_is_refused(self):
        sandbox = SCENES / "sandbox.json"
        for status, cause, *words in (
                (2, "grains: this model needs a 2D domain", CABIN, "--set", "grains={}"),
                (2, "cannot share a world", sandbox, "--set", "slime={}"),
                (3, "lower grains.detail", sandbox, "--set", "domain.size=[4000,9]")):
            self.assertIn(cause, self.flurry("run", *words, status=status).stderr)

    def test_a_fill_or_a_food_without_its_model_gets_a_warning(self):
        said = self.flurry("check", self.scene(time={"duration": 1}, entities=[
            {"name": "heap", "fill": {"material": "sand", "size": [1, 1]}},
            {"name": "oats", "emitter": {"radius": 1, "food": 1}}]))
        self.assertIn("heap is meant for grains", said.stdout + said.stderr)
        self.assertIn("oats is meant for slime", said.stdout + said.stderr)

    def test_the_benchmark_times_the_plain_loop_too(self):
        plane = json.loads(self.flurry("bench", SCENES / "bench/grains.json", "--steps", 2,
                                       "--json").stdout)["plane"]
        self.assertEqual(plane["cells"], [1024, 1024])
        self.assertAlmostEqual(plane["speed_up"] * plane["tick_seconds"],
                               plane["reference_tick_seconds"])
        self.assertGreater(plane["reference_tick_seconds"], 0)


if __name__ == "__main__":
    unittest.main()
