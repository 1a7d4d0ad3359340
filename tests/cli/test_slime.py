"""Slime mould, as a user runs it."""

import unittest

from command import ROOT, Case

SMALL = ("--set", "slime.detail=2", "--set", "slime.agents=9000", "--set", "slime.room=20000")


class Slime(Case):
    def test_a_run_repeats_on_any_number_of_threads_but_not_with_another_seed(self):
        def run(threads, seed):
            return self.summary(
                ROOT / "scenes/slime-species.json", *SMALL, "--steps", 40, "--set", f"seed={seed}",
                "--set", 'events=[{"at": 0.2, "splat": {"position": [8, 0, 4], "radius": 1, '
                '"push": [5, 0, 1], "food": 1}}]', POCL_MAX_PTHREAD_COUNT=str(threads))
        first = run(1, 0)
        self.assertEqual(first["slime"], {"agents": 9000, "species": 3})
        self.assertEqual(run(3, 0)["state_hash"], first["state_hash"])
        self.assertNotEqual(run(1, 1)["state_hash"], first["state_hash"])


if __name__ == "__main__":
    unittest.main()
