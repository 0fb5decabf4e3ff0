"""What tests of GIMP's windows share: keys, clicks, the screen, and waiting for things."""
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import numpy
from PIL import ImageGrab

import support
from support import Gimp

# Seconds. Only a failing test waits this long.
PATIENCE = 60

# Key codes, as xdotool sends these names with a modifier on some keyboard maps.
F1, F2 = 67, 68

PROFILE = Path(os.environ["GIMP3_DIRECTORY"])


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                          timeout=PATIENCE).stdout


def wait_for(what, condition):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            _, file = tempfile.mkstemp(".png", "inbetween-screen-")
            screen().save(file)
            raise AssertionError(f"gave up waiting for {what}; the screen is in {file}")
        time.sleep(0.05)
    return value


def find_windows(title):
    """xdotool gives up if any window goes during its search, which is not the same as none."""
    for _ in range(10):
        search = subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title],
                                capture_output=True, text=True, timeout=PATIENCE)
        if "BadWindow" not in search.stderr:
            break
    return set(search.stdout.split())


class Window:
    """Places in it are in pixels from its top left; negative ones count from the far side."""

    def __init__(self, identifier):
        self.id = identifier

    @classmethod
    def titled(cls, title):
        return cls(wait_for(f"the window {title}", lambda: find_windows(title)).pop())

    def box(self):
        values = dict(line.split("=")
                      for line in xdotool("getwindowgeometry", "--shell", self.id).split())
        return [int(values.get(key, 0)) for key in ("X", "Y", "WIDTH", "HEIGHT")]

    def is_open(self):
        return self.id in find_windows("")

    def wait_until_closed(self):
        wait_for("a window to close", lambda: not self.is_open())

    def focus(self):
        """There is no window manager to do this."""
        xdotool("windowraise", self.id, "windowfocus", "--sync", self.id)

    def press(self, *keys):
        self.focus()
        xdotool("key", *keys)

    def click(self, x, y, button=1):
        _, _, width, height = self.box()
        self.focus()
        xdotool("mousemove", "--window", self.id, x % width, y % height, "click", button)
        # Out of the way, where it raises no tooltip.
        xdotool("mousemove", 1365, 0)

    def picture(self):
        x, y, width, height = self.box()
        return numpy.array(screen().crop((x, y, x + width, y + height)))

    def snap(self, name):
        """With INBETWEEN_SCREENS set to a folder, keeps a picture of the screen to look at."""
        if folder := os.environ.get("INBETWEEN_SCREENS"):
            pictures = []
            wait_for("the screen to settle", lambda: pictures.append(screen()) or
                     pictures[-10:] == 10 * pictures[-1:])
            pictures[-1].save(f"{folder}/{name}.png")


def screen():
    return ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB")


def opened_by(action):
    """The window, such as a menu, that action() opens."""
    def new_ones():
        return [window for window in map(Window, find_windows("") - before)
                if window.box()[3] > 1]

    before = find_windows("")
    action()
    return wait_for("a new window", new_ones)[0]


def plug_in_runs():
    """Whether GIMP has a process of our plug-in that it has yet to reap.

    It does that at its lowest priority, and holds the call's results until then. If they have a
    layer or a path, and its image is closed first, GIMP crashes.
    """
    return support.find_plug_in("inbetween", or_zombie=True) is not None


def wait_for_plug_in():
    wait_for("the plug-in to end", lambda: not plug_in_runs())


def selected_text():
    """The text that is selected in any window."""
    script = ("import gi; gi.require_version('Gtk', '3.0'); from gi.repository import Gtk, Gdk;"
              "print(Gtk.Clipboard.get(Gdk.SELECTION_PRIMARY).wait_for_text() or '')")
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True,
                          timeout=PATIENCE).stdout


class Case(unittest.TestCase):
    """Starts each test with default settings, and closes what it leaves open."""

    def setUp(self):
        shutil.rmtree(PROFILE / "plug-in-settings", ignore_errors=True)

    def tearDown(self):
        titles = "^(Inbetween|Export Inbet.*|Resample Evenly|Slice .*)$"
        for window in map(Window, find_windows(titles)):
            window.press("Escape", "Escape")
        wait_for_plug_in()
        # The first display stays, as GIMP would quit without it.
        for number in filter(Gimp.Display.id_is_valid, range(2, 100)):
            Gimp.Display.get_by_id(number).delete()

    def present(self, image):
        self.display = Gimp.Display.new(image)
        Gimp.displays_flush()
        self.gimp = Window.titled(rf"\S-{image.get_id()}\.[0-9]+ ")

    def show(self, image):
        """Presents the image, with nothing yet to undo."""
        self.present(image)
        image.clean_all()
        return image

    def choose(self, menu, submenu, *keys):
        """Opens a menu and a submenu by their mnemonics, and picks from that with the keys."""
        opened = opened_by(lambda: self.gimp.press("alt+" + menu))
        opened_by(lambda: xdotool("key", submenu))
        xdotool("key", *keys)
        opened.wait_until_closed()

    def cancel_progress(self):
        self.gimp.click(-290, -17)

    def undo(self, what, condition):
        self.gimp.press("ctrl+z")
        wait_for(what, condition)


def main():
    first = support.blank_image()
    support.put_layer(first, "first")
    Gimp.Display.new(first)
    support.main()
    Path(os.environ["INBETWEEN_PASSED"]).touch()
