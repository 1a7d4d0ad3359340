"""Drives the window as a user would. FLURRY names the command to test."""

import unittest

import numpy

from desktop import Desktop, Viewer

LEFT, MIDDLE, RIGHT, WHEEL_UP = 1, 2, 3, 4
SIZE = (400, 300)
OUTSIDE = (790, 590)

# Nothing moves in these worlds until the user acts, so every change of a pixel is theirs.
YARD = {
    "name": "Yard",
    "domain": {"size": [24, 24, 8], "cell": 1},
    "snow": {"fall": 0},
    "entities": [{"name": "shed", "position": [12, 12, 0], "box": {"size": [6, 3, 3]}}],
}
SLICE = {"domain": {"size": [32, 24], "cell": 0.5}, "snow": {"fall": 0}}
ARROWS_ON = {"features": {"velocity_arrows": True}}


def snow(pixels):
    return pixels.min(axis=0) > 200


def arrows(pixels):
    """The purples and pinks of the colour map, which nothing else in a picture has."""
    red, green, blue = pixels
    return (red > green + 25) & (blue > green + 10)


def ring(pixels):
    """Amber, which in a 2D world with no solids only the ring is."""
    red, green, blue = pixels
    return (red > green + 20) & (green > blue + 10)


def changed_share(before, after):
    return (numpy.abs(before - after).max(axis=0) > 20).mean()


def near(mask, column, row):
    return mask[row - 20:row + 20, column - 20:column + 20].any()


class WindowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def launch(self, scene, environment=None):
        self.desktop.run("xdotool", "mousemove", *OUTSIDE)
        viewer = Viewer(self.desktop, scene, SIZE, environment)
        self.addCleanup(viewer.close)
        return viewer

    def play(self, scene):
        viewer = self.launch(scene)
        viewer.wait_until_playing()
        return viewer

    def test_f1_shows_and_hides_arrows_and_escape_closes(self):
        viewer = self.play({**YARD, "wind": {"speed": 5}})
        self.assertRegex(viewer.do("getwindowname", viewer.window), r"^Yard - \d.* - \d+ fps")
        self.assertFalse(arrows(viewer.pixels()).any())
        viewer.do("key", "F1")
        viewer.wait_for("arrows", lambda: arrows(viewer.pixels()).sum() > 100)
        viewer.do("key", "F1")
        viewer.wait_for("no arrows", lambda: not arrows(viewer.pixels()).any())
        viewer.do("key", "Escape")
        self.assertEqual(viewer.exit_status(), 0)
        self.assertRegex(viewer.log(), "velocity_arrows: on\n(.*\n)*velocity_arrows: off\n")

    def test_letter_keys_follow_the_layout_and_need_their_modifiers(self):
        self.desktop.run("setxkbmap", "fr")
        self.addCleanup(self.desktop.run, "setxkbmap", "us")
        viewer = self.play({**SLICE, "features": {"wireframe": {"key": "a"},
                                                  "snowfall": {"key": "ctrl+a"}}})
        viewer.do("key", "a", "ctrl+a")
        viewer.wait_for("the toggle", lambda: "snowfall: off" in viewer.log())
        self.assertEqual(viewer.log().count("wireframe:"), 1)
        self.assertEqual(viewer.log().count("snowfall:"), 1)

    def test_left_pushes_the_air_along_the_whole_stroke(self):
        viewer = self.play({**SLICE, **ARROWS_ON})
        self.assertFalse(arrows(viewer.pixels()).any())
        viewer.drag([LEFT], (80, 150), (320, 150))
        for column in (100, 200, 300):
            viewer.wait_for("arrows", lambda: near(arrows(viewer.pixels()), column, 150))

    def test_right_lays_snow_under_the_cursor_while_held(self):
        viewer = self.play(YARD)
        self.assertFalse(near(snow(viewer.pixels()), 80, 230))
        viewer.do("mousemove", 80, 230, "mousedown", RIGHT)
        self.addCleanup(viewer.do, "mouseup", RIGHT)
        viewer.wait_for("snow", lambda: near(snow(viewer.pixels()), 80, 230))
        self.assertFalse(near(snow(viewer.pixels()), 350, 230))

    def test_both_buttons_act_at_once(self):
        viewer = self.play({**SLICE, **ARROWS_ON})
        viewer.do("mousemove", 150, 265, "mousedown", LEFT, "mousedown", RIGHT,
                  "mousemove", 250, 265)
        self.addCleanup(viewer.do, "mouseup", LEFT, "mouseup", RIGHT)
        viewer.wait_for("snow", lambda: snow(viewer.pixels())[260:, 230:270].sum() > 100)
        viewer.wait_for("arrows", lambda: arrows(viewer.pixels()).any())

    def test_the_camera_moves_without_splatting(self):
        viewer = self.play({**YARD, **ARROWS_ON})
        moves = {
            "the middle button": lambda: viewer.drag([MIDDLE], (100, 220), (180, 240)),
            "Shift and a drag": lambda: (viewer.do("keydown", "shift"),
                                         viewer.drag([LEFT], (100, 220), (180, 220)),
                                         viewer.do("keyup", "shift")),
            "the wheel": lambda: viewer.do("click", "--repeat", 3, "--delay", 0, WHEEL_UP),
            "an arrow key": lambda: viewer.do("keydown", "Left"),
        }
        self.addCleanup(viewer.do, "keyup", "Left")
        for name, move in moves.items():
            before = viewer.pixels()
            move()
            viewer.wait_for(f"{name} move the view",
                            lambda: changed_share(before, viewer.pixels()) > 0.05)
        self.assertFalse(arrows(viewer.pixels()).any())

    def test_the_ring_is_round_the_cursor_after_a_resize(self):
        viewer = self.play(SLICE)

        def ring_is_round(column, row):
            rows, columns = numpy.nonzero(ring(viewer.pixels()))
            return rows.size > 50 and numpy.hypot(columns.mean() - column, rows.mean() - row) < 3

        viewer.do("mousemove", 120, 90)
        viewer.wait_for("the ring", lambda: ring_is_round(120, 90))
        viewer.resize((700, 420))
        viewer.do("mousemove", 520, 330)
        viewer.wait_for("the ring after resizing", lambda: ring_is_round(520, 330))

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
