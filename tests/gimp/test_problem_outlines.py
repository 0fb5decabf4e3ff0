"""The preview and the editor outline a doubtful place while they show its gap."""
import numpy

import controls
from editor import PAPER, SIZE, Case, paper
from gui import Window, wait_for, wait_for_plug_in
from support import put_path
from test_dialog import LIST_WIDTH
from test_problems import BOX, star_to_s

MAGENTA = (204, 0, 153)


def find_box(picture, color):
    ys, xs = numpy.nonzero((picture == color).all(2))
    return numpy.array([xs.min(), ys.min(), numpy.ptp(xs) + 1, numpy.ptp(ys) + 1]) if len(xs) \
        else None


def wait_for_outline(window, area, wanted):
    """Until it is about at that box, in the frame's pixels; or for None, until there is none.
    `area` is the slice of the window that has the frame and no thumbnails."""
    def shows():
        picture = window.picture()[area]
        frame, outline = find_box(picture, PAPER), find_box(picture, MAGENTA)
        if frame is None or outline is None or wanted is None:
            return frame is not None and outline is None and wanted is None
        outline[:2] -= frame[:2]
        return abs(outline * SIZE[0] / frame[2] - wanted).max() < 0.2 * wanted[2]

    wait_for(f"the outline to be {wanted}", shows)


def filmed():
    """The camera shows the top left of the canvas at one and a half times its size."""
    image = star_to_s(paper())
    for name in "star", "letter":
        put_path(image, name + ": camera", [(0, 0), (320, 0), (320, 200), (0, 200)], closed=True)
    return image


class Outlines(Case):
    def test_the_preview(self):
        self.show(filmed())
        self.choose("r", "i", "i")
        dialog, area = Window.titled("^Inbetween$"), numpy.s_[:, LIST_WIDTH:]
        zoomed = [1.5 * value for value in BOX]
        wait_for_outline(dialog, area, zoomed)
        # The warning's text lies between the scrubber and the first setting.
        dialog.press("alt+i", "shift+Tab", "shift+Tab", "Home", *12 * ["Right"])
        wait_for_outline(dialog, area, zoomed)
        dialog.snap("problem-preview")
        dialog.press("End")
        wait_for_outline(dialog, area, None)
        dialog.press("Escape")
        wait_for_plug_in()

    def test_the_editor(self):
        editor = self.edit(filmed())
        x, y, width, height = controls.box(editor.controls["Canvas"])
        area = numpy.s_[y:y + height, x:x + width]
        editor.go_to(0.48)
        wait_for_outline(editor, area, [1.5 * value for value in BOX])
        editor.push("Warnings")
        editor.wait_for_text("“star” to “letter”")
        editor.snap("problem-editor")
        editor.press("Escape")
        editor.go_to(1)
        wait_for_outline(editor, area, None)
