"""The Animation Editor's stories, each ending in the frames that the filter then writes."""
from editor import (ARMS, CROWN, HIPS, LEGS, NECK, Case, assert_close, document, ink_near, lines,
                    paper, ring, times)
from gui import wait_for
from support import Gimp, delays, frames, inbetween, inspect, names, pixels, reopened, stack


class Stories(Case):
    def test_draw_a_line_and_redraw_it_later(self):
        image = paper()
        editor = self.edit(image)
        editor.snap("blank")
        editor.drag((100, 60), (380, 60))
        editor.drag((40, 40), (40, 260))
        editor.go_to(1)
        editor.press("e")
        editor.tap((240, 60))
        editor.drag((100, 220), (380, 220))
        editor.go_to(0.52)
        editor.wait_for_ink((240, 143), (110, 143))
        editor.snap("redraw")
        editor.press("p")
        editor.wait_for_ink((240, 220))
        editor.wait_for_ink((240, 60))
        before = set(Gimp.get_images())
        editor.press("ctrl+m")
        editor.save_and_close()

        made, = set(Gimp.get_images()) - before
        self.assertEqual(len(stack(made)), 26)
        for number, layer in enumerate(stack(made)):
            self.assertTrue(ink_near(pixels(layer), 240, round(60 + 160 * number / 25)), number)
            self.assertTrue(ink_near(pixels(layer), 40, 150), number)
        self.assertFalse(ink_near(pixels(stack(made)[13]), 240, 60))
        self.assertEqual(names(image.get_paths()[::-1]),
                         ["key 1: stroke 1", "key 1: stroke 2", "key 2: stroke 1"])
        self.assertTrue(all(path.get_visible() for path in image.get_paths()))
        self.assertEqual(inspect(image)["warnings"], [])

    def test_rig_pose_and_key_a_figure(self):
        image = paper()
        editor = self.edit(image)
        for stroke in [ring(240, 75, 25), [NECK, HIPS]] + ARMS + LEGS:
            editor.drag(*stroke)
        editor.press("b")
        for chain in [[HIPS, NECK, CROWN]] + ARMS + LEGS:
            editor.tap(*chain, chain[-1])
        editor.snap("bones")
        editor.press("o")
        editor.go_to(1)
        editor.drag((320, 140), (310, 60))  # A hand reaches, in a new key.
        editor.press("k")
        editor.drag((220, 110), (220, 90))  # An upper arm turns, and its forearm follows.
        editor.tap(LEGS[0][2])
        editor.press("n")
        editor.drag(HIPS, (240, 200))
        editor.tap((310, 80))
        editor.press("t")
        editor.snap("pose")
        editor.press("r", "ctrl+z", "w")
        editor.drag((230, 140), (250, 140))
        editor.snap("weights")
        editor.press("ctrl+z")
        editor.save_and_close()

        self.assertEqual(times(image), [0, 1, 2])
        tails = [[bone["tail"] for bone in inspect(image, key)["bones"]] for key in range(3)]
        assert_close([tails[0][5], tails[1][5], tails[2][5]], [(320, 140), (310, 60), (310, 80)])
        assert_close(tails[2][3], (160, 80), 4)
        assert_close(tails[2][7], LEGS[0][2])
        self.assertEqual(len(document(image)["pins"]), 2)
        pictures = frames(image)
        self.assertTrue(ink_near(pictures[0], 319, 140) and ink_near(pictures[25], 310, 61))
        self.assertFalse(ink_near(pictures[25], 319, 140))
        self.undo("one undo step", lambda: names(image.get_layers()) == ["Background"])
        self.assertEqual(image.get_paths(), [])

    def test_retime_save_and_reopen(self):
        image = lines(50, 150, 250)
        points = [path.stroke_get_points(path.get_strokes()[0]) for path in image.get_paths()]
        paths = image.get_paths()
        editor = self.edit(image)
        editor.drag_key(1, 0.4)
        editor.drag_key(2, 0.2)  # It passes the second key.
        editor.go_to(0)
        editor.press("i", "i")
        editor.slide([editor.mark(0.28)])
        editor.slide([editor.mark(0.48)], held="ctrl")
        editor.drag_key(0.28, 0.68)
        editor.snap("retime")
        editor.save_and_close()

        self.assertEqual(names(stack(image)), ["Background", "a (600ms)", "c (200ms)", "b"])
        self.assertEqual(image.get_paths(), paths)
        self.assertEqual([p.stroke_get_points(p.get_strokes()[0]) for p in paths], points)
        again = reopened(image, self.folder())
        result = inbetween(again)
        self.assertEqual(delays(result), [120] + 20 * [40])
        for number, y in (0, 50), (15, 250), (20, 150):
            self.assertTrue(ink_near(pixels(stack(result)[number]), 240, y))

        editor = self.edit(again)
        editor.go_to(0.68)
        editor.wait_for_ink((240, 250))
        editor.press("Delete", "ctrl+s")
        wait_for("the first save", lambda: len(again.get_layers()) == 3)
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual(names(stack(again)), names(stack(image)))
