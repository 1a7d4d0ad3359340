"""A private X server, and a flurry window on it that can be driven and looked at."""

import json
import os
import pathlib
import subprocess
import tempfile
import time

import numpy
from PIL import ImageGrab

# Only a failure takes this long. It allows for compiling every kernel on a busy machine.
PATIENCE_SECONDS = 120


class Desktop:
    def __init__(self):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp",
             "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + self.server.stdout.readline().strip()
        if self.display == ":":
            raise RuntimeError("Xvfb did not start")
        self.environment = dict(os.environ, DISPLAY=self.display)

    def close(self):
        self.server.terminate()
        self.server.communicate()

    def run(self, *command):
        return subprocess.run([str(word) for word in command], env=self.environment, text=True,
                              capture_output=True, timeout=PATIENCE_SECONDS).stdout.strip()


class Viewer:
    """One `flurry view`. With no window manager its window lies at the screen's top left."""

    def __init__(self, desktop, scene, size, environment=None):
        self.desktop = desktop
        self.size = size
        self.window = None
        self.folder = tempfile.TemporaryDirectory()
        scene_path = pathlib.Path(self.folder.name, "scene.json")
        scene_path.write_text(json.dumps(scene))
        self.log_path = pathlib.Path(self.folder.name, "stderr")
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [os.environ["FLURRY"], "view", scene_path, "--size", "{}x{}".format(*size)],
                env=environment or desktop.environment, stderr=log)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()

    def log(self):
        return self.log_path.read_text()

    def exit_status(self):
        return self.process.wait(PATIENCE_SECONDS)

    def wait_for(self, what, condition):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"never saw {what}; flurry said:\n{self.log()}")
            time.sleep(0.05)
        return result

    def wait_until_playing(self):
        self.window = self.wait_for(
            "a frame rate in the title", lambda: self.do("search", "--name", "fps - Flurry"))
        self.do("windowfocus", "--sync", self.window)

    def do(self, *command):
        return self.desktop.run("xdotool", *command)

    def drag(self, buttons, start, end):
        presses = [word for button in buttons for word in ("mousedown", button)]
        releases = [word for button in buttons for word in ("mouseup", button)]
        self.do("mousemove", *start, *presses, "mousemove", *end, *releases)

    def resize(self, size):
        self.size = size
        self.do("windowsize", "--sync", self.window, *size)

    def pixels(self):
        """Red, green and blue, each indexed by row and then column."""
        image = ImageGrab.grab((0, 0, *self.size), xdisplay=self.desktop.display)
        return numpy.asarray(image.convert("RGB"), dtype=int).transpose(2, 0, 1)
