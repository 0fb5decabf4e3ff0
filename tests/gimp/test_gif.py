"""Exported GIF files, as Pillow plays them."""
import numpy
from PIL import Image, ImageSequence

from exports import Case, drawn, hop, on_white, play, shading, squares, ticks, triangle
from support import Failure, Gimp, blank_image, levels, put_layer, put_path, run, stack

RED = {"fill_color": "red", "inbetweens": 5}


def twice(file):
    """The GIF with its frames written out twice, as a player that never clears would show it."""
    data = file.read_bytes()
    first_frame = data.index(b"\x21\xf9\x04", 13 + 3 * (2 << (data[10] & 7)))
    return data[:-1] + data[first_frame:]


def colors_of(frames):
    return numpy.unique(numpy.array([picture * (picture[..., 3:] > 0) for picture, _ in frames])
                        .view(numpy.uint32))


def blurred_error(got, wanted):
    """In levels, between the means of 4 x 4 pixels, which is fair to dither."""
    difference = got[..., :3].astype(int) - wanted[..., :3]
    return abs(difference.reshape(len(got) // 4, 4, -1, 4, 3).mean((1, 3))).mean()


def with_colors(count, box):
    """Two keys in which that many colours, all close together, change places."""
    image = blank_image(16, 16)
    numbers = numpy.arange(box[2] * box[3]).reshape(box[3], box[2]) % count
    for name, n in ("a (key)", numbers), ("b (key)", count - 1 - numbers):
        put_layer(image, name, numpy.dstack([n % 8, n // 8 % 8, n // 64, 255 + 0 * n]), box)
    return image


class Gif(Case):
    def assert_plays(self, file, wanted, within=0):
        got = ticks(play(file))
        self.assertEqual(len(got), len(ticks(wanted)), "the duration")
        for ours, theirs in zip(got, ticks(wanted)):
            solid = theirs[..., 3] >= 128
            numpy.testing.assert_array_equal(ours[..., 3] > 0, solid)
            self.assert_close(ours[solid][:, :3], theirs[solid][:, :3], within)

    def test_transparency_leaves_no_trail_on_either_round(self):
        image = hop()
        put_layer(image, "sun (still)", (255, 200, 0, 255), (90, 60, 20, 20))
        for loop in "once", "cycle", "ping-pong":
            with self.subTest(loop):
                file = self.export(image, "hop.GiF", loop=loop, **RED)
                self.assert_plays(twice(file), 2 * drawn(image, loop=loop, **RED), 24)
                self.assertEqual(self.warnings, "")

    def test_one_palette_and_only_what_changes(self):
        image = hop(shading())
        file = self.export(image, "hop.gif", **RED)
        self.assert_plays(file, drawn(image, **RED), 56)
        self.assertLessEqual(len(colors_of(play(file))), 256)
        with Image.open(file) as gif:
            boxes = [frame.dispose_extent for frame in ImageSequence.Iterator(gif)]
        for left, top, right, bottom in boxes[1:]:
            self.assertLess((right - left) * (bottom - top), 70 * 70)
        self.assertEqual(tuple(play(file)[0][0][162, 40]), (255, 0, 0, 255), "flat color is exact")

    def test_flat_art_is_no_larger_than_gimps_own(self):
        image, stock = hop((250, 240, 200, 255)), self.folder / "stock.gif"
        frames = run("plug-in-inbetween", image=image, **RED)[0]
        run("file-gif-export", file=stock, as_animation=True,
            image=run("plug-in-animationoptimize", image=frames, drawables=stack(frames)[:1])[0])
        self.assertLess(self.export(image, "a.gif", **RED).stat().st_size,
                        stock.stat().st_size)

    def test_shading_does_not_band_and_looks_the_same_when_it_shows_again(self):
        frames = play(self.export(hop(shading()), "a.gif", **RED))
        self.assertLess(blurred_error(frames[0][0][:120], shading()[:120]), 1)
        for picture, _ in frames:
            numpy.testing.assert_array_equal(picture[:40], frames[0][0][:40])
        numpy.testing.assert_array_equal(frames[-1][0][:120], frames[0][0][:120])

    def test_each_slide_has_its_own_colors(self):
        image, slides = blank_image(), [numpy.roll(shading()[..., :3], n, 2) for n in range(3)]
        for number, slide in enumerate(slides):
            put_layer(image, f"slide {number}", numpy.dstack([slide, shading()[..., 3]]))
        errors = [max(abs(picture[..., :3] - slide).mean() for slide, (picture, _) in zip(
            slides, play(self.export(image, "a.gif", easing="hold", colors=colors)), strict=True))
            for colors in (255, 256)]
        self.assertLess(errors[1], 0.75 * errors[0])

    def test_lossy_is_smaller_and_keeps_still_pixels_still(self):
        grain = numpy.random.default_rng(1).integers(0, 14, (200, 200, 4)) * (1, 1, 1, 0)
        image, sizes = hop(grain + shading() // (2, 2, 2, 1)), []
        for lossy in 0, 40, 100:
            file = self.export(image, "a.gif", lossy=lossy, **RED)
            sizes.append(file.stat().st_size)
            for (ours, _), (theirs, _) in zip(play(file), drawn(image, **RED), strict=True):
                self.assertLess(blurred_error(ours, theirs), 2)
                numpy.testing.assert_array_equal(ours[:40], play(file)[0][0][:40])
        self.assertLess(sizes[1], 0.9 * sizes[0])
        self.assertLess(sizes[2], 0.65 * sizes[0])

    def test_dither_is_truer_and_stands_still(self):
        image, errors = hop(shading()), []
        for dither in False, True:
            frames = play(self.export(image, "a.gif", dither=dither, colors=16, **RED))
            self.assertEqual(len(colors_of(frames)), 16)
            for picture, _ in frames:
                numpy.testing.assert_array_equal(picture[:40], frames[0][0][:40])
            errors.append(blurred_error(frames[0][0][:120], shading()[:120]))
        self.assertLess(errors[1], errors[0])

    def test_transparency_counts_as_a_color(self):
        self.assertEqual(len(colors_of(play(self.export(hop(), "a.gif", colors=2, **RED)))), 2)

    def test_colors_that_fit_stay_exact(self):
        whole, part = (0, 0, 16, 16), (0, 0, 16, 15)
        for count, box in (256, whole), (255, whole), (128, whole), (128, part), (4, part):
            with self.subTest(count=count, box=box):
                image, settings = with_colors(count, box), {"easing": "hold", "inbetweens": 2}
                file = self.export(image, "a.gif", dither=True, **settings)
                self.assert_plays(twice(file), 2 * drawn(image, **settings))

    def test_a_full_palette_stores_only_what_changes(self):
        grey = numpy.random.default_rng(1).integers(0, 256, (100, 100, 1)) * (1, 1, 1, 0)
        image = blank_image(100, 100)
        put_layer(image, "backdrop", grey + (0, 0, 0, 255))
        for name, x in ("a", 4), ("b", 24):
            put_layer(image, name)
            for part, y in ("high", 4), ("low", 96):
                put_path(image, f"{name}: {part}", [(x + y // 2, y), (x + y // 2 + 9, y)])
        file = self.export(image, "a.gif", inbetweens=9)
        self.assert_plays(twice(file), 2 * drawn(image, inbetweens=9))
        self.assertLess(file.stat().st_size, 2 * grey[..., 0].size, "one backdrop, and scraps")

    def test_pixel_art_gains_no_color_and_warns_of_a_loss(self):
        image, settings = with_colors(64, (0, 0, 16, 16)), {"easing": "hold", "pixel_art": True}
        frames = play(self.export(image, "a.gif", colors=8, **settings))
        self.assertLess(set(colors_of(frames)), set(colors_of(drawn(image, **settings))))
        self.assertIn("room for 8", self.warnings)

    def test_equal_frames_merge_and_keep_their_time(self):
        image, settings = hop(), {"easing": "hold", "frame_rate": 30.0}
        file = self.export(image, "a.gif", **settings)
        self.assertEqual([delay for _, delay in play(file)], [1000, 1000, 30])
        self.assert_plays(file, drawn(image, **settings))

    def test_a_hold_longer_than_one_delay_can_be(self):
        image = levels(40, 40, 160, names=["a (600 s)", "b (600 s)", "c"])
        frames = play(self.export(image, "a.gif", easing="hold", inbetweens=1))
        self.assertEqual([delay for _, delay in frames], [600000, 600000, 40])

    def test_nothing_moves_or_nothing_shows(self):
        for y, background in (40, "white"), (-90, "white"), (-90, "transparent"):
            with self.subTest(y=y, background=background):
                image = levels(y, y)
                self.assert_plays(self.export(image, "a.gif", background_color=background),
                                  drawn(image, background_color=background))

    def test_empty_frames_first_last_and_between(self):
        for heights in (-90, 100, 290), (100, -300, 100):
            image = levels(*heights)
            file = self.export(image, "a.gif", inbetweens=3)
            self.assert_plays(twice(file), 2 * drawn(image, inbetweens=3))

    def test_it_repeats_unless_told_not_to(self):
        with Image.open(self.export(hop(), "a.gif")) as gif:
            self.assertEqual(gif.info["loop"], 0)
        with Image.open(self.export(hop(), "a.gif", repeat=False)) as gif:
            self.assertNotIn("loop", gif.info)

    def test_a_matte_keeps_edges_soft(self):
        image = hop()
        got = play(self.export(image, "a.gif", matte_color="white", inbetweens=2))
        for (ours, _), (theirs, _) in zip(got, drawn(image, background_color="white", inbetweens=2),
                                          strict=True):
            self.assert_close(on_white(ours), on_white(theirs), 8)
            self.assertEqual(ours[0, 0, 3], 0)

    def test_a_fade_on_transparency_warns(self):
        for image in levels(40, 160), squares((20, 20), (90, 20)):
            stack(image)[1].set_opacity(20)
            self.export(image, "a.gif")
            self.assertRegex(self.warnings, "fades.*all or nothing")
            with self.assertRaisesRegex(Failure, "strict"):
                self.export(image, "strict.gif", strict=True)
            self.assertFalse((self.folder / "strict.gif").exists())
            for remedy in "background_color", "matte_color":
                self.export(image, "a.gif", **{remedy: "white"})
                self.assertNotIn("all or nothing", self.warnings)

    def test_a_hairline_is_no_fade(self):
        image = blank_image()
        for name, x in ("a", 50), ("b", 140):
            put_layer(image, name)
            put_path(image, name, triangle(x, 100), closed=True)
        self.export(image, "a.gif", stroke_width=1.0, strict=True)

    def test_a_line_that_would_be_lost_warns(self):
        self.export(levels(40.5, 160.5), "a.gif", stroke_width=0.4, inbetweens=1)
        self.assertIn("all or nothing", self.warnings)

    def test_a_glow_warns_and_a_soft_edge_does_not(self):
        radius = numpy.hypot(*numpy.indices((60, 60)) - 29.5)
        for blur, warns in (28, True), (4, False):
            image, alpha = blank_image(), 255 * numpy.clip((29 - radius) / blur, 0, 1)
            for name, x in ("ball 1", 10), ("ball 2", 91):
                put_layer(image, name, numpy.dstack([0 * alpha] * 3 + [alpha]), (x, 50, 60, 60))
            self.export(image, "a.gif", inbetweens=1)
            self.assertEqual("all or nothing" in self.warnings, warns)

    def test_any_kind_of_image(self):
        adobe, precision = Gimp.ColorProfile.new_rgb_adobe(), Gimp.Precision
        for name, convert in {
            "16-bit": lambda image: image.convert_precision(precision.U16_NON_LINEAR),
            "float": lambda image: image.convert_precision(precision.FLOAT_LINEAR),
            "linear": lambda image: image.convert_precision(precision.U8_LINEAR),
            "grey": lambda image: image.convert_grayscale(),
            "indexed": lambda image: image.convert_indexed(0, 0, 16, False, False, ""),
            "Adobe RGB": lambda image: image.set_color_profile(adobe),
        }.items():
            with self.subTest(name):
                image, settings = hop((60, 160, 90, 255)), {"inbetweens": 1, "stroke_width": 0.0}
                convert(image)
                wanted = drawn(image, fill_color="#d2b48c", **settings)
                file = self.export(image, "a.gif", fill_color="#d2b48c", **settings)
                self.assert_plays(file, wanted, 3)
                file = self.export(image, "a.webp", fill_color="#d2b48c", **settings)
                self.assert_plays(file, wanted, 1)
