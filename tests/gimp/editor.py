"""Works the Animation Editor with the pointer and the keys."""
import json
import math
import re
import tempfile
from pathlib import Path

import numpy

import controls
import gui
from gui import Window, opened_by, wait_for, wait_for_plug_in, xdotool
from language import translate
from support import Gimp, blank_image, inspect, put_layer, put_path, run

PAPER, INK = (255, 252, 240), (0, 0, 0)
SIZE = 480, 300

# The timeline: the pixels before time 0, and those down a row to its bar and its transform keys.
INSET, BAR, DOTS = 20, 9, 20

HIPS, NECK, CROWN = (240, 180), (240, 100), (240, 50)
ARMS = [[NECK, (200, 120), (160, 140)], [NECK, (280, 120), (320, 140)]]
LEGS = [[HIPS, (220, 225), (210, 275)], [HIPS, (260, 225), (270, 275)]]


def paper(size=SIZE):
    image = blank_image(*size)
    put_layer(image, "Background", PAPER + (255,))
    return image


def lines(*heights):
    image = paper()
    for name, y in zip("abcd", heights):
        put_layer(image, name)
        put_path(image, name, [(100, y), (380, y)])
    return image


def slow_to_read(image):
    """Adds so many hidden layers that a test can act while the image is being read."""
    for number in range(40):
        put_layer(image, f"sheet {number} (ignore)", (9, 9, 9, 9), (0, 0, 800, 600))
        image.get_layers()[0].set_visible(False)
    return image


def ring(x, y, radius):
    return [(x + radius * math.sin(i * math.tau / 12), y + radius * math.cos(i * math.tau / 12))
            for i in range(13)]


def document(image):
    return json.loads(run("plug-in-inbetween-get-document", image=image)[0])


def times(image):
    return [round(key["time"], 3) for key in inspect(image)["keys"]]


def ends(image, position):
    return [[stroke["points"][0], stroke["points"][-1]]
            for stroke in inspect(image, position)["strokes"]]


def tails(image, position):
    return [bone["tail"] for bone in inspect(image, position)["bones"]]


def assert_close(got, wanted, within=2):
    numpy.testing.assert_allclose(numpy.asarray(got, float), wanted, rtol=0, atol=within)


def new_image(before):
    """The image that GIMP now shows, and did not have `before`."""
    def find():
        return [image for image in set(Gimp.get_images()) - before
                if gui.find_windows(rf"\S-{image.get_id()}\.[0-9]+ ")]

    return wait_for("a new image", find)[0]


def ink_near(picture, x, y, reach=2):
    return picture[y - reach:y + reach + 1, x - reach:x + reach + 1, :3].max(2).min() < 110


class Editor(Window):
    """Places are in the image's pixels, and times in seconds."""

    def __init__(self, identifier):
        super().__init__(identifier)
        self.controls = controls.Controls(translate("Animation Editor"))
        self.span = 4  # The seconds that the timeline shows.
        self.clock = self.controls.label(r"^[\d.,]+ s$")
        self.locate()

    def paper_box(self):
        """Where the paper is in the window: left, top, right and bottom. None if it is not."""
        x, y, width, height = controls.box(self.controls[translate("Canvas")])
        is_paper = (self.picture()[y:y + height, x:x + width] == PAPER).all(2)
        rows, columns = numpy.flatnonzero(is_paper.any(1)), numpy.flatnonzero(is_paper.any(0))
        return (x + columns[0], y + rows[0], x + columns[-1] + 1,
                y + rows[-1] + 1) if len(rows) else None

    def locate(self, size=SIZE):
        self.left, self.top, right, _ = wait_for("the canvas", self.paper_box)
        self.zoom = (right - self.left) / size[0]

    def time(self):
        return float(self.clock.get_name().split()[0])

    def wait_for_time(self, time):
        wait_for(f"the time {time}", lambda: self.time() == time)

    def wait_for_text(self, pattern):
        self.controls.label(pattern)

    def push(self, name, **options):
        control = self.controls[name]
        wait_for(f"{name} to be usable", lambda: controls.has(control, "SENSITIVE"))
        self.slide([controls.middle(control)], **options)

    def enter(self, name, value):
        """Types into a spin button."""
        control = self.controls[name]
        wait_for(f"{name} to be usable", lambda: controls.has(control, "SENSITIVE"))
        x, y, _, height = controls.box(control)
        self.slide([(x + 12, y + height // 2)])
        xdotool("key", "ctrl+a", "type", "--", value)
        xdotool("key", "Return")

    def choose(self, opening, *keys):
        """Picks with the keys from the menu that opening() brings up."""
        menu = opened_by(opening)
        xdotool("key", *keys)
        menu.wait_until_closed()

    def pick(self, name, index):
        self.choose(lambda: self.push(name), "Home", *index * ["Down"], "Return")

    def place(self, point):
        return round(self.left + self.zoom * point[0]), round(self.top + self.zoom * point[1])

    def row(self, track=None):
        """The top of a track's row, or of the first that is selected."""
        pattern = "^" + translate("Track “%s”") % (re.escape(track) if track else ".*") + "$"
        return controls.box(wait_for(f"the row of {track}", lambda: self.controls.survey(
            lambda node: re.search(pattern, node.get_name()) and
            (track or controls.has(node, "CHECKED")) and node))[0])[1]

    def across(self, time):
        x, _, width, _ = controls.box(self.controls[translate("Ruler")])
        return round(x + INSET + time / self.span * (width - 2 * INSET))

    def mark(self, time, track=None, lane=BAR):
        return self.across(time), self.row(track) + lane

    def slide(self, places, held=None, button=1):
        """Presses at the first place in the window, and lets go at the last."""
        moves = [["mousemove", "--window", self.id, *place] for place in places]
        self.focus()
        xdotool(*(["keydown", held] if held else []), *moves[0], "mousedown", button,
                *sum(moves[1:], []), "mouseup", button, *(["keyup", held] if held else []))

    def drag(self, *points, **options):
        dense = [a + (numpy.subtract(b, a)) * step / 6
                 for a, b in zip(points, points[1:]) for step in range(6)]
        self.slide([self.place(point) for point in dense + [points[-1]]], **options)

    def tap(self, *points, **options):
        for point in points:
            self.slide([self.place(point)], **options)

    def go_to(self, time):
        self.slide([(self.across(time), controls.middle(self.controls[translate("Ruler")])[1])])

    def drag_key(self, time, to, track=None, lane=BAR, **options):
        y = self.row(track) + lane
        self.slide([(self.across(t), y) for t in (time, (time + to) / 2, to)], **options)

    def select(self, track, **options):
        self.push(f"Track “{track}”", **options)
        self.wait_for_track(track)

    def wait_for_track(self, track):
        wait_for(f"{track} to be selected",
                 lambda: controls.has(self.controls[f"Track “{track}”"], "CHECKED"))

    def wait_for_value(self, name, value):
        wait_for(f"{name} to be {value}", lambda: controls.text(self.controls[name]) == str(value))

    def wait_for_handle(self, point):
        """Until a handle of the Move or Camera tool is drawn there, in the blue of their lines."""
        self.wait_for_color(point, lambda red, green, blue: (red < 110) & (blue > 230), reach=7)

    def chain(self, *joints):
        """Clicks out a chain of bones."""
        self.tap(*joints, joints[-1])

    def shows_ink(self, *points):
        picture = self.picture()
        return all(ink_near(picture, *self.place(point), reach=4) for point in points)

    def find(self, color):
        """The middle of what the canvas shows in that colour, or None."""
        rows, columns = numpy.nonzero((self.picture() == color).all(2))
        return len(rows) > 0 and ((columns.mean() + 0.5 - self.left) / self.zoom,
                                  (rows.mean() + 0.5 - self.top) / self.zoom) or None

    def wait_for_ink(self, *points):
        wait_for(f"ink at {points}", lambda: self.shows_ink(*points))

    def wait_for_color(self, point, condition, reach=2):
        """Until a pixel near the point has a red, green and blue that meet the condition."""
        x, y = self.place(point)
        near = slice(y - reach, y + reach + 1), slice(x - reach, x + reach + 1)
        wait_for(f"a colour at {point}",
                 lambda: condition(*self.picture()[near].astype(int).transpose(2, 0, 1)).any())

    def save_and_close(self):
        self.press("ctrl+s", "ctrl+w")
        wait_for_plug_in()


class Case(gui.Case):
    def tearDown(self):
        for window in map(Window, gui.find_windows("^Animation Editor$")):
            window.press("ctrl+w")
            for question in wait_for("the editor to close or ask", lambda: gui.find_windows(
                    "^Unsaved Animation$") or not gui.plug_in_runs() and [None]):
                if question:
                    Window(question).press("alt+d")
        super().tearDown()

    def folder(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        return Path(scratch.name)

    def choose_file(self, title, path=None):
        """With no path, it takes the file that is offered."""
        chooser = Window.titled(f"^{title}$")
        wait_for("the chooser to be drawn", lambda: chooser.picture().std() > 5)
        if path:
            chooser.press("ctrl+a")
            xdotool("type", str(path))
            xdotool("key", "Return")
        # Open does nothing until the folder has been listed.
        wait_for("a choice", lambda: not chooser.is_open() or not path and chooser.press("alt+o"))

    def edit(self, image):
        self.show(image)
        return self.open_editor()

    def open_editor(self):
        self.choose("r", "i", "e")
        return Editor.titled("^Animation Editor$")
