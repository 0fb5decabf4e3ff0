"""Pixel art is detected with no setting, and a script can turn that off."""
import numpy

from habits import duplicate, write
from sprites import ROBOT, save_waving_robot
from support import Case, Gimp, blank_image, frames, inspect, put_layer, run


def robots():
    image = blank_image(64, 32)
    for name, x in ("robot 1", 4), ("robot 2", 41):
        put_layer(image, name, ROBOT, (x, 9, *ROBOT.shape[1::-1]))
    return image


def count_colors(pictures):
    colors = numpy.concatenate(pictures).reshape(-1, 4)
    return len(numpy.unique(colors[colors[:, 3] > 0], axis=0))


class Detection(Case):
    def opened_gif(self):
        return run("file-gif-load", file=save_waving_robot(self.folder / "robot.gif"))[0]

    def test_an_opened_gif_keeps_its_colors_unless_detection_is_off(self):
        image = self.opened_gif()
        self.assertEqual(count_colors(frames(image)), 5)
        self.assertGreater(count_colors(frames(image, detect_pixel_art=False)), 5)

    def test_the_new_image_is_rgb_and_a_strict_script_goes_on(self):
        image = self.opened_gif()
        out, _ = run("plug-in-inbetween", image=image)
        self.assertEqual(out.get_base_type(), Gimp.ImageBaseType.RGB)
        (warnings,) = run("plug-in-inbetween-export", image=robots(), colors=3, strict=True,
                          file=self.folder / "few.gif")
        self.assertEqual(warnings, "")

    def test_inspect_says_why_it_is_pixel_art(self):
        for settings, wanted in (({}, "detected"), ({"detect_pixel_art": False}, "off"),
                                 ({"pixel_art": True}, "on"),
                                 ({"pixel_art": True, "detect_pixel_art": False}, "on")):
            self.assertEqual(inspect(robots(), **settings)["pixel-art"], wanted)

    def test_any_precision_is_detected(self):
        image = robots()
        for precision in Gimp.Precision.U16_NON_LINEAR, Gimp.Precision.FLOAT_LINEAR:
            image.convert_precision(precision)
            self.assertEqual(inspect(image)["pixel-art"], "detected")

    def test_text_is_not_pixel_art(self):
        for antialias in True, False:
            image = blank_image()
            layer = write(image, "Hello, world", 14, 10, 10)
            layer.set_antialias(antialias)
            duplicate(layer, 11, 0)
            self.assertEqual(inspect(image)["pixel-art"], "off")
