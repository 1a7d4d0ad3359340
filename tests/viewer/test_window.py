"""Opening and closing the window, its keys, and editing the scene under it."""

import re
import unittest

import numpy
from PIL import Image

from desktop import CLEAR_ROWS, MIDDLE, SIZE, STRIP, YARD, WindowTest, changed

WINDY_YARD = {**YARD, "wind": {"speed": 5}}
SNOWY_YARD = {**WINDY_YARD, "snow": {"fall": 3}}

ACCENT = (124, 199, 255)


def alarm(pixels):
    """The colour in which errors are written."""
    return (numpy.abs(pixels.T - (255, 154, 140)).max(axis=2) < 25).sum() > 50


def accent_beside_the_clocks(pixels):
    """Whether anything right of the time modifier and its remarks is written in its colour."""
    return (numpy.abs(pixels[:, :45, 200:].T - ACCENT).max(axis=2) < 25).sum() > 30


def clock(viewer):
    return viewer.title().split(" - ")[1]


class Keys(WindowTest):
    def test_f1_shows_and_hides_arrows_with_a_legend_and_escape_closes(self):
        viewer = self.play(WINDY_YARD)
        self.assertRegex(viewer.title(), r"^Yard - \d.* - \d+ fps")
        plain = viewer.pixels()
        viewer.press("F1", "velocity_arrows: on\n")
        viewer.wait_for("arrows", lambda: changed(plain, viewer.pixels())[CLEAR_ROWS].sum() > 300)
        viewer.wait_for("a legend",
                        lambda: changed(plain, viewer.pixels())[410:465, 15:200].mean() > 0.7)
        viewer.press("F1", "velocity_arrows: off\n")
        viewer.wait_for("no arrows", lambda: not changed(plain, viewer.pixels())[CLEAR_ROWS].any())
        viewer.do("key", "Escape")
        self.assertEqual(viewer.exit_status(), 0)
        self.assertRegex(viewer.log(), "(?m)^display: .+")
        self.assertRegex(viewer.log(), r"\d+ frames and \d+ steps .* 99th percentile [\d.]+ ms\n$")

    def test_letter_keys_follow_the_layout_and_win_over_the_window_s_own(self):
        self.desktop.run("setxkbmap", "fr")
        self.addCleanup(self.desktop.run, "setxkbmap", "us")
        viewer = self.play({**STRIP, "features": {"wireframe": {"key": "a"},
                                                  "snowfall": {"key": "ctrl+a"},
                                                  "flakes": {"key": "r"}}})
        viewer.do("key", "r", "a")
        viewer.press("ctrl+a", "snowfall: off")
        self.assertEqual(re.findall("(?m)^(flakes|wireframe|snowfall|reset)", viewer.log()),
                         ["flakes", "wireframe", "snowfall"])

    def test_pause_step_reset_and_the_time_modifier(self):
        # Copied flakes and the snow's surface would arrive some unknown time after their step.
        viewer = self.play({**SNOWY_YARD, "features": {"snow_cover": False}}, self.sharing())
        viewer.press("space", "pause: on")
        viewer.press("n", "step:")
        viewer.settle()
        before = viewer.picture()
        viewer.settle()
        self.assertFalse(changed(before, viewer.picture()).any())
        viewer.press("n", "step:")
        first, second = map(int, re.findall(r"step: (\d+)", viewer.log()))
        self.assertEqual(second, first + 1)
        viewer.wait_for("the flakes move", lambda: changed(before, viewer.picture()).any())

        viewer.press("equal", "time: x2\n")
        viewer.press("KP_Add", "time: x4\n")
        viewer.press("minus", "time: x2\n")
        viewer.press("F5", "wireframe: on")
        viewer.press("r", "reset")
        viewer.wait_for("the clock at zero", lambda: clock(viewer) == "0 s")
        viewer.press("F5", "wireframe: off")
        viewer.press("space", "pause: off")
        viewer.wait_for("the clock run", lambda: clock(viewer) != "0 s")

    def test_the_overlays_of_the_bed_have_keys_and_legends(self):
        viewer = self.play({**YARD, "wind": {"speed": 12}})
        plain = viewer.pixels()
        for key, name in (("f", "surface_friction"), ("g", "snow_change")):
            viewer.press(key, f"{name}: on")
            viewer.wait_for("colours",
                            lambda: changed(plain, viewer.pixels())[CLEAR_ROWS].mean() > 0.2)
            viewer.wait_for("a legend", lambda: (viewer.pixels()[:, 410:425, 15:200] < 90)
                            .all(axis=0).mean() > 0.5)
            viewer.press(key, f"{name}: off")
            viewer.wait_for("no colours",
                            lambda: not changed(plain, viewer.pixels())[CLEAR_ROWS].any())

    def test_a_long_section_can_be_seen_to_scale(self):
        viewer = self.play({**STRIP, "domain": {"size": [96, 12], "cell": 1}})
        stretched = viewer.picture()
        viewer.press("t", "true_scale: on")
        viewer.wait_for("a lower world", lambda: changed(stretched, viewer.picture()).mean() > 0.2)

    def test_the_clocks_say_when_the_wind_is_spinning_up(self):
        # Steps this short never get to the end of the spin-up.
        viewer = self.play({**SNOWY_YARD, "time": {"step": 1e-6},
                            "wind": {**SNOWY_YARD["wind"], "turbulence": "none"}})
        viewer.wait_for("the remark", lambda: accent_beside_the_clocks(viewer.pixels()))
        viewer.write("scene.json", {**SNOWY_YARD, "time": {"acceleration": 50}})
        viewer.wait_for("no remark", lambda: not accent_beside_the_clocks(viewer.pixels()))

    def test_the_scenes_cameras_are_taken_in_turn(self):
        cameras = [{"name": name, "position": [x, -20, 8], "camera": {"to": [12 - x, 26, -8]}}
                   for name, x in (("west", -10), ("east", 30))]
        viewer = self.play({**YARD, "entities": [*YARD["entities"], *cameras]})
        first = viewer.picture()
        viewer.press("v", "camera: east")
        viewer.wait_for("another view", lambda: changed(first, viewer.picture()).mean() > 0.03)
        viewer.press("v", "camera: west")
        viewer.wait_for("the first", lambda: changed(first, viewer.picture()).mean() < 0.01)

    def test_the_slice_moves_and_turns(self):
        viewer = self.play({**WINDY_YARD, "features": {"speed": True}})
        viewer.press("x", "slice: x = 12 m")
        viewer.press("Page_Up", "slice: x = 13 m")
        viewer.press("Page_Down", "slice: x = 12 m")
        viewer.press("x", "slice: y = 12 m")

    def test_help_opens_and_escape_closes_it_first(self):
        viewer = self.play(YARD)
        plain = viewer.picture()
        viewer.press("h", "help: on")
        viewer.wait_for("the help", lambda: changed(plain, viewer.picture()).mean() > 0.3)
        viewer.press("Escape", "help: off")
        viewer.wait_for("no help", lambda: not changed(plain, viewer.picture()).any())

    def test_a_screenshot_is_the_picture_and_overwrites_nothing(self):
        viewer = self.play(YARD)
        viewer.path("scene-1.png").write_text("mine")
        viewer.press("c", "saved: scene-2.png")
        self.assertEqual(viewer.path("scene-1.png").read_text(), "mine")
        with Image.open(viewer.path("scene-2.png")) as image:
            self.assertEqual(image.size, SIZE)
            saved = numpy.asarray(image, dtype=int).transpose(2, 0, 1)
        self.assertLess(changed(saved, viewer.pixels())[CLEAR_ROWS].mean(), 0.001)


class Editing(WindowTest):
    def test_saving_reloads_and_keeps_the_camera_while_the_domain_is_the_same(self):
        viewer = self.play(YARD)
        framed = viewer.picture()
        viewer.drag([MIDDLE], (100, 220), (180, 240))
        viewer.settle()
        turned = viewer.picture()
        self.assertGreater(changed(framed, turned).mean(), 0.02)

        viewer.write("scene.json", {**YARD, "name": "100%s %n"})
        viewer.wait_for("the new name", lambda: viewer.title().startswith("100%s %n - "))
        viewer.settle()
        self.assertLess(changed(turned, viewer.picture()).mean(), 0.005)

        for reloads, scene in enumerate([STRIP, YARD], start=2):
            viewer.write("scene.json", scene)
            viewer.wait_for_log("reloaded: scene.json", reloads)
        viewer.wait_for("the first view", lambda: changed(framed, viewer.picture()).mean() < 0.005)

    def test_a_broken_edit_shows_its_error_and_the_old_scene_runs_on(self):
        viewer = self.play(WINDY_YARD)
        self.assertFalse(alarm(viewer.pixels()))
        edits = {"%s%n": {**YARD, "%s%n": 1},
                 "lost.obj": {**YARD, "entities": [{"name": "a", "mesh": {"file": "lost.obj"}}]}}
        for cause, scene in edits.items():
            viewer.write("scene.json", scene)
            viewer.wait_for_log(cause)
            viewer.wait_for("the error", lambda: alarm(viewer.pixels()))
        time = clock(viewer)
        viewer.wait_for("the clock run", lambda: clock(viewer) != time)
        self.assertEqual(viewer.log().count("error:"), len(edits))

        viewer.write("scene.json", {**YARD, "name": "Mended"})
        viewer.wait_for("the mended scene", lambda: viewer.title().startswith("Mended"))
        viewer.wait_for("no error", lambda: not alarm(viewer.pixels()))

    def test_sharing_with_opengl_outlasts_a_reset_and_a_reload(self):
        viewer = self.play(WINDY_YARD, self.sharing())
        plain = viewer.picture()
        viewer.write("scene.json", {**WINDY_YARD, "features": {"velocity_arrows": True}})
        viewer.wait_for_log("reloaded")
        viewer.press("r", "reset")
        viewer.settle()
        viewer.wait_for("arrows", lambda: changed(plain, viewer.picture()).sum() > 300)
        viewer.do("key", "Escape")
        self.assertEqual(viewer.exit_status(), 0)
        self.assertEqual(viewer.log().count("display:"), 1)
        self.assertNotRegex(viewer.log(), "copies|error")

    def test_a_world_that_blows_up_waits_for_a_reset(self):
        # Nothing holds back the air in a ring, so it soon passes any sane speed.
        ring = {"x_min": "periodic", "x_max": "periodic", "z_min": "slip", "z_max": "slip"}
        rocket = {"emitter": {"radius": 1e6, "push": [10000, 0, 0]}}
        viewer = self.play({"domain": {**STRIP["domain"], "boundaries": ring},
                            "wind": {"advection": "maccormack"}, "entities": [rocket]})
        viewer.wait_for_log("blew up")
        viewer.wait_for("the error", lambda: alarm(viewer.pixels()))
        viewer.press("space", "pause: on")
        viewer.press("r", "reset")
        viewer.wait_for("no error", lambda: not alarm(viewer.pixels()))
        viewer.press("space", "blew up")


class Refusals(WindowTest):
    def without_display(self):
        return {name: value for name, value in self.desktop.environment.items()
                if name not in ("DISPLAY", "WAYLAND_DISPLAY")}

    def test_no_display_points_to_run(self):
        viewer = self.launch(YARD, self.without_display())
        self.assertEqual(viewer.exit_status(), 3)
        self.assertRegex(viewer.log(), "no display.*flurry run")

    def test_old_opengl_points_to_run(self):
        viewer = self.launch(YARD, dict(self.desktop.environment, MESA_GL_VERSION_OVERRIDE="3.1"))
        self.assertEqual(viewer.exit_status(), 3)
        self.assertRegex(viewer.log(), r"OpenGL 3\.3.*flurry run")

    def test_a_bad_scene_is_reported_before_the_display_is_missed(self):
        viewer = self.launch({**YARD, "wnid": {}}, self.without_display())
        self.assertEqual(viewer.exit_status(), 2)
        self.assertIn("wnid", viewer.log())


if __name__ == "__main__":
    unittest.main()
