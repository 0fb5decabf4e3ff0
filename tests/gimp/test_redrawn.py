"""Keys drawn afresh with GIMP's paintbrush."""
import cmath
import math

import numpy

from support import Case, Gimp, blank_image, frames, inspect, pixels, put_layer, put_path

SIZE = 300
SHOULDER = 150 + 100j


def ring(centre, radius):
    return [centre + cmath.rect(radius, math.tau * i / 40) for i in range(41)]


def arm(degrees):
    return [SHOULDER, SHOULDER + cmath.rect(80, math.radians(degrees))]


def figure(degrees):
    return [ring(150 + 55j, 25), [150 + 80j, 150 + 180j], [115 + 270j, 150 + 180j, 185 + 270j],
            arm(130), arm(degrees)]


def face(smile):
    mouth = [150 + 45 * u + (200 + smile * (0.5 - u * u)) * 1j for u in numpy.linspace(-1, 1, 20)]
    eyes = [ring(x + 120j, 14 - smile / 8) for x in (110, 190)]
    return [ring(150 + 150j, 110), *eyes, mouth]


def brushed(image, name, lines, size=5, hardness=1.0, shake=0):
    """A new layer with those lines. A hand with another `shake` strays in other places."""
    layer = put_layer(image, name)
    Gimp.context_set_defaults()
    Gimp.context_enable_dynamics(False)
    Gimp.context_set_brush_size(size)
    Gimp.context_set_brush_hardness(hardness)
    for line in lines:
        points = numpy.concatenate([numpy.linspace(a, b, 2 + int(abs(b - a) / 6))
                                    for a, b in zip(line, line[1:])])
        if shake:
            points += numpy.sin(points.imag / 17 + shake) + 1j * numpy.sin(points.real / 13 + shake)
        Gimp.paintbrush_default(layer, [float(v) for p in points for v in (p.real, p.imag)])
    return layer


def keys(*drawings, paper=None, **brush):
    image = blank_image(SIZE, SIZE)
    for n, lines in enumerate(drawings):
        if paper is not None:
            put_layer(image, f"key {n}", paper)
        layer = brushed(image, f"key {n}", lines, shake=2 * n + 1, **brush)
        if paper is not None:
            image.merge_down(layer, Gimp.MergeType.CLIP_TO_IMAGE)
    return image


def ink(picture):
    """How much of white light each pixel takes away."""
    return picture[..., 3] / 255 * (1 - (picture[..., 1] / 255) ** 2.2)


def widened(mask, reach):
    for axis in 0, 1:
        mask = numpy.any([numpy.roll(mask, i, axis) for i in range(-reach, reach + 1)], 0)
    return mask


class Redrawn(Case):
    def assert_shows(self, frame, lines, reach=4, slack=0.01, **brush):
        """The frame has those lines, at full strength, and nothing else."""
        got = ink(frame)
        wanted = ink(pixels(brushed(blank_image(SIZE, SIZE), "wanted", lines, **brush)))
        self.assertLess(got[~widened(wanted > 0.1, reach)].sum(), slack * wanted.sum(), "stray ink")
        self.assertLess(wanted[~widened(got > 0.6 * wanted.max(), reach + 2)].sum(),
                        slack * wanted.sum(), "missing ink")
        self.assert_close((got ** 2).sum() / (wanted ** 2).sum(), 1, 0.15)

    def test_an_arm_swings_up(self):
        image = keys(figure(55), figure(-35))
        self.assertEqual(inspect(image)["warnings"], [])
        for n, frame in enumerate(frames(image, inbetweens=5)):
            self.assert_shows(frame, figure(55 - 15 * n))

    def test_a_soft_brush(self):
        brush = dict(size=14, hardness=0.25)
        middle = frames(keys(figure(50), figure(-20), **brush), inbetweens=1)[1]
        self.assert_shows(middle, figure(15), **brush)

    def test_a_face_frowns(self):
        self.assert_shows(frames(keys(face(35), face(-25)), inbetweens=1)[1], face(5), reach=3)

    def test_a_face_on_paper(self):
        middle = frames(keys(face(35), face(-25), paper=(255, 255, 255, 255)), inbetweens=1)[1]
        self.assertTrue((middle[..., 3] == 255).all())
        self.assert_shows(middle, face(5), reach=3)

    def test_a_path_leads_an_arm_up_against_the_head(self):
        image = keys(figure(72), figure(-55))
        for n, degrees in enumerate((72, -55)):
            put_path(image, f"key {n}: arm", [(p.real, p.imag) for p in arm(degrees)])
        # The ink that arm and head share can go only one way.
        self.assert_shows(frames(image, inbetweens=1)[1], figure(8.5), slack=0.02)
