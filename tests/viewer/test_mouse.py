"""Brushes and the camera, driven as a user would."""

import json
import pathlib
import random
import unittest

import numpy

from desktop import LEFT, MIDDLE, RIGHT, SIZE, STRIP, WHEEL_UP, YARD, WindowTest, changed, near

PLAYGROUND = pathlib.Path(__file__).parents[2] / "scenes" / "playground.json"
ARROWS_ON = {"features": {"velocity_arrows": True}}
RED, BLUE = 0, 2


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


def dye(pixels, channel):
    return pixels[channel] > numpy.delete(pixels, channel, axis=0).max(axis=0) + 130


class Brushes(WindowTest):
    def test_left_pushes_the_air_along_the_whole_stroke(self):
        viewer = self.play({**STRIP, **ARROWS_ON})
        self.assertFalse(arrows(viewer.picture()).any())
        viewer.drag([LEFT], (120, 240), (520, 240))
        for column in (150, 320, 490):
            viewer.wait_for("arrows", lambda: near(arrows(viewer.picture()), column, 240))

    def test_right_lays_snow_under_the_cursor_while_held(self):
        viewer = self.play(YARD)
        self.assertFalse(near(snow(viewer.picture()), 130, 335))
        viewer.do("mousemove", 130, 335)
        self.hold(viewer, "mouse", RIGHT)
        viewer.wait_for("snow", lambda: near(snow(viewer.picture()), 130, 335))
        self.assertFalse(near(snow(viewer.picture()), 560, 335))

    def test_each_button_has_its_own_brush_and_both_add_up_even_in_a_pause(self):
        viewer = self.play({"domain": STRIP["domain"], "wind": {"dye_fade": 0},
                            "mouse": {"left": {"dye": [1, 0, 0]}, "right": {"dye": [0, 0, 1]}}})
        viewer.press("space", "pause: on")
        for buttons, row in (([LEFT], 170), ([RIGHT], 240), ([LEFT, RIGHT], 310)):
            viewer.drag(buttons, (120, row), (520, row))
            viewer.settle()
        for column in (150, 320, 490):
            viewer.wait_for("red", lambda: dye(viewer.picture(), RED)[170, column])
            viewer.wait_for("blue", lambda: dye(viewer.picture(), BLUE)[240, column])
            viewer.wait_for("both", lambda: arrows(viewer.picture())[310, column])

    def test_a_wall_is_drawn_along_a_stroke_and_erased(self):
        viewer = self.play({**STRIP, "mouse": {"left": {"wall": 1}, "right": {"wall": -1}}})
        empty = viewer.picture()
        viewer.drag([LEFT], (120, 240), (520, 240))
        viewer.wait_for("a wall", lambda: changed(empty, viewer.picture())[240, 130:490].all())
        viewer.drag([RIGHT], (320, 150), (320, 330))
        viewer.wait_for("a gap", lambda: not changed(empty, viewer.picture())[240, 320])
        self.assertTrue(changed(empty, viewer.picture())[240, 130:250].all())

    def test_the_ring_is_round_the_cursor_after_a_resize(self):
        viewer = self.play(STRIP)

        def ring_is_round(column, row):
            rows, columns = numpy.nonzero(ring(viewer.pixels()))
            return rows.size > 50 and numpy.hypot(columns.mean() - column, rows.mean() - row) < 3

        viewer.do("mousemove", 120, 190)
        viewer.wait_for("the ring", lambda: ring_is_round(120, 190))
        viewer.resize((900, 600))
        viewer.do("mousemove", 720, 370)
        viewer.wait_for("the ring after resizing", lambda: ring_is_round(720, 370))

    def test_violent_strokes_in_the_playground_stay_finite(self):
        viewer = self.play(json.loads(PLAYGROUND.read_text()))
        places = random.Random(1)
        viewer.do("mousemove", 320, 240)
        self.hold(viewer, "mouse", LEFT)
        self.hold(viewer, "mouse", RIGHT)
        for _ in range(60):
            for _ in range(3):
                viewer.do("mousemove", *(places.randrange(side) for side in SIZE))
            viewer.press("F2", "flakes:")
        viewer.settle()
        self.assertNotIn("error", viewer.log())
        picture = viewer.picture()
        viewer.wait_for("the dye swirl on", lambda: changed(picture, viewer.picture()).any())


class Camera(WindowTest):
    def test_the_camera_moves_without_splatting_and_goes_home(self):
        viewer = self.play({**YARD, **ARROWS_ON})
        home = viewer.picture()
        moves = {
            "the middle button": lambda: viewer.drag([MIDDLE], (100, 320), (180, 340)),
            "Shift and a drag": lambda: (viewer.do("keydown", "shift"),
                                         viewer.drag([LEFT], (100, 320), (180, 320)),
                                         viewer.do("keyup", "shift")),
            "the wheel": lambda: viewer.do("click", "--repeat", 3, "--delay", 0, WHEEL_UP),
            "an arrow key": lambda: self.hold(viewer, "key", "Left"),
            "a flight key": lambda: self.hold(viewer, "key", "s"),
        }
        for name, move in moves.items():
            move()
            viewer.wait_for(f"{name} move the view",
                            lambda: changed(home, viewer.picture()).mean() > 0.03)
            viewer.do("keyup", "Left", "keyup", "s")
            viewer.settle()
            self.assertFalse(arrows(viewer.picture()).any())
            viewer.do("key", "Home")
            viewer.wait_for("the first view",
                            lambda: changed(home, viewer.picture()).mean() < 0.01)

    def test_a_grab_is_captured_and_marked_by_a_dotted_line(self):
        viewer = self.play(STRIP)
        viewer.do("mousemove", 200, 240)
        self.hold(viewer, "mouse", MIDDLE)
        viewer.wait_for("the pointer", lambda: snow(viewer.picture())[240, 200])
        viewer.do("mousemove_relative", 200, 0)
        viewer.wait_for("the pointer move", lambda: snow(viewer.picture())[240, 400])
        line = snow(viewer.picture())[240, 210:390]
        self.assertGreater(numpy.count_nonzero(line[1:] & ~line[:-1]), 10)
        self.assertNotIn("x:400 ", viewer.do("getmouselocation"))

        viewer.do("mouseup", MIDDLE)
        viewer.wait_for("no line", lambda: not snow(viewer.picture()).any())
        viewer.wait_for("the cursor at the pointer",
                        lambda: "x:400 y:240 " in viewer.do("getmouselocation"))


if __name__ == "__main__":
    unittest.main()
