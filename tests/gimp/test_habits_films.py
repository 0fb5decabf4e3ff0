"""Opened GIF and WebP files, made smoother."""
import numpy
from PIL import Image, ImageSequence

from habits import WHITE, Habit, fish, having, middle_of, open_file, photograph, write
from support import delays, inbetween, inspect, run, stack

CLEAR, ORANGE = (0, 0, 0, 0), (255, 153, 34)


class Film(Habit):
    def opened(self, name, pictures, **options):
        """The image, and the frames that another decoder finds in its file."""
        file = self.folder / name
        first, *rest = [Image.fromarray(picture) for picture in pictures]
        first.save(file, save_all=True, append_images=rest, **options)
        with Image.open(file) as played:
            shown = [numpy.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(played)]
        return open_file(file), shown

    def assert_plays(self, image, shown, within=0):
        """The keys are as the player shows them. Returns the frames halfway between."""
        self.assertEqual(len(inspect(image)["keys"]), len(shown))
        shots = self.shoot(image)
        for shot, wanted in zip(shots[::2], shown):
            self.assert_close(shot[..., 3], wanted[..., 3], within)
            self.assert_close(shot[wanted[..., 3] > 0], wanted[wanted[..., 3] > 0], within)
        return shots[1::2]

    def assert_swims(self, shots, places, within=1.5):
        start = middle_of(having(fish(100), ORANGE))[0] - 100
        self.assert_close([middle_of(having(shot, ORANGE))[0] - start for shot in shots], places,
                          within)


def swim(ground, places=(60, 120, 180)):
    pictures = [fish(x, ground=ground) for x in places]
    for picture in pictures:
        picture[..., 3] = 255 * (picture[..., 3] > 127)
    return pictures


class Gifs(Film):
    def test_every_disposal(self):
        for ground, disposal in (WHITE, 0), (WHITE, 1), (WHITE, 2), (CLEAR, 2):
            with self.subTest(ground=ground, disposal=disposal):
                image, shown = self.opened("a.gif", swim(ground), duration=200, disposal=disposal)
                self.assert_read(image, "KKK")
                self.assert_swims(self.assert_plays(image, shown), [90, 150])

    def test_patches_that_are_taken_back(self):
        image, shown = self.opened("a.gif", swim(WHITE, (-99, 120, 180, 240)), duration=200,
                                   disposal=[1, 3, 3, 3])
        self.assert_plays(image, shown)

    def test_the_duration_is_kept(self):
        for given, kept in ([200, 120, 500], 820), (0, 300):
            image, _ = self.opened("a.gif", swim(WHITE), duration=given)
            times = delays(inbetween(image))
            self.assertEqual(sum(times), kept)
            self.assertLessEqual(max(times[:-1]), 50)


class Habits(Film):
    def test_a_gif_optimised_by_gimp_with_a_repeated_frame(self):
        image, shown = self.opened("a.gif", swim(WHITE), duration=200, disposal=2)
        image = run("plug-in-animationoptimize", image=image, drawables=stack(image)[:1])[0]
        image.insert_layer(stack(image)[1].copy(), None, 1)
        run("file-gif-export", image=image, file=self.folder / "b.gif", as_animation=True)
        image = open_file(self.folder / "b.gif")
        self.assert_swims(self.assert_plays(image, shown[:2] + shown[1:]), [90, 120, 150])

    def test_a_sprite_over_a_picture(self):
        ground = (photograph() // 32 * 32 | (0, 0, 0, 255)).astype(numpy.uint8)
        pictures = [numpy.where(sprite[..., 3:] > 0, sprite, ground)
                    for sprite in swim(CLEAR, (60, 100, 140, 180, 220))]
        image, shown = self.opened("a.gif", pictures, duration=200)
        shots = self.assert_plays(image, shown)
        self.assert_swims(shots, [80, 120, 160, 200], 3)
        self.assert_close(shots[0][:60], shown[0][:60], 12)

    def test_webp(self):
        for ground, lossless in (WHITE, True), (CLEAR, True), (WHITE, False):
            with self.subTest(ground=ground, lossless=lossless):
                image, shown = self.opened("a.webp", swim(ground), duration=[150, 250, 100],
                                           lossless=lossless, minimize_size=True)
                self.assert_read(image, "KKK")
                self.assert_swims(self.assert_plays(image, shown), [90, 150])
                self.assertEqual(sum(delays(inbetween(image))), 500)

    def test_a_caption_added_on_top_is_still(self):
        image, _ = self.opened("a.gif", swim(WHITE), duration=200)
        write(image, "Off we go", 20, 10, 10)
        self.assert_read(image, "KKKS")

    def test_a_frame_left_out_keeps_its_patch_and_its_time(self):
        image, shown = self.opened("a.gif", swim(WHITE), duration=200, disposal=1)
        stack(image)[1].set_name(stack(image)[1].get_name() + " (ignore)")
        self.assert_plays(image, shown[::2])
        self.assertEqual(sum(delays(inbetween(image))), 600)
