"""Events and recording in the window, driven as a user would."""

import json
import os
import subprocess
import unittest

from desktop import LEFT, RIGHT, SIZE, STRIP, Viewer, WindowTest

SCENE = {
    **STRIP,
    "time": {"acceleration": 1},
    "output": {"pictures": False},
    "events": [
        {"on": "key:c", "delay": "3s", "toggle": "avalanches", "set": {"wind.speed": 2}},
        {"on": "feature_off:avalanches",
         "spawn": {"name": "shed", "position": [20, 0, 0], "box": {"size": [2, 2, 2]}}},
    ],
}


class Replay(WindowTest):
    def test_a_replay_of_mouse_and_keys_ends_in_the_recorded_state(self):
        viewer = Viewer(self.desktop, SCENE, SIZE, options=["--record", "play.json"])
        self.addCleanup(viewer.close)
        viewer.wait_until_playing()
        viewer.drag([LEFT], (120, 240), (520, 300))
        viewer.press("F1", "velocity_arrows: on")
        viewer.drag([RIGHT], (200, 300), (300, 320))
        viewer.press("c", "spawned: shed")
        self.assertNotIn("saved:", viewer.log())
        viewer.process.terminate()
        self.assertEqual(viewer.exit_status(), 0)

        recording = json.loads(viewer.path("play.json").read_text())
        splats = [cue["splat"] for cue in recording["commands"] if cue["command"] == "splat"]
        self.assertTrue(any("push" in splat for splat in splats))
        done = subprocess.run(
            [os.environ["FLURRY"], "run", "scene.json", "--replay", "play.json", "--json"],
            cwd=viewer.folder.name, capture_output=True, text=True, check=True)
        summary = json.loads(done.stdout)
        self.assertEqual(summary["steps"], recording["steps"])
        self.assertEqual(summary["state_hash"], recording["state_hash"])
        self.assertGreater(summary["snow"]["painted_kg"], 0)
        self.assertIn("shed", summary["zones"])
        self.assertNotIn("warning", done.stderr)


if __name__ == "__main__":
    unittest.main()
