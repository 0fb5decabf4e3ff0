"""Paths as people leave them: unnamed, duplicated, imported, and changed apart from their ink."""
import os

from habits import (HEIGHT, WHITE, WIDTH, Habit, draw_paths, duplicate, fill_ellipse, fish, having,
                    middle_of, move, new_file, stick_figure, stroke_path)
from support import Gimp, Gio, inspect, names, put_layer, put_path, run, stack

BLACK, RED, BLUE = (0, 0, 0), (255, 0, 0), (0, 0, 255)


def owners(found):
    return [len(key["paths"]) for key in found["keys"]]


class Paths(Habit):
    def assert_walks(self, image, places, color=BLACK, within=2):
        self.assert_close([middle_of(having(shot, color))[0] for shot in self.shoot(image)], places,
                          within)


class StickFigures(Paths):
    def test_stroked_or_not(self):
        for stroked in (), (0, 1, 2), (0,), (0, 1), (1,):
            with self.subTest(stroked):
                image = new_file()
                for n in range(3):
                    layer = put_layer(image, "Layer")
                    draw_paths(image, stick_figure(60 + 100 * n, 9 * n), n in stroked and layer)
                self.assertEqual(owners(self.assert_read(image, "SKKK")), [4, 4, 4])
                self.assert_walks(image, range(60, 300, 50))

    def test_stroked_in_one_place_on_hidden_layers(self):
        image = new_file()
        for n, name in enumerate(("stand", "step", "stride")):
            layer = put_layer(image, name)
            draw_paths(image, stick_figure(160, 12 * n), layer)
            layer.set_visible(n == 2)
        found = self.assert_read(image, "SKKK")
        self.assertEqual([path["owner"] for path in found["paths"]],
                         4 * ["stand"] + 4 * ["step"] + 4 * ["stride"])

    def test_one_has_a_hat(self):
        image = new_file()
        for n in range(3):
            put_layer(image, "Layer")
            draw_paths(image, stick_figure(60 + 100 * n) + (n == 2) * [[(240, 28), (280, 28)]])
        self.assertEqual(owners(self.assert_read(image, "SKKK")), [4, 4, 5])

    def test_one_lacks_its_legs_and_the_layers_were_made_first(self):
        image = new_file()
        for n in range(3):
            put_layer(image, "Layer")
        for n in range(3):
            draw_paths(image, stick_figure(60 + 100 * n)[:4 - (n == 1)])
        self.assertEqual(owners(self.assert_read(image, "SKKK")), [4, 3, 4])

    def test_the_first_was_meant_for_the_background(self):
        image = new_file()
        for n in range(3):
            draw_paths(image, stick_figure(60 + 100 * n))
            if n < 2:
                put_layer(image, "Layer")
        self.assertEqual(owners(self.assert_read(image, "SII")), [4, 4, 4])

    def test_a_spare_layer(self):
        image = new_file()
        for n in range(4):
            put_layer(image, "Layer")
        for n in range(3):
            draw_paths(image, stick_figure(60 + 100 * n, 9 * n))
        self.assertEqual(owners(self.assert_read(image, "SKKKI")), [4, 4, 4])

    def test_each_path_duplicated_for_the_next_figure(self):
        image = new_file()
        for n in range(3):
            put_layer(image, "Layer")
        for path in draw_paths(image, stick_figure(60)):
            duplicate(duplicate(path, 100), 100)
        self.assert_walks(image, range(60, 300, 50))

    def test_add_keyframe_keeps_the_others_paths(self):
        image = new_file()
        for n in range(2):
            layer = put_layer(image, "Layer")
            draw_paths(image, stick_figure(60 + 100 * n))
        run("plug-in-inbetween-add-key", image=image, drawables=[layer])
        self.assertEqual(owners(self.assert_read(image, "SKKK")), [4, 4, 4])


class CutOuts(Habit):
    ARM = [(60, 60), (140, 60), (220, 60)]

    def pose(self, bones, *hands):
        for hand in hands:
            bones = duplicate(bones)
            for stroke in bones.get_strokes():
                bones.remove_stroke(stroke)
            points = [float(v) for point in self.ARM[:2] + [hand] for v in 3 * point]
            bones.stroke_new_from_points(Gimp.PathStrokeType.BEZIER, points, False)

    def cut_out(self, pieces):
        image = new_file()
        put_layer(image, pieces[0], RED + (255,), (60, 50, 80, 20))
        put_layer(image, pieces[1], BLUE + (255,), (140, 50, 80, 20))
        self.pose(put_path(image, "bones", self.ARM), (140, 140))
        return image

    def assert_bends(self, image):
        shots = self.shoot(image)
        self.assert_close([middle_of(having(shot, BLUE)) for shot in shots[:3]],
                          [(180, 60), (168, 88), (140, 100)], 4)
        self.assert_close(middle_of(having(shots[2], RED)), (100, 60), 4)

    def test_pieces_whatever_their_names(self):
        for pieces in ("upper arm", "forearm"), ("Layer", "Layer"), ("arm 1", "arm 2"):
            image = self.cut_out(pieces)
            self.assert_read(image, "SKK")
            self.assert_bends(image)

    def test_scenery_among_the_pieces_warns(self):
        image = self.cut_out(("upper arm", "forearm"))
        sun = fill_ellipse(put_layer(image, "sun"), (280, 160, 30, 30), "yellow")
        self.assert_read(image, "SKKK", "sun.*\\(still\\)")
        sun.set_name("sun (still)")
        self.assert_read(image, "SKKS")

    def test_add_keyframe_adds_a_pose(self):
        image = self.cut_out(("upper arm", "forearm"))
        run("plug-in-inbetween-add-key", image=image, drawables=stack(image)[-1:])
        self.assertEqual(len(self.assert_read(image, "SKK")["keys"]), 3)

    def test_a_layer_or_group_and_its_bones_both_duplicated(self):
        for grouped in False, True:
            image = self.cut_out(("upper arm", "forearm"))
            for path in image.get_paths():
                image.remove_path(path)
            if grouped:
                hero = Gimp.GroupLayer.new(image, "hero")
                image.insert_layer(hero, None, 0)
                for piece in stack(image)[1:3]:
                    image.reorder_item(piece, hero, 0)
            else:
                hero = image.merge_down(stack(image)[2], Gimp.MergeType.EXPAND_AS_NECESSARY)
                hero.set_name("hero")
            duplicate(duplicate(hero))
            self.pose(put_path(image, "hero: bones", self.ARM), (140, 140), (220, 60))
            self.assertIn({"de": "Kopie", "en": "copy"}[os.environ["LANGUAGE"]],
                          stack(image)[-1].get_name())
            found = self.assert_read(image, "SKKK")
            self.assertEqual([key["paths"] for key in found["keys"]],
                             [[name] for name in names(image.get_paths()[::-1])])
            self.assert_bends(image)


class SvgFiles(Paths):
    def imported(self, merge, *files, into=None):
        """Each file is the x of its figure, and an id or None for each element."""
        image = into or new_file()
        for x, ids in files:
            shapes = [f'circle cx="{x}" cy="45" r="15"', f'path d="M{x} 60V120"',
                      f'path d="M{x - 20} 175L{x} 120L{x + 20} 175"', f'path d="M{x - 20} 28h40"']
            (self.folder / "key.svg").write_text(
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">'
                '<g fill="none" stroke="black" stroke-width="4">'
                + "".join(f'<{shape} id="{name}"/>' if name else f"<{shape}/>"
                          for shape, name in zip(shapes, ids)) + "</g></svg>")
            image.import_paths_from_file(Gio.File.new_for_path(str(self.folder / "key.svg")), merge,
                                         False)
        return image

    def test_merged_or_not_with_ids_or_without(self):
        for merge in True, False:
            for first, second in (2 * [("head", "body", "legs")], 2 * [(None, None, None)],
                                  2 * [("head", None, None)],
                                  [("circle1", "path2", "path3"), ("circle7", "path8", "path9")]):
                with self.subTest(merge=merge, ids=second):
                    image = self.imported(merge, (60, first), (260, second))
                    self.assertEqual(owners(self.assert_read(image, "S")), 2 * [1 if merge else 3])
                    self.assert_walks(image, [60, 160, 260])

    def test_the_first_opened_with_its_paths(self):
        ids = "head", "body", "legs"
        self.imported(False, (60, ids))
        image = run("file-svg-load", file=self.folder / "key.svg", paths="import")[0]
        self.imported(False, (260, ids), into=image)
        self.assertEqual(owners(self.assert_read(image, "K")), [3, 3])
        self.assert_walks(image, [60, 160, 260])

    def test_the_second_has_one_more_element(self):
        ids = "head", "body", "legs", "hat"
        image = self.imported(False, (60, ids[:3]), (260, ids))
        self.assertEqual(owners(self.assert_read(image, "S")), [3, 4])

    def test_a_tag_settles_files_that_cannot_be_told_apart(self):
        image = self.imported(False, (60, 2 * [None]), (260, 3 * [None]))
        self.assert_read(image, "S", "“\\(key\\)”")
        image.get_paths()[2].set_name("second (key)")
        self.assertEqual(owners(self.assert_read(image, "S")), [2, 3])


class CopiedKeys(Paths):
    def copied(self, name):
        """A stroked figure, and a copy of its layer and its path."""
        image = new_file()
        layer = put_layer(image, "man")
        path = put_path(image, name, *stick_figure(60)[1:])
        stroke_path(layer, path, 5, "red")
        return image, (layer, duplicate(layer)), (path, duplicate(path))

    def test_only_the_paths_changed(self):
        for name in "man", "Unnamed":
            image, _, paths = self.copied(name)
            move(paths[1], 200, 0)
            self.assert_read(image, "SKK")
            self.assert_walks(image, [60, 160, 260], RED)

    def test_only_some_unnamed_paths_changed(self):
        image = new_file()
        layer = put_layer(image, "Layer")
        paths = draw_paths(image, stick_figure(160), layer)
        duplicate(layer)
        for path, y in zip(paths, (-20, 0, 0, 10)):
            duplicate(path, 0, y)
        found = self.assert_read(image, "SKK")
        self.assertEqual([path["owner"] for path in found["paths"]], 4 * ["Layer", "Layer copy"])

    def test_only_the_pixels_changed(self):
        for name in "man", "Unnamed":
            image, layers, _ = self.copied(name)
            move(layers[1], 200, 0)
            self.assertEqual(len(inspect(image)["keys"]), 2)
            self.assert_walks(image, [60, 160, 260], RED)

    def test_the_paths_of_both_changed(self):
        image, _, paths = self.copied("man")
        move(paths[0], 100, 0)
        move(paths[1], 200, 0)
        self.assert_read(image, "SKK", "“man” and its copies")
        self.assert_walks(image, [160, 210, 260], RED)

    def test_painted_art_with_a_guide(self):
        for changed in "path", "layer":
            image = new_file()
            layer = duplicate(put_layer(image, "fish", fish(60)))
            path = duplicate(put_path(image, "fish", [(25, 100), (85, 100)]))
            move(path if changed == "path" else layer, 200, 0)
            self.assert_read(image, "SKK")
            for shot, x in zip(self.shoot(image), (60, 160, 260)):
                self.assert_like(shot, fish(x, ground=WHITE))
