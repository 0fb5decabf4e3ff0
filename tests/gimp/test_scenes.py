"""Scenes of several tracks, through the procedures."""
import json

import numpy
from gi.repository import Gimp

from support import (Case, Failure, blank_image, centre, delays, frames, inbetween, inspect, level,
                     names, paint, pixels, put_layer, put_path, reopened, run, stack, stored)

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
SLIDE = [{"time": 0, "x": 0}, {"time": 400, "x": 100}]


def block(image, name, x, y, color=RED):
    return put_layer(image, name, color, (x - 10, y - 10, 20, 20))


def stage(image, *tracks, **members):
    run("plug-in-inbetween-set-document", image=image,
        document=json.dumps({"version": 1, "tracks": tracks, **members}))
    return image


def tracks_of(image):
    return json.loads(run("plug-in-inbetween-get-document", image=image)[0])["tracks"]


def sliding():
    image = blank_image()
    block(image, "logo", 50, 50)
    return stage(image, {"name": "Logo", "layers": ["logo"], "transforms": SLIDE})


def add_key(image, layer):
    return run("plug-in-inbetween-add-key", image=image, drawables=[layer])[0]


class Tracks(Case):
    def test_a_track_survives_saving_and_renaming(self):
        image = reopened(sliding(), self.folder)
        stack(image)[0].set_name("badge")
        self.assertEqual(tracks_of(image)[0]["layers"], ["badge"])
        self.assert_close([centre(frame) for frame in frames(image, strict=True)],
                          [(x, 50) for x in range(50, 151, 10)], 0.01)

    def test_transforms_follow_the_whole_image(self):
        def swinging():
            image = blank_image()
            block(image, "logo", 50, 70)
            return stage(image, {"name": "Logo", "layers": ["logo"], "pivot": [80, 70],
                                 "transforms": [{"time": 0, "x": 0, "angle": 0},
                                                {"time": 400, "x": 60, "angle": 90}]})

        width, height = blank_image().get_width(), blank_image().get_height()
        x, y = 140, 40
        for change, wanted in (
                (lambda image: None, (x, y)),
                (lambda image: image.scale(2 * width, 2 * height), (2 * x, 2 * y)),
                (lambda image: image.resize(width + 50, height + 50, 30, 10), (x + 30, y + 10)),
                (lambda image: image.crop(width - 20, height - 20, 20, 5), (x - 20, y - 5)),
                (lambda image: image.flip(Gimp.OrientationType.HORIZONTAL), (width - x, y)),
                (lambda image: image.rotate(Gimp.RotationType.DEGREES90), (height - y, x))):
            image = swinging()
            change(image)
            self.assert_close([centre(frames(image, strict=True)[-1])], [wanted], 0.1)
            stage(image, *tracks_of(image))
            self.assert_close([centre(frames(image, strict=True)[-1])], [wanted], 0.1)

    def test_a_change_of_size_that_cannot_be_followed_warns(self):
        image = sliding()
        image.scale(2 * image.get_width(), 2 * image.get_height())
        image.crop(image.get_width() - 40, image.get_height(), 40, 0)
        self.assertRegex(inspect(image)["warnings"][0], "changed size since its tracks were placed")

    def test_a_bad_track_stores_nothing(self):
        image = sliding()
        before = stored(image)
        with self.assertRaisesRegex(Failure, r"tracks\[0\].layers\[0\].*Layers dialog"):
            stage(image, {"name": "Logo", "layers": ["lego"]})
        self.assertEqual(stored(image), before)

    def test_inspect_lists_the_tracks(self):
        image = sliding()
        block(image, "post", 100, 100)
        block(image, "Hop 1 (at 1s, 200ms, loop)", 50, 150, BLUE)
        block(image, "Hop 2 (80ms)", 90, 150, BLUE)
        found = inspect(image, time=0.2)
        self.assertEqual(found["warnings"], [])
        self.assertEqual([(track["name"], track["kind"], track["start"], track["loop"],
                           track["times"], track["opacity"]) for track in found["tracks"]],
                         [("Logo", "art", 0, "once", [0], 1), ("post", "still", 0, "once", [0], 1),
                          ("Hop", "art", 1, "cycle", [1, 1.2], 0)])
        self.assertEqual(found["tracks"][0]["transform"], [[1, 0], [0, 1], [50, 0]])

    def test_kept_paths_are_placed(self):
        image = blank_image()
        put_layer(image, "line")
        put_path(image, "line", level(50))
        stage(image, {"name": "line", "layers": ["line"], "transforms": SLIDE})
        last = inbetween(image, keep_paths=True).get_paths()[0]
        self.assert_close(last.stroke_get_points(last.get_strokes()[0])[1][2:4], (140, 50), 0.01)

    def test_a_retouched_frame_keeps_its_time(self):
        image = sliding()
        inbetween(image, destination="this-image")
        self.assertEqual(len(stack(image)), 12)
        paint(stack(image)[4], (0, 180, 20, 20), BLUE)
        wanted = [pixels(layer) for layer in stack(image)[1:]]
        inbetween(image, destination="this-image")
        numpy.testing.assert_array_equal([pixels(layer) for layer in stack(image)[1:]], wanted)
        numpy.testing.assert_array_equal(frames(image, strict=True), wanted)

    def test_the_other_frames_follow_a_changed_scene(self):
        image = sliding()
        inbetween(image, destination="this-image")
        paint(stack(image)[4], (0, 180, 20, 20), BLUE)
        mine = pixels(stack(image)[4])
        stage(image, {"name": "Logo", "layers": ["logo"],
                      "transforms": [{"time": 0, "y": 0}, {"time": 400, "y": 100}]})
        inbetween(image, destination="this-image")
        made = [pixels(layer) for layer in stack(image)[1:]]
        numpy.testing.assert_array_equal(made.pop(3), mine)
        self.assert_close([centre(frame) for frame in made],
                          [(50, y) for y in range(50, 151, 10) if y != 80], 0.01)


class AddKeyframe(Case):
    def test_the_copy_joins_a_listed_track(self):
        image = sliding()
        add_key(image, stack(image)[0]).set_offsets(40, 140)
        self.assertEqual(tracks_of(image)[0]["layers"], ["logo", "logo 2"])
        self.assert_close(centre(frames(image, strict=True)[-1]), (150, 150), 0.01)

    def test_a_deleted_copy_leaves_no_warning(self):
        image = sliding()
        image.remove_layer(add_key(image, stack(image)[0]))
        self.assertEqual(inspect(image)["warnings"], [])

    def test_a_duplicate_joins_a_listed_track_unless_it_is_still(self):
        image = sliding()
        copy = stack(image)[0].copy()
        image.insert_layer(copy, None, 0)
        copy.set_name("landed")
        self.assertEqual(tracks_of(image)[0]["layers"], ["logo", "landed"])
        copy.set_name("landed (still)")
        self.assertEqual(tracks_of(image)[0]["layers"], ["logo"])

    def test_frames_never_join_a_listed_track(self):
        image = blank_image()
        keys = names([block(image, "Frame 1", 50, 50), block(image, "Frame 2", 50, 150)])
        stage(image, {"name": "hop", "layers": keys})
        inbetween(image, destination="this-image", inbetweens=2)
        self.assertEqual(tracks_of(image)[0]["layers"], keys)

    def test_a_listed_figure_gets_a_pose(self):
        image = blank_image()
        put_layer(image, "arm", RED, (40, 40, 120, 20))
        put_path(image, "bones", level(50))
        stage(image, {"name": "arm", "layers": ["arm"], "paths": ["bones"]})
        add_key(image, stack(image)[0])
        self.assertEqual(names(stack(image)), ["arm"])
        self.assertEqual(tracks_of(image)[0]["paths"], names(image.get_paths())[::-1])
        self.assertEqual(len(image.get_paths()), 2)

    def test_the_first_key_keeps_the_tags_of_the_track(self):
        image = blank_image()
        add_key(image, block(image, "hop 1 (200ms, at 400ms)", 50, 50))
        self.assertEqual(names(stack(image))[1], "hop 2 (200ms)")
        self.assertEqual(sum(delays(inbetween(image, strict=True))), 800)
