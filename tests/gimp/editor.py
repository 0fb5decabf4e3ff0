"""Works the Animation Editor with the pointer and the keys."""
import os

import numpy

import gui
from gui import Window, screen, wait_for, wait_for_plug_in, xdotool
from support import blank_image, put_layer

PAPER, INK = (255, 252, 240), (0, 0, 0)
SIZE = 480, 300

# The timeline: its selected key's colour, the pixels before time 0, and the seconds that it shows.
MARK, INSET, SPAN = (255, 128, 13), 20, 4

# Pixels at the bottom of the window that the key strip takes, at least.
STRIP = 70


def paper():
    image = blank_image(*SIZE)
    put_layer(image, "Background", PAPER + (255,))
    return image


def ink_near(picture, x, y, reach=2):
    return picture[y - reach:y + reach + 1, x - reach:x + reach + 1, :3].max(2).min() < 110


class Editor(Window):
    """Places are in the image's pixels, and times in seconds."""

    def __init__(self, identifier):
        super().__init__(identifier)
        self.left, self.top, self.zoom = wait_for("the canvas", self.find_canvas)
        self.track = wait_for("the timeline", self.find_track)

    def find_canvas(self):
        is_paper = (self.picture() == PAPER).all(2)
        rows = numpy.flatnonzero(is_paper.sum(1) > SIZE[0])
        columns = numpy.flatnonzero(is_paper.sum(0) > SIZE[1] / 2)
        return len(rows) and len(columns) and (
            columns[0], rows[0], (columns[-1] + 1 - columns[0]) / SIZE[0])

    def find_track(self):
        picture = self.picture()[:-STRIP].astype(int)
        below = int(self.top + self.zoom * SIZE[1])
        rows = numpy.flatnonzero((abs(picture[below:] - MARK).max(2) <= 1).any(1))
        return len(rows) and below + rows[0] + 7

    def place(self, point):
        return round(self.left + self.zoom * point[0]), round(self.top + self.zoom * point[1])

    def mark(self, time):
        return round(INSET + time / SPAN * (self.box()[2] - 2 * INSET)), self.track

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
        x, y = self.mark(time)
        self.slide([(x, y - 24)])

    def drag_key(self, time, to, **options):
        self.slide([self.mark(t) for t in (time, (time + to) / 2, to)], **options)

    def shows_ink(self, *points):
        picture = self.picture()
        return all(ink_near(picture, *self.place(point), reach=4) for point in points)

    def wait_for_ink(self, *points):
        wait_for(f"ink at {points}", lambda: self.shows_ink(*points))

    def wait_for_bar(self):
        """Until a question or an error lies over the top of the canvas."""
        wait_for("a bar", lambda: (self.picture()[self.top + 2, self.left + 2] != PAPER).any())

    def snap(self, name):
        """With INBETWEEN_SCREENS set to a folder, keeps a picture of the screen to look at."""
        if folder := os.environ.get("INBETWEEN_SCREENS"):
            pictures = []
            wait_for("the screen to settle", lambda: pictures.append(screen()) or
                     pictures[-10:] == 10 * pictures[-1:])
            pictures[-1].save(f"{folder}/{name}.png")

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

    def edit(self, image):
        self.show(image)
        return self.open_editor()

    def open_editor(self):
        self.choose("r", "i", "e")
        return Editor.titled("^Animation Editor$")
