"""Selecting, styling, pairing and pasting strokes in the Animation Editor."""
import subprocess
from xml.etree import ElementTree

from editor import Case, assert_close, document, ends, lines, paper, ring
from gui import PATIENCE, opened_by, wait_for, xdotool
from support import frames, put_layer, put_path

SVG = "image/svg+xml"


def clipboard(kind):
    return subprocess.run(["xclip", "-o", "-selection", "clipboard", "-t", kind],
                          capture_output=True, text=True, timeout=PATIENCE).stdout


class Strokes(Case):
    def test_select_transform_paste_and_mend_a_pair(self):
        image = paper()
        for name, y in ("a", 60), ("b", 200):
            put_layer(image, name)
            put_path(image, name, [(60, y), (180, y)], [(300, y), (420, y)])
        editor = self.edit(image)
        editor.press("a")
        editor.tap((120, 60), (360, 200))
        editor.tap((360, 60), (120, 200))
        editor.snap("pair")
        editor.press("Page_Down", "s")
        editor.drag((30, 170), (210, 170), (210, 230), (30, 230))
        editor.drag((120, 200), (120, 240))
        menu = opened_by(lambda: editor.tap((120, 240), button=3))
        editor.snap("select")
        xdotool("key", "c")
        menu.wait_until_closed()
        editor.press("ctrl+v")
        editor.drag((120, 240), (120, 280))
        editor.save_and_close()

        self.assertEqual([(pair["from"]["stroke"], pair["to"]["stroke"], pair.get("direction"))
                          for pair in document(image)["pairs"]], [(0, 1, None), (1, 0, "reversed")])
        assert_close(sorted(start[1] for start, _ in ends(image, 1)), [200, 240, 280])

    def test_handles_turn_and_scale_and_escape_drops_a_drag(self):
        image = lines(150, 150)
        editor = self.edit(image)
        margin, stalk = 10 / editor.zoom + 1, 24 / editor.zoom
        editor.press("s", "Page_Down")
        editor.tap((240, 150))
        editor.drag((380 + margin, 150 + margin), (240 + margin / 2, 150 + margin))
        editor.drag((171, 150 - margin - stalk), (260, 153), held="ctrl")
        editor.wait_for_color((168, 90), lambda red, green, blue: blue > red + 100)
        editor.snap("handles")
        xdotool("mousemove", "--window", editor.id, *editor.place((168, 120)), "mousedown", 1,
                "mousemove_relative", 100, 0, "key", "Escape", "mouseup", 1)
        editor.save_and_close()
        assert_close(ends(image, 0), [[(100, 150), (380, 150)]])
        assert_close(sorted(ends(image, 1)[0], key=lambda end: end[1]), [(168, 78), (168, 222)], 6)

    def test_a_stroke_has_its_own_look_and_life(self):
        image = lines(20, 20, 20)
        editor = self.edit(image)
        editor.push("b")
        editor.enter("Width", 12)
        editor.push("Fill")
        editor.drag(*ring(240, 150, 60))
        editor.choose(lambda: editor.tap((240, 150), button=3), "e")
        editor.wait_for_text("last key that has them")
        editor.save_and_close()
        pictures = frames(image)
        self.assertEqual(tuple(pictures[25][150, 240]), (255, 204, 77, 255))
        self.assertEqual(tuple(pictures[25][150, 302]), (0, 0, 0, 255))
        for absent in pictures[0], pictures[50]:
            self.assertEqual(absent[60:].min(), 240)

    def test_the_clipboard_goes_to_and_from_another_program(self):
        image = lines(50, 250)
        editor = self.edit(image)
        editor.press("ctrl+a", "ctrl+c")
        copied = ElementTree.fromstring(wait_for("SVG", lambda: clipboard(SVG)))
        self.assertRegex(copied.find(".//{*}path").get("d"), r"M ?100[ ,]50\b.*380[ ,]50")

        other = subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard", "-t", SVG],
                                 stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(other.wait)
        self.addCleanup(other.kill)
        other.stdin.write('<svg xmlns="http://www.w3.org/2000/svg"><rect x="20" y="100" width="40"'
                          ' height="60" fill="#00f" transform="translate(10 0)"/></svg>')
        other.stdin.close()
        wait_for("the other program's SVG", lambda: "rect" in clipboard(SVG))
        editor.press("ctrl+v")
        editor.wait_for_color((50, 130), lambda red, green, blue: blue - red == 255)

        # It has no outline, which must not leave the brush with no colour.
        editor.enter("Width", 6)
        editor.press("d")
        editor.drag((440, 100), (440, 200))
        editor.save_and_close()
        picture = frames(image)[10]
        self.assertEqual(tuple(picture[130, 65]), (0, 0, 255, 255))
        self.assertEqual(tuple(picture[150, 441]), (0, 0, 0, 255))


class Parts(Case):
    def test_nodes_the_eraser_order_and_gimp_s_colors(self):
        image = paper()
        editor = self.edit(image)
        editor.drag((100, 100), (380, 100))
        self.gimp.press("x")  # GIMP's foreground is now white, and its background black.
        self.addCleanup(self.gimp.press, "x")
        editor.enter("Width", 12)
        editor.drag((240, 50), (240, 250))
        editor.press("shift+e")
        editor.enter("Radius", 20)
        editor.drag((220, 200), (260, 200))
        editor.press("shift+s")
        editor.tap((150, 100))
        editor.drag((380, 100), (380, 160))
        editor.wait_for_handle((380, 160))
        editor.snap("nodes")
        editor.press("x", "ctrl+Up", "k")
        editor.save_and_close()
        assert_close(ends(image, 0), [[(240, 50), (240, 180)], [(240, 220), (240, 250)],
                                      [(100, 100), (380, 160)]], 3)
        self.assertEqual(document(image)["styles"][2]["color"], "#ffffff")
