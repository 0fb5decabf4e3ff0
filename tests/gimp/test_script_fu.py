#!/usr/bin/env python3
"""Batch runs as a script writer makes them, seen from outside GIMP.

    test_script_fu.py build/plugin/inbetween
"""
import re

import numpy
from PIL import Image

import batch
from batch import TOP, arguments, calls, console, is_by_name, misspellings, play, procedures
from sprites import save_waving_robot

# Scripts that released versions ran. They are never edited.
KEPT = sorted(TOP.glob("tests/data/calls-*.scm"))


class KeptScripts(batch.Case):
    def test_they_pass_every_argument_by_name_and_by_position(self):
        passed = {(name, argument, is_by_name(words)) for file in KEPT
                  for name, words in calls(file.read_text()) for argument in arguments(name, words)}
        wanted = {(name, spec["name"], by_name) for name, procedure in procedures().items()
                  for spec in procedure["arguments"] for by_name in (True, False)}
        self.assertEqual(passed, wanted, "call what is new from a new tests/data/calls-N.scm")

    def test_each_has_a_test_and_all_its_choices_still_exist(self):
        for file in KEPT:
            self.assertTrue(hasattr(self, "test_" + file.stem.replace("-", "_")), file.name)
            self.assertEqual(misspellings(file.read_text()), [])

    def test_calls_1(self):
        output = self.expect(0, *console((TOP / "tests/data/calls-1.scm").read_text()))
        self.assertNotIn("Invalid argument name", output)
        for way in "named", "placed":
            with self.subTest(way):
                self.check_answers(way)
                self.check_frames(way)

    def test_calls_2(self):
        save_waving_robot(self.folder / "sprite.gif")
        output = self.expect(0, *console((TOP / "tests/data/calls-2.scm").read_text()))
        self.assertNotIn("Invalid argument name", output)
        self.assertEqual(self.saved("short-inspect.json")["pixel-art"], "detected")
        for way in "named", "placed":
            self.assertEqual(self.saved(f"{way}-inspect.json")["pixel-art"], "off")
            for name in f"{way}.gif", f"{way}-frames.gif":
                pictures, _ = play(self.folder / name)
                self.assertGreater(len(numpy.unique(pictures.reshape(-1, 3), axis=0)), 5)

    def test_calls_3(self):
        save_waving_robot(self.folder / "sprite.gif")
        output = self.expect(0, *console((TOP / "tests/data/calls-3.scm").read_text()))
        self.assertNotIn("Invalid argument name", output)
        for way in "named", "placed":
            with Image.open(self.folder / "sprite.gif") as small:
                with Image.open(self.folder / f"{way}.gif") as large:
                    self.assertEqual(large.width, 2 * small.width)

    def test_calls_4(self):
        Image.new("RGBA", (40, 40), (255, 0, 0, 128)).save(self.folder / "sheet.png")
        self.expect(0, *console((TOP / "tests/data/calls-4.scm").read_text()))
        self.assertEqual([self.saved(f"{way}-cells") for way in ("named", "placed")], [8, 8])

    def check_answers(self, way):
        self.assertEqual(self.saved(f"{way}-anchors"), 5)
        self.assertEqual(self.saved(f"{way}-paths"), 8)
        self.assertEqual(self.saved(f"{way}-document.json"), {"version": 1, "wait": 100})
        inspected = self.saved(f"{way}-inspect.json")
        self.assertEqual([key["name"] for key in inspected["keys"]], ["a", "a 2"])
        self.assertEqual(inspected["frames"], 8)
        numpy.testing.assert_allclose([y for _, y in inspected["strokes"][0]["points"]],
                                      40 + 120 * 0.25 ** 2, atol=0.5)
        for name, text in ("warnings", ""), ("export-warnings", ""), ("editor", "refused"):
            self.assertEqual((self.folder / f"{way}-{name}").read_text(), text)

    def check_frames(self, way):
        pictures, delays = play(self.folder / f"{way}-frames.gif")
        index = self.saved(f"{way}-sheet.json")
        self.assertEqual(delays, [150] + 7 * [50])
        self.assertEqual([frame["duration"] for frame in index["frames"]], delays)
        self.assertEqual(index["meta"]["frameTags"][0]["repeat"], "1")
        with Image.open(self.folder / f"{way}-sheet.png") as file:
            sheet = numpy.array(file.convert("RGB"))
        self.assertEqual(sheet.shape, (402, 806, 3))
        for i, y in enumerate((40, 70, 100, 130, 160, 130, 100, 70)):
            column = numpy.full((200, 3), 255)
            column[y - 2:y + 2] = 255, 0, 0
            numpy.testing.assert_array_equal(pictures[i, :, 100], column)
            numpy.testing.assert_array_equal(sheet[i // 4 * 202:, i % 4 * 202 + 100][:200], column)


class Errors(batch.Case):
    def test_the_editor_says_that_it_is_a_window(self):
        self.fail_with("(plug-in-inbetween-editor #:image image)", "cannot run in batch")

    def test_one_key_fails(self):
        self.fail_with('(add-key "a" 40) (plug-in-inbetween #:image image)', "“a” is the only key")

    def test_a_warning_fails_only_under_strict(self):
        self.fail_with("""(add-key "a" 40) (add-key "b" 160)
          (gimp-image-insert-path image (gimp-path-new image "bare") 0 0)
          (save (plug-in-inbetween-inspect #:image image) "inspect.json")
          (plug-in-inbetween #:image image #:strict #t)""", "“strict”.*\n.*“bare” is empty")
        self.assertEqual(len(self.saved("inspect.json")["warnings"]), 1)

    def test_the_remedy_for_a_damaged_document_works(self):
        damaged = """(add-key "a" 40) (add-key "b" 160)
          (gimp-image-attach-parasite image '("inbetween-document" 1 "{oops"))"""
        animate = "(plug-in-inbetween #:image image #:inbetweens 1 #:strict #t)"
        output = self.fail_with(damaged + animate, "damaged")
        self.succeed(damaged + re.search(r"\(gimp-image-detach.*?\)", output)[0] + animate)


if __name__ == "__main__":
    batch.main()
