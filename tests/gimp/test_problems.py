"""In-betweens that are still doubtful are reported, with their place."""
import json
import math

import numpy

from support import Case, Failure, blank_image, frames, inspect, put_layer, put_path, run

# Both shapes lie within this box of x, y, width and height, at the top left of the canvas.
SIZE, BOX = (480, 300), (30, 20, 120, 120)


def star():
    return [(90 + radius * math.sin(i * math.tau / 10), 85 - radius * math.cos(i * math.tau / 10))
            for i, radius in enumerate(5 * [60, 24])]


def letter_s():
    """Two bowls of three quarters of a circle each, 20 pixels thick."""
    def upper_bowl(radius):
        return [(radius * math.cos(angle), -25 - radius * math.sin(angle))
                for angle in numpy.radians(range(0, 271, 15))]

    side = upper_bowl(35) + [(-x, -y) for x, y in upper_bowl(15)[-2::-1]]
    return [(90 + sign * x, 80 + sign * y) for sign in (1, -1) for x, y in side]


def star_to_s(image):
    """Adds the two keys, as paths with no ink, which the dialogs and the editor fill."""
    for name, outline in ("star", star()), ("letter", letter_s()):
        put_layer(image, name)
        put_path(image, name, outline, closed=True)
    run("plug-in-inbetween-set-document", image=image,
        document=json.dumps({"version": 1, "editor": {"fill-color": [0, 0, 0, 1]}}))
    return image


class Problems(Case):
    def test_a_star_that_becomes_an_s_is_reported(self):
        image, style = star_to_s(blank_image(*SIZE)), {"fill_color": "black", "stroke_width": 0.0}
        report = inspect(image, 0, **style)
        problem = report["problems"][0]
        self.assertEqual((problem["gap"], problem["from"], problem["to"]), (0, "star", "letter"))
        self.assert_close(problem["box"], BOX, 12)
        (warning,) = report["warnings"]
        for words in "“star” to “letter”", problem["reason"], "top left", "Draw a key between":
            self.assertIn(words, warning)

        # A run drops each gap's match once its frames are made, and warns afterwards.
        _, told = run("plug-in-inbetween", image=image, inbetweens=3, **style)
        self.assertEqual(told, warning)
        with self.assertRaisesRegex(Failure, "top left"):
            frames(image, strict=True, **style)
        for frame in frames(image, inbetweens=3, **style):
            self.assertFalse(frame[frame[..., 3] > 0, :3].any(), "only the black fill is drawn")

    def test_what_no_frame_shows_is_not_reported(self):
        image = star_to_s(blank_image(*SIZE))
        for settings in {"easing": "hold"}, {"inbetweens": 0}:
            self.assertEqual(inspect(image, 0.5, fill_color="black", **settings)["problems"], [])

    def test_guides_are_not_reported(self):
        image = blank_image(*SIZE)
        for name, outline in ("star", star()), ("letter", letter_s()):
            put_layer(image, name, (255, 0, 0, 255), BOX)
            put_path(image, name, outline, closed=True)
        report = inspect(image, draw="pixels")
        self.assertTrue(report["strokes"])
        self.assertEqual(report["problems"], [])
