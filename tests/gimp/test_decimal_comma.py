"""In a locale that writes 0,5. It needs run-in-german."""
import json
import locale
import re

from exports import Case, play
from support import centre, inbetween, inspect, levels, paint, pixels, reopened, stack
from test_document import get, put
from test_keys import add_key, anchors, resample


class DecimalComma(Case):
    def setUp(self):
        super().setUp()
        locale.setlocale(locale.LC_NUMERIC, "")
        self.assertEqual(locale.localeconv()["decimal_point"], ",")
        self.image = levels(40.5, 100.5, 160.5, names=["a (0.2s)", "b (0,4s)", "c"])

    def test_names_inspect_and_the_document(self):
        styles = [{"path": "c", "width": 2.5, "color": "rgba(0, 0, 0, 0.5)", "pressure": [0.25, 1]}]
        put(self.image, styles=styles)
        self.assertEqual(get(reopened(self.image, self.folder))["styles"], styles)
        found = inspect(self.image, 0.25)
        self.assertEqual([key["time"] for key in found["keys"]], [0, 0.2, 0.6])
        self.assert_close(found["strokes"][0]["points"], [(40, 55.5), (160, 55.5)], 0.01)
        last = pixels(stack(inbetween(self.image, inbetweens=1))[-1])
        self.assert_close(last[160, 150], (0, 0, 0, 128), 1)

    def test_a_retouched_frame_keeps_its_place(self):
        inbetween(self.image, destination="this-image")
        self.assert_close(centre(pixels(stack(self.image)[2])), (100, 64.5), 0.05)
        paint(stack(self.image)[2], (5, 5, 1, 1), (255, 0, 0, 255))
        self.assertEqual([key["time"] for key in inspect(self.image)["keys"]], [0, 0.08, 0.2, 0.6])

    def test_exports(self):
        for name in "a.gif", "a.webp":
            self.assertEqual(sum(delay for _, delay in play(self.export(self.image, name))), 640)
        self.export(self.image, "a.png")
        self.assertEqual(len(json.loads((self.folder / "a.json").read_text())["frames"]), 16)
        svg = self.export(self.image, "a.svg", stroke_width=2.5).read_text()
        self.assertIn('stroke-width="2.5"', svg)
        self.assertEqual(re.findall(r"\d,\d", svg), [])

    def test_add_key_and_resample(self):
        self.assertEqual(add_key(self.image, "a (0.2s)").get_name(), "a 2 (0.2s)")
        path = resample(self.image, self.image.get_path_by_name("c"), 7.5)
        self.assert_close(anchors(path)[1], (47.5, 160.5), 0.01)
