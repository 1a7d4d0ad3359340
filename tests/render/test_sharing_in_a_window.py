"""A window's context is GLX, where that of a run is EGL."""

import unittest

from desktop import YARD, WindowTest


class SharingInAWindow(WindowTest):
    def test_the_window_shares_through_glx(self):
        scene = dict(YARD, wind={"speed": 3}, features={"speed": True, "streamlines": True})
        viewer = self.play(scene, self.sharing())
        self.assertIn("shared with OpenGL, through cl_khr_gl_sharing and GLX", viewer.log())
        self.assertNotIn("pinned copies", viewer.log())


if __name__ == "__main__":
    unittest.main()
