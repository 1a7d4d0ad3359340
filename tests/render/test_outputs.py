"""What `flurry run` draws, and what it does when it cannot."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy
from PIL import Image

# Green dye that gathers through the run.
SCENE = {
    "domain": {"size": [16, 9], "cell": 0.25},
    "time": {"duration": 1, "step": 0.1},
    "entities": [{"position": [8, 0, 7], "emitter": {"radius": 1, "dye": [0, 1, 0]}}],
}
TERRAIN = pathlib.Path(__file__).resolve().parents[2] / "scenes/terrain/site.tif"
VIDEO = ("--set", "output.video=true")


class Outputs(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.out = self.folder / "-an: $odd name"
        (self.folder / "scene.json").write_text(json.dumps(SCENE))

    def flurry(self, *words, status=0, **environment):
        command = [os.environ["FLURRY"], "run", "scene.json", "--out", self.out.name, "--force",
                   *words]
        done = subprocess.run(command, cwd=self.folder, env={**os.environ, **environment},
                              capture_output=True, text=True, timeout=100)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def written(self):
        return {path.name for path in self.out.glob("*")}

    def test_a_snowy_terrain_shows_no_bare_edge(self):
        scene = {"domain": {"cell": 10}, "snow": {"depth": 0.3},
                 "entities": [{"terrain": {"file": str(TERRAIN)}}]}
        (self.folder / "scene.json").write_text(json.dumps(scene))
        self.flurry("--steps", "0")
        red = numpy.asarray(Image.open(self.out / "view.png"))[..., 0]
        self.assertGreater(red.min(), 130)

    def test_a_video_lasts_ten_seconds_and_follows_the_run(self):
        self.flurry(*VIDEO)
        video = str(self.out / "video.mp4")
        probe = subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", "-show_streams",
                                         video])
        stream = json.loads(probe)["streams"][0]
        self.assertEqual((stream["width"], stream["height"]), (1280, 720))
        self.assertAlmostEqual(float(stream["duration"]), 10, delta=0.05)
        greens = subprocess.check_output(
            ["ffmpeg", "-v", "error", "-i", video, "-vf", "scale=1:2:flags=area", "-pix_fmt",
             "rgb24", "-f", "rawvideo", "-"])[1::3]
        upper, lower = greens[0::2], greens[1::2]
        self.assertEqual(len(upper), 300)
        self.assertTrue(upper[0] < upper[150] < upper[299])
        self.assertLess(lower[299], upper[299])

        times = {path.name: path.stat().st_mtime_ns for path in self.out.iterdir()}
        self.assertEqual(times["summary.json"], max(times.values()))
        self.assertIn("view.png", times)

    def test_a_missing_ffmpeg_stops_the_run_before_it_starts(self):
        self.assertIn("install ffmpeg", self.flurry(*VIDEO, status=3, PATH=str(self.folder)))
        self.assertFalse(self.out.exists())

    def test_an_encoder_that_fails_leaves_no_video(self):
        encoder = self.folder / "ffmpeg"
        encoder.write_text('#!/bin/sh\n[ "$1" = -version ] && exit 0\n'
                           'for last; do :; done\necho half > "./${last#file:}"\nexit 1\n')
        encoder.chmod(0o755)
        path = f"{self.folder}:{os.environ['PATH']}"
        self.assertIn("video.mp4: cannot be written", self.flurry(*VIDEO, status=1, PATH=path))
        self.assertEqual(self.written(), set())

    def test_the_scale_of_an_overlay_is_given(self):
        log = self.flurry("--set", "features.speed=true", "--set", "wind.speed=7")
        self.assertIn("Wind speed, from 0 to 10 m/s", log)
        picture = numpy.asarray(Image.open(self.out / "view.png"), dtype=int)
        bar = picture[47, 1014:1254].sum(axis=1)
        self.assertTrue((numpy.diff(bar[::24]) > 0).all() and bar[-1] > bar[0] + 300)
        self.assertGreater((picture[22:40, 1014:1100].min(axis=2) > 180).sum(), 50)  # its title

    def test_a_2d_world_fills_its_picture(self):
        self.flurry("--set", "domain.size=[24,9]", "--set", "features.speed=true",
                    "--set", "wind.speed=7", "--set", "wind.profile=uniform", "--steps", "0")
        picture = numpy.asarray(Image.open(self.out / "view.png"))
        self.assertEqual(picture.shape, (480, 1280, 3))
        self.assertGreater(picture[[0, -1]][:, [0, -1], 0].min(), 150)

    def test_a_stretch_and_the_scale_of_the_bed_are_given(self):
        log = self.flurry("--set", "domain.size=[48,9]", "--set", "snow.depth=0.2",
                          "--set", "features.surface_friction=true")
        self.assertIn("heights: stretched 2 times", log)
        self.assertIn("Friction, from 0.25 to 4", log)

    def test_pictures_can_be_switched_off(self):
        self.flurry("--set", "output.pictures=false")
        self.assertEqual(self.written() & {"summary.json", "view.png"}, {"summary.json"})

    def test_without_a_driver_only_a_video_is_an_error(self):
        no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": "no-such-driver.json"}
        self.assertIn("install", self.flurry(*VIDEO, status=3, **no_driver))
        self.assertIn("warning: no view.png", self.flurry(**no_driver))
        self.assertIn("summary.json", self.written())

    def test_interop_chooses_the_path_and_says_why(self):
        layer = {"OPENCL_LAYERS": os.environ["SHARING_LAYER"]}
        self.assertIn("display: buffers shared", self.flurry(**layer))
        self.assertIn("because sharing is switched off", self.flurry("--interop=off", **layer))
        self.assertIn("lacks cl_khr_gl_sharing",
                      self.flurry("--interop", "on", status=3, SHARING_FAULT="extension", **layer))
        self.assertIn("auto, on or off", self.flurry("--interop", "yes", status=2))


if __name__ == "__main__":
    unittest.main()
