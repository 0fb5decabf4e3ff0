"""Painted layers as people leave them: titles, copies, scenery, and a drawing on the Background."""
from habits import (HEIGHT, WHITE, WIDTH, Habit, draw_paths, duplicate, figure_on, fill_ellipse,
                    fish, having, middle_of, move, new_file, photograph, ring, stick_figure,
                    stroke_path, write)
from support import (Failure, Gimp, blank_image, inbetween, inspect, names, paint, put_layer,
                     put_path, run, stack)

RED, BLUE, GREEN = (255, 0, 0), (0, 0, 255), (0, 255, 0)


def photo():
    image = blank_image(WIDTH, HEIGHT)
    put_layer(image, "holiday.jpg", photograph())
    return image


def ball(image, name, x, y, color="red"):
    return fill_ellipse(put_layer(image, name), (x - 15, y - 15, 30, 30), color)


def select_to_path(image, box):
    image.select_ellipse(Gimp.ChannelOps.REPLACE, *box)
    run("plug-in-sel2path", image=image, drawables=stack(image)[-1:])
    Gimp.Selection.none(image)


class Titles(Habit):
    def halfway(self, image, moves, visible):
        """What GIMP shows when the layers at those places are moved by hand."""
        copy = image.duplicate()
        for place, offset in moves.items():
            move(stack(copy)[place], *offset)
        return self.flattened(copy, *visible)

    def test_over_a_photo_with_a_watermark(self):
        for mark in "© Studio", "Summer fun":
            image = photo()
            duplicate(write(image, "Summer", 36, 10, 20, "white"), 140, 80)
            write(image, mark, 16, 200, 175, "white").set_opacity(50)
            self.assert_read(image, "SKKS")
            wanted = self.halfway(image, {1: (70, 40)}, (0, 1, 3))
            self.assert_close(self.shoot(image)[1], wanted, 3)

    def test_a_renamed_copy(self):
        image = photo()
        duplicate(write(image, "Summer", 36, 10, 20, "white"), 140, 80).set_name("the end")
        write(image, "© Studio", 16, 200, 175, "white")
        self.assert_read(image, "SKKS")

    def test_a_retyped_copy(self):
        image = photo()
        duplicate(write(image, "Hello", 36, 10, 20, "white"), 140, 80).set_text("World")
        write(image, "© me", 14, 250, 170, "white")
        self.assert_read(image, "SKKS", "from “Hello” to “World”")

    def test_a_photo_opened_over_the_background(self):
        image = new_file()
        put_layer(image, "holiday.jpg", photograph())
        for name, x in ("left", 60), ("right", 260):
            put_layer(image, name, fish(x))
        self.assert_read(image, "SSKK")

    def test_two_photos_under_a_watermark(self):
        image = photo()
        put_layer(image, "home.jpg", photograph()[::-1] // (1, 3, 3, 1))
        write(image, "© me", 14, 250, 170, "white")
        self.assert_read(image, "KKS", "from “holiday.jpg” to “home.jpg”")

    def test_two_at_once(self):
        for interleaved in False, True:
            image = photo()
            duplicate(write(image, "Summer", 30, 10, 10, "white"), 160, 0)
            second = write(image, "Winter", 30, 190, 140, "white")
            duplicate(second, -160, -40)
            if interleaved:
                image.reorder_item(second, None, 2)
            write(image, "© Studio", 12, 250, 180)
            found = self.assert_read(image, "SKKKKS")
            self.assertEqual([sorted(key["layers"]) for key in found["keys"]],
                             [["Summer", "Winter"], ["Summer #1", "Winter #1"]])
            place = stack(image).index(second)
            wanted = self.halfway(image, {1: (80, 0), place: (-80, -20)}, (0, 1, place, 5))
            self.assert_close(self.shoot(image)[1], wanted, 3)

    def test_a_spare_copy_of_the_photo_is_still(self):
        image = photo()
        duplicate(stack(image)[0])
        duplicate(write(image, "Summer", 36, 10, 20), 140, 80)
        self.assert_read(image, "SSKK")


class Families(Habit):
    def places(self, image, color, **settings):
        return [middle_of(having(shot, color)) for shot in self.shoot(image, **settings)]

    def test_a_shorter_one_is_spread_over_the_longer(self):
        image = new_file()
        duplicate(duplicate(ball(image, "ball", 40, 160), 120, -80), 120, 80)
        duplicate(ball(image, "moon", 280, 30, "blue"), -240, 0)
        self.assert_read(image, "SKKKKK")
        self.assert_close(self.places(image, BLUE), [(x, 30) for x in range(280, 0, -60)], 1)
        self.assert_close(self.places(image, RED)[::2], [(40, 160), (160, 80), (280, 160)], 1)

    def test_a_still_between_them_stays_between(self):
        image = new_file()
        duplicate(ball(image, "far", 40, 60), 240, 0)
        put_layer(image, "post", GREEN + (255,), (140, 0, 40, HEIGHT))
        duplicate(ball(image, "near", 280, 140, "blue"), -240, 0)
        self.assert_read(image, "SKKSKK")
        shot = self.shoot(image)[1]
        self.assert_close([shot[60, 160, :3], shot[140, 160, :3]], [GREEN, BLUE], 1)

    def test_a_sky_that_pans_behind_a_still(self):
        image = blank_image(WIDTH, HEIGHT)
        sky = photograph((2 * WIDTH, HEIGHT))
        duplicate(put_layer(image, "sky", sky, (0, 0, 2 * WIDTH, HEIGHT)), -200, 0)
        put_layer(image, "wall", GREEN + (255,), (0, 170, WIDTH, 30))
        duplicate(ball(image, "ball", 40, 140), 240, 0)
        self.assert_read(image, "KKSKK")
        shot = self.shoot(image)[1]
        self.assert_close(shot[:100], sky[:100, 100:100 + WIDTH], 2)
        self.assert_close([shot[180, 9, :3], shot[140, 160, :3]], [GREEN, RED], 1)

    def test_strokes_beside_pixels(self):
        image = new_file()
        duplicate(ball(image, "ball", 40, 40), 240, 0)
        for name, y in ("rope 1", 100), ("rope 2", 180):
            put_layer(image, name)
            put_path(image, name, [(20, y), (300, y)])
        self.assert_read(image, "SKKKK")
        shot = self.shoot(image)[1]
        self.assert_close([middle_of(having(shot, RED)), middle_of(having(shot, (0, 0, 0)))],
                          [(160, 40), (160, 140)], 1)

    def test_bones_beside_pixels(self):
        image = new_file()
        duplicate(ball(image, "ball", 40, 30), 240, 0)
        duplicate(put_layer(image, "arm", BLUE + (255,), (40, 140, 80, 20)))
        duplicate(put_path(image, "arm: bones", [(40, 150), (120, 150)]), 160, 0)
        self.assert_read(image, "SKKKK")
        self.assert_close([self.places(image, color)[1] for color in (RED, BLUE)],
                          [(160, 30), (160, 150)], 1)

    def test_add_keyframe_copies_only_the_selected_track(self):
        image = new_file()
        last = duplicate(ball(image, "ball", 40, 160), 120, 0)
        duplicate(ball(image, "moon", 280, 30, "blue"), -240, 0)
        copy = run("plug-in-inbetween-add-key", image=image, drawables=[last])[0]
        self.assertEqual(image.get_selected_layers(), [copy])
        move(copy, 120, 0)
        self.assert_close([x for x, _ in self.places(image, RED)], [40, 100, 160, 220, 280], 1)
        self.assert_close([x for x, _ in self.places(image, BLUE)], [280, 220, 160, 100, 40], 1)

    def test_in_this_image_and_with_a_document(self):
        image = new_file()
        duplicate(ball(image, "ball", 40, 160), 240, 0)
        duplicate(ball(image, "moon", 280, 30, "blue"), -240, 0)
        run("plug-in-inbetween-set-document", image=image,
            document='{"version": 1, "keys": [{"layer": "ball", "inbetweens": 2}]}')
        for _ in range(2):
            inbetween(image, destination="this-image")
            self.assertEqual([name[:4] for name in names(stack(image))],
                             ["Back", "ball", "ball", "moon", "Fram", "Fram", "moon"])


class FirstKeyOnTheBackground(Habit):
    def test_a_painted_one(self):
        for count in 1, 2:
            image = new_file()
            paint(stack(image)[0], (0, 0, WIDTH, HEIGHT), fish(60, ground=WHITE))
            for n in range(count):
                put_layer(image, "Layer", fish(160 + 100 * n))
            self.assert_read(image, "K" + count * "K")
            for shot, x in zip(self.shoot(image), range(60, 300, 50)):
                self.assertEqual(shot[..., 3].min(), 255)
                self.assert_like(shot, fish(x, ground=WHITE))

    def test_one_stroked_from_paths(self):
        image = new_file()
        for n, x in enumerate((60, 160, 260)):
            layer = put_layer(image, "Layer") if n else stack(image)[0]
            draw_paths(image, stick_figure(x, 8 * n), layer)
        self.assert_read(image, "KKK")
        shot = self.shoot(image)[1]
        self.assertEqual(shot[..., 3].min(), 255)
        self.assert_close(middle_of(having(shot, (0, 0, 0)))[0], 110, 1.5)

    def test_one_with_white_in_it(self):
        image = new_file()
        for layer, x in (stack(image)[0], 40), (put_layer(image, "Layer"), 220):
            fill_ellipse(layer, (x, 60, 60, 80), "red")
            fill_ellipse(layer, (x + 8, 70, 44, 50), "white")
        self.assert_read(image, "KK")
        shots = self.shoot(image)
        self.assert_like(shots[1][:, 90:], shots[0][:, :-90], 2)

    def test_one_whose_path_was_then_duplicated(self):
        image = new_file()
        path = put_path(image, "Unnamed", *stick_figure(60)[1:])
        stroke_path(stack(image)[0], path, 5, "red")
        duplicate(path, 200)
        self.assert_read(image, "K")
        shots = self.shoot(image)
        self.assert_like(shots[1][:, 100:], shots[0][:, :-100], 4)

    def test_a_moved_copy_of_the_background(self):
        image = new_file()
        paint(stack(image)[0], (0, 0, WIDTH, HEIGHT), fish(60, ground=WHITE))
        duplicate(stack(image)[0], 120, 20)
        write(image, "© Studio", 12, 250, 180)
        self.assert_read(image, "KKS")
        shots = self.shoot(image)
        self.assertEqual(min(shot[..., 3].min() for shot in shots), 255)
        self.assert_like(shots[1][:170], fish(120, 110, WHITE)[:170])

    def test_scenery_on_it_stays(self):
        image = new_file()
        draw_paths(image, [[(0, 180), (320, 180)], ring(280, 30, 20)], stack(image)[0])
        figure_on(image, "Layer", 60)
        figure_on(image, "Layer", 200, 12)
        self.assert_read(image, "SKK", "belongs to no layer")

    def test_a_photo_is_no_first_key(self):
        image = photo()
        put_layer(image, "Layer", fish(160))
        with self.assertRaisesRegex(Failure, "“Layer” is the only key"):
            inspect(image)


class LeftoverPaths(Habit):
    def test_selections_that_trace_nothing(self):
        for keys in ("fish", "fish"), ("swim", "dive"):
            image = new_file()
            for name, x in zip(keys, (60, 260)):
                put_layer(image, name, fish(x))
                select_to_path(image, (x - 50, 60, 95, 80))
            self.assert_read(image, "SKK", "belongs to no layer")
            self.assert_like(self.shoot(image)[1], fish(160, ground=WHITE))

    def test_selections_that_were_filled(self):
        for count in 1, 2, 3:
            image = new_file()
            for n, (name, x) in enumerate((("up", 40), ("across", 160), ("down", 280))):
                ball(image, name, x, 100)
                if n < count:
                    select_to_path(image, (x - 15, 85, 30, 30))
            self.assertEqual(len(inspect(image)["keys"]), 3)
            for shot, x in zip(self.shoot(image), range(40, 300, 60)):
                self.assert_close(middle_of(having(shot, RED)), (x, 100), 1.5)

    def test_guides_on_two_of_four_keys(self):
        image = new_file()
        for n, name in enumerate(("rest", "flick", "glide", "turn")):
            put_layer(image, name, fish(50 + 70 * n, tail=4 * n))
            if n in (1, 2):
                put_path(image, name, [(20 + 70 * n, 100), (75 + 70 * n, 100)])
        write(image, "© Studio", 12, 250, 180)
        self.assert_read(image, "SKKKKS")
        for n, shot in enumerate(self.shoot(image)):
            self.assert_like(shot[:170], fish(50 + 35 * n, ground=WHITE, tail=2 * n)[:170], 12)
