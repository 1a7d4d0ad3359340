"""The control panel, clicked as a user would."""

import unittest

from desktop import LEFT, SIZE, STRIP, WHEEL_UP, YARD, WindowTest, changed

PANEL_ON = {"features": {"panel": True}}

# Where things are in a window of the usual size.
LEFT_THIRD, MIDDLE_THIRD, RIGHT_THIRD = 345, 452, 558
SCENE_ROW, BUTTON_ROW, SAVE_ROW, TOOL_ROW, RADIUS_ROW = 29, 55, 81, 190, 242
WIND_SPEED_ROW = 408
MENU_LINE = 20


class Panel(WindowTest):
    def test_it_opens_by_key_and_takes_the_mouse_from_the_world(self):
        viewer = self.play({**STRIP, "mouse": {"left": {"wall": 1}}})
        plain = viewer.picture()
        viewer.press("p", "panel: on")
        viewer.wait_for("the panel", lambda: changed(plain, viewer.picture())[:, 300:].mean() > 0.3)
        viewer.click(320, RADIUS_ROW)
        viewer.do("click", WHEEL_UP, "mousemove", SIZE[0] + 10, 0)
        viewer.settle()
        viewer.press("p", "panel: off")
        viewer.wait_for("the world untouched", lambda: not changed(plain, viewer.picture()).any())

    def test_its_buttons(self):
        viewer = self.play({**STRIP, **PANEL_ON})
        for column, row, answer in ((LEFT_THIRD, BUTTON_ROW, "pause: on"),
                                    (MIDDLE_THIRD, BUTTON_ROW, "step:"),
                                    (RIGHT_THIRD, BUTTON_ROW, "reset"),
                                    (LEFT_THIRD, SAVE_ROW, "saved: scene-1.png"),
                                    (RIGHT_THIRD, SAVE_ROW, "saved: scene-1.json")):
            viewer.click(column, row)
            self.assertIn(answer, viewer.log())

    def test_settings_outlast_a_reset_and_are_saved(self):
        viewer = self.play({**STRIP, **PANEL_ON})
        viewer.click(RIGHT_THIRD, WIND_SPEED_ROW)
        viewer.click(RIGHT_THIRD, TOOL_ROW)
        viewer.press("r", "reset")
        scene = viewer.saved_scene()
        self.assertGreater(scene["wind"]["speed"], 10)
        self.assertGreater(scene["mouse"]["left"]["heat"], 0)
        self.assertGreater(scene["mouse"]["left"]["push"], 0)

    def test_a_typed_value_goes_to_the_panel_alone_and_a_bad_one_is_refused(self):
        viewer = self.play({**STRIP, **PANEL_ON})
        viewer.do("mousemove", RIGHT_THIRD, WIND_SPEED_ROW)
        for typed in ("3.5", "-1"):
            viewer.settle()
            times = viewer.log().count("time:")
            before = viewer.pixels()
            self.hold(viewer, "key", "ctrl")
            viewer.do("click", LEFT)
            viewer.wait_for("a text field",
                            lambda: changed(before, viewer.pixels())[400:416, 440:480].any())
            viewer.do("keyup", "ctrl", "type", "--", typed)
            viewer.do("key", "Return")
            toggles = viewer.log().count("flakes:")
            viewer.wait_for("the keys come back", lambda: (
                viewer.do("key", "F2") or viewer.log().count("flakes:") > toggles))
            self.assertEqual(viewer.log().count("time:"), times)
        self.assertRegex(viewer.log(), r"error: .*wind\.speed")
        self.assertEqual(viewer.saved_scene()["wind"]["speed"], 3.5)

    def test_the_picker_opens_a_scene_beside_this_one(self):
        viewer = self.play({**STRIP, **PANEL_ON})
        viewer.write("a %s yard.json", YARD)
        viewer.path("a note.txt").write_text("not a scene")
        viewer.click(RIGHT_THIRD, SCENE_ROW)
        viewer.click(RIGHT_THIRD, SCENE_ROW + MENU_LINE + 7)
        self.assertIn("opened: a %s yard.json", viewer.log())
        viewer.wait_for("its name", lambda: viewer.title().startswith("Yard"))
        viewer.press("p", "panel: off")


if __name__ == "__main__":
    unittest.main()
