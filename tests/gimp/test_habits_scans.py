"""Pencil drawings on paper, scanned or photographed, and opened as layers."""
import numpy
from PIL import Image

from habits import Habit, drawn, middle_of, new_file, open_as_layers, open_file, stick_figure
from support import Gimp

SIZE = 480, 300
PLACES = 110, 230, 350


def pencil(x, size=SIZE):
    def draw(pen, at):
        for points in stick_figure(0):
            points = [(x + 1.3 * u, 20 + 1.3 * v) for u, v in points + points[:len(points) > 20]]
            pen.line(at(points), "black", 9, "curve")
    return drawn(draw, size=size)[..., 3] / 255


def scan(x, size=SIZE, vignette=0.1, grain=4):
    random = numpy.random.default_rng(x)
    down, across = numpy.meshgrid(*[numpy.linspace(-1, 1, n) for n in size[::-1]], indexing="ij")
    light = 228 * (1 - vignette * (across**2 + down**2)**2 / 4)
    light += 10 * across * random.uniform(0.5, 1)
    grey = light * (1 - pencil(x, size) * random.uniform(0.55, 0.8, size[::-1]))
    grey += random.normal(0, grain, grey.shape)
    return Image.fromarray((grey[..., None] * (1, 0.98, 0.92)).clip(0, 255).astype(numpy.uint8))


class Scans(Habit):
    def files(self, extension="jpg", **options):
        files = [self.folder / f"{name}.{extension}" for name in ("crouch", "reach", "jump")]
        for file, x in zip(files, PLACES):
            scan(x, **options).save(file, quality=70)
        return files

    def assert_one_line_moves(self, image, left=0, top=0, size=SIZE):
        shots = [shot[top:top + size[1], left:left + size[0]] for shot in self.shoot(image)]
        self.assertEqual(len(shots), 5)
        for shot, x in zip(shots, range(110, 400, 60)):
            self.assertEqual(shot[..., 3].min(), 255)
            dark, wanted = shot[30:270, 50:430, 0] < 140, pencil(x)[30:270, 50:430] > 0.6
            self.assertGreater((dark & wanted).sum() / (dark | wanted).sum(), 0.6)
            self.assert_close(middle_of(dark), middle_of(wanted), 3)
            self.assert_close(shot[:20, :, 0].mean(), shots[0][:20, :, 0].mean(), 3)

    def test_turned_to_straighten_them(self):
        for angles in (0, -3), (2, -6):
            with self.subTest(angles):
                image = new_file(SIZE)
                for file, angle in zip(self.files()[::2], angles):
                    layer = open_as_layers(image, file)
                    layer.add_alpha()
                    layer.transform_rotate(numpy.radians(angle), True, 0, 0)
                self.assert_read(image, "SKK")
                dark = self.shoot(image)[1][..., 0] < 140
                self.assertGreater(dark.sum(), 0.7 * (pencil(230) > 0.6).sum())
                self.assert_close(middle_of(dark), middle_of(pencil(230) > 0.6), 10)

    def test_on_a_new_image(self):
        for options in {}, {"vignette": 0.45}, {"grain": 9, "extension": "png"}, {"grain": 1}:
            with self.subTest(options):
                image = new_file(SIZE)
                for file in self.files(**options):
                    open_as_layers(image, file)
                self.assert_read(image, "SKKK")
                self.assert_one_line_moves(image)

    def test_in_multiply(self):
        for over in "white", "the first", "nothing":
            with self.subTest(over):
                first, *rest = self.files()
                image = new_file(SIZE) if over == "white" else open_file(first)
                for file in [first] * (over == "white") + rest:
                    open_as_layers(image, file)
                for layer in image.get_layers()[:2 if over == "the first" else 3]:
                    layer.set_mode(Gimp.LayerMode.MULTIPLY)
                self.assert_read(image, "SKKK" if over == "white" else "KKK")
                self.assert_one_line_moves(image)

    def test_smaller_than_the_canvas(self):
        image = new_file((640, 400))
        for file in self.files():
            open_as_layers(image, file).set_offsets(80, 50)
        self.assert_read(image, "SKKK")
        self.assert_one_line_moves(image, 80, 50)

    def test_larger_than_the_canvas(self):
        image = new_file(SIZE)
        for file in self.files(size=(700, 420), vignette=0.4):
            open_as_layers(image, file).set_offsets(0, 0)
        self.assert_read(image, "SKKK")
        self.assert_one_line_moves(image)
