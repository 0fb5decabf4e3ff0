"""Looking and playing in the Animation Editor, and what its window offers a screen reader."""
import numpy

import controls
from controls import Atspi
from editor import SIZE, Case, assert_close, ends, lines
from gui import F1, Window, wait_for, xdotool

CONTROLS = {getattr(Atspi.Role, role) for role in (
    "PUSH_BUTTON", "TOGGLE_BUTTON", "RADIO_BUTTON", "CHECK_BOX", "SPIN_BUTTON", "COMBO_BOX",
    "DRAWING_AREA", "MENU_ITEM", "CHECK_MENU_ITEM")}


def find_controls(node):
    for child in controls.children(node):
        yield from [child] if child.get_role() in CONTROLS else find_controls(child)


class View(Case):
    def test_zoom_and_pan(self):
        image = lines(50, 250)
        editor = self.edit(image)
        fitted = editor.paper_box()

        def wait_for_paper(left, top, zoom=1):
            wanted = left, top, left + zoom * SIZE[0], top + zoom * SIZE[1]
            wait_for(f"the paper at {wanted}",
                     lambda: abs(numpy.subtract(editor.paper_box() or 0, wanted)).max() <= 2)

        x, y = controls.middle(editor.controls["Canvas"])
        left, top = x - 240, y - 150
        editor.press("1")
        wait_for_paper(left, top)
        editor.slide([(x, y), (x + 30, y + 10)], button=2)
        wait_for_paper(left + 30, top + 10)
        xdotool("keydown", "space", "mousemove_relative", "--", -50, 0, "keyup", "space",
                "click", 5)
        wait_for_paper(left - 20, top - 30)
        editor.slide([(left - 20, top - 30)], held="ctrl", button=5)
        wait_for_paper(left - 20, top - 30, 1 / 1.2)
        editor.locate()
        editor.drag((40, 100), (40, 200))
        editor.snap("zoom")

        # However far it is scrolled, some of the canvas stays in sight.
        xdotool("click", "--repeat", 20, "--delay", 1, 4)
        wait_for("a rim", lambda: (box := editor.paper_box()) and 46 <= box[3] - box[1] <= 49)
        editor.push("Fit in Window")
        wait_for("the whole canvas", lambda: editor.paper_box() == fitted)
        editor.save_and_close()
        assert_close(ends(image, 0)[1], [(40, 100), (40, 200)])

    def test_step_and_play_backwards(self):
        editor = self.edit(lines(50, 250))
        editor.press("Right", "Right", "Right")
        editor.push("Step Back")
        editor.wait_for_time(0.08)
        editor.wait_for_text("^Frame 3 of 26$")
        editor.wait_for_ink((240, 66))

        editor.go_to(0.96)
        editor.press("Right", "Home", "equal")  # Stepping onto a key selects it.
        editor.wait_for_time(1)
        editor.enter("Speed", -0.05)
        editor.push("Play")
        self.assertGreater(wait_for("play", lambda: editor.time() < 0.9 and editor.time()), 0.2)
        editor.push("Stop")
        editor.wait_for_time(0)
        self.assertFalse(controls.has(editor.controls["Play"], "CHECKED"))

    def test_a_draft_shows_only_while_playing(self):
        editor = self.edit(lines(150, 150))
        x, y = editor.place((240, 150))

        def darkest():
            return editor.picture()[y - 6:y + 7, x].min()

        editor.wait_for_ink((240, 150))
        exact = darkest()
        editor.pick("Draft", 3)
        editor.press("p")
        wait_for("a blurred line", lambda: darkest() > exact + 40)
        editor.press("p")
        wait_for("a sharp line", lambda: darkest() == exact)

    def test_onion_skins_and_a_trail(self):
        editor = self.edit(lines(50, 150, 250))
        editor.press("Page_Down", "s")
        editor.wait_for_color((140, 50), lambda red, green, blue: red > green + 30)
        editor.wait_for_color((140, 250), lambda red, green, blue: green > red + 30)
        editor.tap((140, 150))
        editor.push("Trail")
        for y in 90, 210:
            editor.wait_for_color((240, y), lambda red, green, blue: red > blue + 200)
        editor.snap("trail")
        editor.push("Onion Skins")
        x, y = editor.place((140, 50))
        wait_for("no skin", lambda: editor.picture()[y - 3:y + 4, x].min() == 240)

    def test_every_control_has_a_name_and_a_tooltip_and_all_fits(self):
        editor = self.edit(lines(50, 250))
        editor.press("ctrl+shift+v")
        editor.push("Dismiss")
        found = controls.steadily(lambda: [node for node in find_controls(editor.controls.root)
                                           if controls.has(node, "VISIBLE")])
        self.assertGreater(len(found), 80)
        self.assertEqual([(node.get_role_name(), node.get_name()) for node in found
                          if not (node.get_name() and node.get_description())], [])
        _, top, _, height = controls.box(editor.controls["Draft"])
        self.assertLess(top + height, editor.box()[3])

        editor.press(f"shift+{F1}")
        shortcuts = Window.titled("^Keyboard Shortcuts$")
        labels = controls.Controls("Keyboard Shortcuts").of_role("LABEL")
        listed = {node.get_name() for node in labels}
        self.assertLessEqual({"K", "P", "U", "Delete", "=", "R", "Ctrl+S"}, listed)
        editor.snap("shortcuts")
        for window in editor, shortcuts:
            self.assertLessEqual(window.box()[2], 1366)
            self.assertLessEqual(window.box()[3], 700)
        shortcuts.press("Escape")
        shortcuts.wait_until_closed()
