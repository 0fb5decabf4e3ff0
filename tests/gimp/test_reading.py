"""Files as they come: keys in groups, sprite sheets, SVG files with their paths, and APNG."""
import unittest

import numpy
from PIL import Image

from habits import (HEIGHT, WIDTH, Habit, fish, new_file, open_as_layers, open_file, over_white,
                    write)
from support import (Failure, Gimp, Gio, blank_image, delays, inbetween, inspect, names, pixels,
                     put_layer, run, stack)

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def put_group(image, name, parent=None):
    group = Gimp.GroupLayer.new(image, name)
    image.insert_layer(group, parent, 0)
    return group


def played(image):
    return [sorted(key["layers"]) for key in inspect(image)["keys"]]


class Groups(Habit):
    def swimming(self):
        image = new_file()
        group = put_group(image, "frames")
        for n, x in enumerate((60, 160)):
            put_layer(image, f"fish {n + 1}", fish(x), group=group)
        return image, group

    def test_keys_in_one_group_get_their_inbetweens_and_copies_there(self):
        image, group = self.swimming()
        for _ in range(2):
            inbetween(image, inbetweens=1, destination="this-image")
            self.assertEqual([name[:5] for name in names(group.get_children())],
                             ["fish ", "Frame", "fish "])
        self.assert_like(pixels(group.get_children()[1]), fish(110))
        run("plug-in-inbetween-add-key", image=image, drawables=[group])
        self.assertEqual(played(image), [["fish 1"], ["fish 2"], ["fish 3"]])
        self.assertEqual(names(stack(image)), ["Background", "frames"])

    def test_a_filter_on_a_key_in_a_group_shows(self):
        image, group = self.swimming()
        for layer in group.get_children():
            layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", "invert"))
        self.assert_like(self.shoot(image)[0], self.flattened(self.only(image, "fish 1"), 0, 1))

    def only(self, image, name):
        copy = image.duplicate()
        for layer in stack(copy)[1].get_children():
            layer.set_visible(layer.get_name() == name)
        return copy

    def test_each_part_has_its_own_frames(self):
        image = new_file()
        figure = put_group(image, "figure")
        put_layer(image, "body", (0, 160, 0, 255), (140, 60, 40, 80), group=figure)
        for part, color, y in ("legs", BLUE, 140), ("arms", RED, 80):
            group = put_group(image, part, figure)
            for n in 1, 2:
                put_layer(image, f"{part} {n}", color, (110 + 20 * n, y, 30, 10),
                          group=group).set_visible(n == 1)
        self.assert_read(image, "SSKKKK")
        self.assertEqual(played(image), [["arms 1", "legs 1"], ["arms 2", "legs 2"]])

    def test_a_group_beside_an_animation_stays_whole_unless_tagged(self):
        image, group = self.swimming()
        for n in 1, 2:
            put_layer(image, f"ball {n}", RED, (100 * n, 10, 20, 20))
        self.assert_read(image, "SSKK")
        group.set_name("frames (folder)")
        self.assertEqual(played(image), [["ball 1", "fish 1"], ["ball 2", "fish 2"]])


class Words(Habit):
    def test_a_countdown_plays_as_it_is_stacked(self):
        image = new_file()
        for word in "3", "2", "1", "Go!":
            write(image, word, 80, 120, 50)
        self.assertEqual(played(image), [["3"], ["2"], ["1"], ["Go!"]])


class Sheets(Habit):
    def sheet(self, ground=(0, 0, 0, 0)):
        """Five fish in three columns, and the cells that hold them."""
        cells = [fish(50 + n, 40, ground, 3 * n, (110, 80)) for n in range(5)]
        empty = numpy.broadcast_to(numpy.uint8(ground), cells[0].shape)
        image = blank_image(330, 160)
        put_layer(image, "fish.png", numpy.vstack([numpy.hstack(cells[:3]),
                                                   numpy.hstack([*cells[3:], empty])]))
        return image, cells

    def test_the_refusal_points_to_slicing_which_finds_the_grid(self):
        for ground in (0, 0, 0, 0), (255, 0, 255, 255):
            image, cells = self.sheet(ground)
            with self.assertRaisesRegex(Failure, "sprite sheet.*Slice Sprite Sheet"):
                inspect(image)
            (sliced,) = run("plug-in-inbetween-slice", image=image)
            self.assert_close([over_white(pixels(layer)) for layer in stack(sliced)],
                              [over_white(cell) for cell in cells], 0.5)
            self.assertEqual(len(played(sliced)), 5)
            self.assertEqual(names(stack(image)), ["fish.png"])

    def test_a_given_size_is_kept(self):
        (sliced,) = run("plug-in-inbetween-slice", image=self.sheet()[0], width=330)
        self.assertEqual((sliced.get_width(), sliced.get_height(), len(stack(sliced))),
                         (330, 80, 2))

    def test_one_picture_is_refused(self):
        for picture in fish(160), None:
            image = blank_image(WIDTH, HEIGHT)
            put_layer(image, "fish", picture)
            with self.assertRaisesRegex(Failure, "“width” and “height”"):
                run("plug-in-inbetween-slice", image=image)


def face(t, extra=""):
    """It has a gradient, a shape that is hidden, and two that overlap in one nonzero path."""
    return ('<radialGradient id="g"><stop stop-color="#fe6"/><stop offset="1" stop-color="#e92"/>'
            '</radialGradient><circle cx="160" cy="100" r="90" fill="url(#g)"/>'
            f'<circle cx="{120 + 40 * t}" cy="60" r="5" fill="blue"/>'
            f'<circle cx="{120 + 40 * t}" cy="60" r="14" fill="#036"/>'
            f'<path fill="#600" d="M110 {110 + 20 * t}h60v20h-60z M150 {120 + 20 * t}h60v20h-60z"/>'
            + extra)


class SvgFiles(Habit):
    def opened(self, *drawings, with_paths=True):
        image = blank_image(WIDTH, HEIGHT)
        files = [self.folder / f"pose-{n}.svg" for n in range(len(drawings))]
        for file, drawing in zip(files, drawings):
            file.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
                            f'height="{HEIGHT}">{drawing}</svg>')
            open_as_layers(image, file)
        for file in files * with_paths:
            image.import_paths_from_file(Gio.File.new_for_path(str(file)), False, False)
        return image

    def test_each_keeps_its_paths(self):
        image = self.opened(face(0), face(0.2, '<circle cx="200" cy="60" r="9"/>'), face(1))
        self.assertEqual([len(key["paths"]) for key in inspect(image)["keys"]], [4, 5, 4])

    def test_a_backmost_shape_that_both_share_goes_once_to_each(self):
        back = '<circle cx="60" cy="100" r="30" fill="red"/>'
        image = self.opened(back + face(0, '<circle cx="200" cy="60" r="9"/>'), back + face(1))
        self.assertEqual([len(key["paths"]) for key in inspect(image)["keys"]], [6, 5])

    def test_a_shape_that_the_next_file_nearly_repeats_stays_with_its_own(self):
        frame = "M20 40h200v120h-200zM35 55v90h170v-90z"
        image = self.opened(f'<path d="M50 70h70v60h-70z"/><path d="{frame}"/>',
                            f'<path d="{frame}M50 70h140v60h-140z"/>')
        self.assertEqual([len(key["paths"]) for key in inspect(image)["keys"]], [2, 1])

    def test_fills_and_their_separate_lines_stay_with_their_file(self):
        def lock(shackle):
            return (f'<path d="{shackle}" fill="#ccc"/><path d="M100 90h120v90h-120z" fill="#fe2"/>'
                    '<g fill="none" stroke="black" stroke-width="6">'
                    f'<path d="M100 90h120v90h-120z"/><path d="{shackle}"/></g>')
        image = self.opened(lock("M115 88v-70h90v70h-18v-52h-54v52z"),
                            lock("M115 60v-42h90v70h-18v-52h-54v24z"))
        self.assertEqual([len(key["paths"]) for key in inspect(image)["keys"]], [4, 4])

    def test_a_loop_that_is_cut_open_is_no_worse_than_its_pixels(self):
        loops = ('<path fill-rule="evenodd" d="M100 40h120v120h-120zM115 55h90v90h-90z"/>',
                 '<path d="M100 40h120v50h-15v-35h-90v90h90v-35h15v50h-120z"/>')
        self.assert_close(self.shoot(self.opened(*loops))[1],
                          self.shoot(self.opened(*loops, with_paths=False))[1], 1)

    def test_many_shapes_with_no_partner_are_no_worse_than_their_pixels(self):
        spots = "".join(f'<circle cx="{x}" cy="165" r="6" fill="#630"/>'
                        for x in range(120, 201, 20))
        self.assert_close(self.shoot(self.opened(face(0, spots), face(1)))[1],
                          self.shoot(self.opened(face(0, spots), face(1), with_paths=False))[1], 1)

    def test_a_rim_over_the_edge_of_a_fill_is_drawn_whole(self):
        def dial(x):
            return (f'<circle cx="{x}" cy="100" r="70" fill="#ddd"/><path fill="red" '
                    f'fill-rule="evenodd" d="M{x} 20a80 80 0 1 0 .1 0zM{x} 40a60 60 0 1 0 .1 0z"/>')
        found = self.shoot(self.opened(dial(100), dial(220)))[1]
        wanted = self.shoot(self.opened(dial(160), dial(220), with_paths=False))[0]
        self.assertLess(abs(over_white(found) - over_white(wanted)).max(), 100)

    def test_the_paths_of_a_second_file_alone_are_a_key(self):
        box = '<path d="M100 100h120v80h-120z"/>'
        for shapes in ([box + f'<path d="M120 96v-60h80v{h}h-9v-{h - 9}h-62v51z"/>'
                        for h in (60, 30)],
                       [f'<path d="M{x} 40l40 40h-80z"/><path d="M{x} 110l40 40h-80z"/>'
                        for x in (80, 220)]):
            image = self.opened(*shapes)
            image.remove_layer(stack(image)[1])
            self.assertEqual([len(key["paths"]) for key in inspect(image)["keys"]], [2, 2])

    def test_gradients_stacking_and_the_fill_rule_are_read(self):
        image = self.opened(face(0), face(1))
        self.assertTrue(self.assert_read(image, "KK")["strokes"])
        self.assert_like(self.shoot(image)[1], pixels(stack(self.opened(face(0.5)))[0]), 3)

    def test_a_shape_that_shows_only_as_a_rim_keeps_its_colour(self):
        """The back shape is left open, as in a minified file."""
        def tile(x):
            return (f'<path d="M{x} 20h160v160h-160v-160"/>'
                    f'<rect x="{x + 4}" y="24" width="152" height="152" fill="#eee"/>')
        image = self.opened(tile(10), tile(110))
        self.assertTrue(self.assert_read(image, "KK")["strokes"])
        self.assert_like(self.shoot(image)[1], pixels(stack(self.opened(tile(60)))[0]), 3)

    def test_a_file_whose_paths_cannot_be_seen_is_still_a_key(self):
        blur = ('<filter id="b"><feGaussianBlur stdDeviation="12"/></filter>'
                '<circle cx="260" cy="150" r="40" filter="url(#b)"/>')
        self.assertEqual(played(self.opened(face(0), blur)), [["pose-0.svg"], ["pose-1.svg"]])

    def test_paths_that_cannot_draw_the_file_change_nothing(self):
        blot = ('<filter id="b"><feGaussianBlur stdDeviation="6"/></filter>'
                '<path d="M180 40h40v40h-40z" filter="url(#b)"/><text x="9" y="30">Hi</text>')
        shots = [self.shoot(self.opened(face(0, blot), face(1, blot), with_paths=with_paths))[1]
                 for with_paths in (True, False)]
        self.assert_close(*shots, 0)


@unittest.skipUnless(Gimp.get_pdb().procedure_exists("file-apng-load"), "this GIMP opens no APNG")
class Apng(Habit):
    def test_it_keeps_its_delays_and_its_patches(self):
        wanted = [fish(x) for x in (60, 110, 160, 260)]
        first, *rest = map(Image.fromarray, wanted)
        for disposal, blend in (0, 0), (1, 1), (2, 0):
            first.save(self.folder / "fish.png", save_all=True, append_images=rest,
                       duration=[900, 250, 40, 1500], disposal=disposal, blend=blend)
            result = inbetween(open_file(self.folder / "fish.png"), inbetweens=0)
            self.assertEqual(delays(result), [900, 250, 40, 1500])
            for layer, picture in zip(stack(result), wanted):
                self.assert_like(pixels(layer), picture, 1)
