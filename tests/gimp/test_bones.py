"""Art posed by bones, on layers and groups as GIMP really gives them."""
import json

import numpy

from support import (Case, Failure, Gimp, blank_image, frames, inbetween, inspect, pixels,
                     put_layer, put_path, run, stack)

RED, BLUE = (200, 30, 30, 255), (30, 30, 200, 255)
STRAIGHT, BENT = [(20, 60), (100, 60), (180, 60)], [(20, 60), (100, 60), (100, 140)]


def reshape(path, points):
    """Moves a path's anchors, as the Paths tool does."""
    path.remove_stroke(path.get_strokes()[0])
    values = [float(v) for point in points for v in 3 * point]
    path.stroke_new_from_points(Gimp.PathStrokeType.BEZIER, values, False)


class Posing(Case):
    def test_add_keyframe_then_move_an_anchor(self):
        image = blank_image()
        art = numpy.random.default_rng(3).integers(1, 256, (20, 160, 4), numpy.uint8)
        layer = put_layer(image, "arm", art, (20, 50, 160, 20))
        put_path(image, "arm: bones", STRAIGHT).set_visible(True)
        run("plug-in-inbetween-add-key", image=image, drawables=[layer])
        reshape(image.get_path_by_name("arm 2: bones"), BENT)

        first, _, last = frames(image, inbetweens=1, strict=True)
        self.assert_close(first, pixels(layer), 0)
        self.assert_close(last[50:70, 20:65], art[:, :45], 0)
        self.assert_close(last[95:140, 90:110], numpy.rot90(art[:, 115:], -1), 0)
        bones = inspect(image)["bones"]
        self.assertEqual([bone["parent"] for bone in bones], [-1, 0])
        self.assert_close(bones[1]["tail"], numpy.add((100, 60), 80 * 0.5 ** 0.5), 0.01)

    def test_a_copied_group_is_a_pose_of_its_pieces(self):
        image = blank_image()
        group = Gimp.GroupLayer.new(image, "arm")
        image.insert_layer(group, None, 0)
        put_layer(image, "upper", RED, (20, 50, 80, 20), group)
        put_layer(image, "fore", BLUE, (100, 54, 80, 12), group)
        image.insert_layer(group.copy(), None, 0)
        put_path(image, "arm: bones", STRAIGHT)
        put_path(image, "arm: bones copy", BENT)

        last = frames(image, inbetweens=1, strict=True)[2]
        self.assertEqual([tuple(last[y, x]) for x, y in ((50, 60), (100, 130), (150, 60))],
                         [RED, BLUE, (0, 0, 0, 0)])

    def test_a_pin_survives_xcf(self):
        image = blank_image()
        put_layer(image, "a", RED, (20, 50, 160, 20))
        put_layer(image, "b")
        put_path(image, "a: bones", [(20, 60), (100, 40), (180, 60)])
        put_path(image, "b: bones", [(120, 110), (110, 30), (180, 60)])
        pins = [{"path": "a: bones", "stroke": 0, "anchor": 2}]
        run("plug-in-inbetween-set-document", image=image,
            document=json.dumps({"version": 1, "pins": pins}))
        run("gimp-xcf-save", image=image, file=self.folder / "pinned.xcf")
        opened = run("gimp-xcf-load", file=self.folder / "pinned.xcf")[0]
        for position in 0.25, 0.5, 0.75:
            self.assert_close(inspect(opened, position)["bones"][1]["tail"], (180, 60), 0.01)

    def test_poses_alone_put_every_frame_in_this_image(self):
        image = blank_image()
        put_layer(image, "cat", RED, (20, 50, 160, 20))
        put_path(image, "bones", STRAIGHT)
        put_path(image, "bones", BENT)
        for _ in range(2):
            inbetween(image, inbetweens=1, destination="this-image")
        self.assertEqual([layer.get_name()[:9] for layer in stack(image)],
                         ["cat", "Frame 001", "Frame 002", "Frame 003"])
        self.assertEqual(tuple(pixels(stack(image)[3])[130, 100]), RED)

    def test_a_misfit_pose_is_refused(self):
        image = blank_image()
        for name, points in ("a", STRAIGHT), ("b", BENT[:2]):
            put_layer(image, name, RED, (20, 50, 160, 20))
            put_path(image, name + ": bones", points)
        with self.assertRaisesRegex(Failure, "“b: bones”.*2 anchors, where the skeleton has 3"):
            inbetween(image)
