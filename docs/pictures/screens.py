"""The manual's screenshots, of the real windows."""
import shutil
import time
from pathlib import Path

from PIL import Image

import editor
from gui import Window, wait_for, xdotool
from layout import save_still
from stage import IMAGES, example, scene
from support import Gio

# Seconds for which a window must not change to count as drawn.
CALM = 1.5


def settled(window):
    """A picture of the window, once it has stopped changing. A text cursor stops blinking."""
    last, since = None, 0

    def is_calm():
        nonlocal last, since
        picture = window.picture()
        if last is None or picture.shape != last.shape or (picture != last).any():
            last, since = picture, time.monotonic()
        return time.monotonic() - since > CALM

    xdotool("mousemove", 1365, 767)
    wait_for("the window to settle", is_calm)
    return Image.fromarray(last)


def pause(dialog, first_field, frame, tabs=1):
    """Stops the preview on a frame, with the scrubber, so many tabs before the first field."""
    def plays():
        before = dialog.picture()
        time.sleep(0.2)
        after = dialog.picture()
        return before.shape == after.shape and (before != after).any(2).sum() > 1000

    # The window's first drawing is one such change.
    for _ in range(3):
        wait_for("the preview to play", plays)
    dialog.press(first_field, *tabs * ["shift+Tab"], "Home", *frame * ["Right"])


class Pictures(editor.Case):
    def show_as(self, image, name):
        """Shows the image as if it were NAME.xcf in a folder called Pictures."""
        folder = Path.home() / "Pictures"
        folder.mkdir(exist_ok=True)
        image.undo_enable()
        image.set_file(Gio.File.new_for_path(str(folder / f"{name}.xcf")))
        self.show(image)

    def make_first_keys(self):
        self.show_as(scene("leap"), "leap")
        xdotool("windowsize", "--sync", self.gimp.id, 1040, 660)
        self.gimp.press("1")
        save_still("first-keys", settled(self.gimp))

    def make_dialog(self):
        self.show_as(example("ball"), "ball")
        self.choose("r", "i", "i")
        dialog = Window.titled("^Inbetween$")
        pause(dialog, "alt+i", 8)
        save_still("dialog", settled(dialog))

    def make_export(self):
        self.show_as(scene("leap"), "leap")
        self.choose("r", "i", "x")
        dialog = Window.titled("^Export Inbetweened Animation$")
        pause(dialog, "alt+u", 38, tabs=2)
        save_still("export", settled(dialog))

    def make_editor(self):
        self.show_as(example("catch"), "catch")
        self.choose("r", "i", "e")
        window = Window.titled("^Animation Editor$")
        settled(window)
        window.press("g", *10 * ["Right"])
        save_still("editor", settled(window))

    def move_title(self):
        """Follows the steps of docs/title.md, and returns the editor."""
        self.show_as(scene("sunrise"), "sunrise")
        window = self.open_editor()
        window.press("g")
        window.tap((240, 70))
        window.wait_for_track("title")
        window.go_to(0.6)
        window.press("k", "Home")
        window.drag((350, 70), (-40, 70), held="ctrl")
        window.pick("Easing", 4)
        window.go_to(1.6)
        window.press("k")
        window.go_to(2)
        window.enter("Size (%)", "150")
        window.enter("Opacity (%)", "0")
        return window

    def make_title_editor(self):
        window = self.move_title()
        window.go_to(0.12)
        save_still("title-editor", settled(window))

    def make_title(self):
        file = self.folder() / "title.gif"
        window = self.move_title()
        window.push("Export…")
        self.choose_file("Export Animation", file)
        Window.titled("^Export Options$").press("Return")
        window.wait_for_text("^Exported")
        shutil.copyfile(file, IMAGES / "title.gif")
