"""An in-between in this image that is changed by hand, and the runs after that."""
from habits import (Habit, duplicate, fill_ellipse, having, middle_of, move, new_file, photograph,
                    write)
from support import (Gimp, blank_image, delays, inbetween, inspect, level, levels, names, paint,
                     pixels, put_layer, put_path, reopened, stack)

RED, GREEN = (255, 0, 0), (0, 255, 0, 255)


def fill_in(image, **settings):
    return inbetween(image, destination="this-image", **settings)


def rolling(image, names=("ball", "ball copy")):
    first = fill_ellipse(put_layer(image, names[0]), (25, 85, 30, 30), "red")
    duplicate(first, 240, 0).set_name(names[1])
    return image


def retouch(layer):
    paint(layer, (5, 5, 3, 3), GREEN)
    return layer


class Retouching(Habit):
    def places(self, image, **settings):
        return [middle_of(having(shot, RED)) for shot in self.shoot(image, -1, **settings)]

    def test_the_animation_keeps_its_frames_and_its_timing(self):
        for settings in {"frame_rate": 8.0}, {"inbetweens": 7, "easing": "both-slow"}:
            image = rolling(new_file())
            before = inbetween(image, **settings)
            fill_in(image, **settings)
            mine, order = retouch(stack(image)[3]), names(stack(image))
            for _ in range(2):
                fill_in(image, **settings)
                self.assertEqual((stack(image)[3], names(stack(image))), (mine, order))
            after = inbetween(image, **settings)
            self.assertEqual(delays(after), delays(before))
            self.assert_close(pixels(stack(after)[2]), pixels(mine), 4)
            self.assert_close(*[[middle_of(having(pixels(layer), RED)) for layer in stack(run)]
                                for run in (after, before)], 1)

    def test_it_keeps_its_time_when_the_others_are_deleted(self):
        image = fill_in(levels(40, 160), frame_rate=10.0)
        retouch(stack(image)[2])
        for layer in stack(image)[1:2] + stack(image)[3:-1]:
            image.remove_layer(layer)
        self.assertEqual([key["time"] for key in inspect(reopened(image, self.folder))["keys"]],
                         [0, 0.2, 1])

    def test_painted_motion_goes_by_way_of_it(self):
        image = fill_in(rolling(blank_image(320, 200)), frame_rate=4.0)
        move(stack(image)[2], 0, -60)
        self.assert_close(self.places(image, frame_rate=4.0),
                          [(40, 100), (100, 70), (160, 40), (220, 70), (280, 100)], 1)

    def test_stills_in_it_do_not_move(self):
        image = blank_image(320, 200)
        put_layer(image, "photo", photograph())
        write(rolling(image), "© Studio", 12, 250, 180)
        before = self.shoot(image, 3)
        retouch(stack(fill_in(image, inbetweens=3))[3])
        for shot, wanted in zip(self.shoot(image, 3), before, strict=True):
            self.assert_close(shot[20:], wanted[20:], 8)

    def test_opacity_and_mode_are_changes(self):
        for change in (lambda layer: layer.set_opacity(50),
                       lambda layer: layer.set_mode(Gimp.LayerMode.MULTIPLY)):
            image = fill_in(rolling(new_file()), inbetweens=3)
            mine = stack(image)[3]
            change(mine)
            self.assertIn(mine, stack(fill_in(image, inbetweens=3)))

    def test_two_of_them_do_not_displace_guessed_keys(self):
        image = fill_in(rolling(new_file(), ("start", "finish")), inbetweens=3)
        for layer in stack(image)[2:4]:
            retouch(layer)
        self.assert_read(image, "SKKKK", inbetweens=3)

    def test_one_from_the_way_back_warns(self):
        image = fill_in(levels(40, 160), inbetweens=1, loop="ping-pong")
        retouch(stack(image)[-1])
        self.assert_read(image, "KKK", "now the last key", loop="ping-pong")

    def test_where_paths_make_the_keys(self):
        image = new_file((200, 200))
        for name, y in ("up", 40), ("down", 160):
            put_path(image, name, level(y))
        order = names(stack(fill_in(image, inbetweens=3)))
        mine = [retouch(stack(image)[place]) for place in (2, 4)]
        fill_in(image, inbetweens=3)
        self.assertEqual((names(stack(image)), stack(image)[2:5:2]), (order, mine))
        self.assert_close([middle_of(having(pixels(layer), (0, 0, 0)))[1]
                           for layer in stack(image)[1:]], range(40, 161, 30), 1)

    def test_it_is_not_the_art_of_a_cut_out_figure(self):
        image = new_file()
        put_layer(image, "arm", RED + (255,), (60, 50, 80, 20))
        put_layer(image, "hand", (0, 0, 255, 255), (140, 50, 20, 20))
        duplicate(put_path(image, "bones", [(60, 60), (160, 60)]), 0, 80)
        retouch(stack(fill_in(image, inbetweens=3))[5])
        self.assertEqual([having(shot, GREEN[:3]).any() for shot in self.shoot(image, 3)],
                         [False, False, True, False, False])

    def test_a_kept_path_that_is_reshaped_wins(self):
        image = fill_in(levels(40, 160), inbetweens=3, keep_paths=True)
        move(image.get_path_by_name("Frame 003"), 0, 40)
        self.assert_close([middle_of(having(shot, (0, 0, 0)))[1] for shot in self.shoot(image, 3)],
                          [40, 90, 140, 150, 160], 1)
