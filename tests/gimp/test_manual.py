#!/usr/bin/env python3
"""The manual's scripts, run as they are printed, and its reference against GIMP's own.

    test_manual.py build/plugin/inbetween
"""
import re
import shutil
import unittest

import numpy

import batch
from batch import console, misspellings, play, procedures, where
from pages import PAGES, TOP, blocks, rows, sections

SCRIPT = re.compile(r"\((plug-in|gimp|file|script-fu)-|gimp-console|--batch|#:\w")

# Each page's blocks of Script-Fu, and of shell that runs it, as "readme_1", "readme_2" and so on.
SNIPPETS = {f"{page.stem.lower().replace('-', '_')}_{number}": block for page in PAGES
            for number, block in enumerate(filter(SCRIPT.search, blocks(page.read_text())), 1)}


def scheme_in(snippet):
    """A shell command has its script in quotes, after -b."""
    quoted = re.search(r"""-b (['"])((?:\\.|(?!\1).)*)\1""", snippet, re.S)
    return quoted[2].replace('\\"', '"') if quoted else snippet


def heights(pictures):
    """Where a level line is in each picture with alpha."""
    return [numpy.nonzero(picture[:, 100, 3])[0].mean() + 0.5 for picture in pictures]


class Snippets(batch.Case):
    """The test of a snippet has the snippet's name, and then what it shows."""

    def setUp(self):
        super().setUp()
        name = re.match(r"test_(\w+?_\d+)_", self._testMethodName)
        self.snippet = name and SNIPPETS[name[1]]

    def save_keys(self, file, more=""):
        self.succeed(f"""(add-key "a (200ms)" 40) (add-key "b (120ms)" 160) {more}
          (gimp-xcf-save RUN-NONINTERACTIVE image "{file}")""")

    def test_each_has_a_test(self):
        untested = [name for name in SNIPPETS
                    if not any(method.startswith(f"test_{name}_") for method in dir(self))]
        self.assertEqual(untested, [])

    def test_none_misspells_an_argument_or_a_choice(self):
        for name, snippet in SNIPPETS.items():
            with self.subTest(name):
                self.assertEqual(misspellings(scheme_in(snippet)), [])

    def test_a_misspelling_would_be_seen(self):
        for name, right, wrong in (("readme_1", "both-slow", "both_slow"),
                                   ("reference_2", "start-slow", "slow-start"),
                                   ("reference_1", "strict", "strickt")):
            self.assertEqual(misspellings(scheme_in(SNIPPETS[name].replace(right, wrong))), [wrong])

    def test_readme_1_turns_a_triangle_into_a_square_and_back(self):
        output = self.expect(0, *console(f"(display {self.snippet})"))
        self.assertNotIn("inbetween: gimp_flush", output)
        (gif,) = self.folder.rglob("*.gif")
        self.assertIn(str(gif), output)
        pictures, delays = play(gif)
        self.assertEqual((len(pictures), sum(delays)), (50, 2000))
        self.assertEqual(list(pictures[0, 0, 0]), [255, 255, 255])
        gold = [len(where(picture, (255, 215, 0))[0]) for picture in pictures]
        self.assertAlmostEqual(gold[25], 97 * 97, delta=300, msg="the square")
        self.assertAlmostEqual(gold[0], 8400, delta=300, msg="the triangle")
        changes = abs(numpy.diff(pictures[:26], axis=0)).sum((1, 2, 3))
        self.assertLess(3 * max(changes[0], changes[-1]), changes[12], "slow at both ends")

    def test_reference_1_exports_a_folder_and_names_what_fails(self):
        keys, stems = self.folder / "keys", ["plain", 'it\'s $(a) "é" \\']
        keys.mkdir()
        (keys / "broken.xcf").write_text("no image")
        self.save_keys("keys/plain.xcf")
        shutil.copy(keys / "plain.xcf", keys / f"{stems[1]}.xcf")
        output = self.expect(123, "sh", "-c", self.snippet)
        self.assertEqual(re.findall("Failed: (.*)", output), ["keys/broken.xcf"])
        for stem in stems:
            self.assertEqual(play(keys / f"{stem}.gif")[1], 5 * [40] + [120])

    def test_reference_2_saves_five_frames_that_gather_speed(self):
        self.expect(0, *console(self.snippet + """
          (file-gif-export #:image (car (gimp-file-load RUN-NONINTERACTIVE "frames.xcf"))
                           #:file "frames.gif" #:as-animation TRUE #:default-dispose "replace")"""))
        pictures, _ = play(self.folder / "frames.gif", "RGBA")
        numpy.testing.assert_allclose(heights(pictures), [20, 30, 60, 110, 180], atol=1)
        self.assertEqual(list(pictures[0, 20, 100]), [0, 0, 0, 255], "the default is black")

    def test_reference_3_moves_a_cycle_and_pops_a_title_in(self):
        self.succeed(f"""(add-key "walk 1" 20) (add-key "walk 2" 30) (add-key "title" 180)
          {self.snippet}
          (plug-in-inbetween-export #:image image #:file "out.gif" #:matte-color "white"
                                    #:strict #t)""")
        pictures, delays = play(self.folder / "out.gif", "RGBA")
        self.assertEqual(sum(delays), 2000)
        self.assertAlmostEqual(heights(pictures[:1])[0], 20, delta=1)
        self.assertAlmostEqual(heights(pictures[-1:, :170])[0], 118, delta=1.5)
        self.assertEqual((pictures[20, 180, 100, 3], pictures[-1, 180, 100, 3]), (0, 255))

    def test_reference_4_eases_and_styles_a_gap(self):
        self.succeed(f"""(add-key "crouch" 160) (add-key "jump" 40) {self.snippet}
          (plug-in-inbetween-export #:image image #:file "out.gif" #:matte-color "white"
                                    #:strict #t)""")
        pictures, _ = play(self.folder / "out.gif", "RGBA")
        numpy.testing.assert_allclose(heights(pictures),
                                      160 - 120 * numpy.linspace(0, 1, 7) ** 2, atol=1)
        self.assertEqual(list(pictures[-1, 40, 100]), [0xd0, 0x20, 0x20, 255])
        thickness = (pictures[-1, :, :, 3] > 0).sum(0)
        self.assertLess(thickness[42], thickness[100], "the pressure")


def cells_for(spec):
    """The name, default and values that the reference should give an argument."""
    kind, default, values = spec["type"], spec["default"], spec["type"]
    if kind == "choice":
        default, values = f"`{default}`", ", ".join(f"`{value}`" for value in spec["values"])
    elif kind in ("integer", "number"):
        default = f"{default:.10g}"
        values = (kind == "number") * "number, " + "{:.10g} to {:.10g}".format(*spec["values"])
    elif kind == "boolean":
        default = str(default).lower()
    return [f"`{spec['name']}`", default or "", values]


class Reference(unittest.TestCase):
    maxDiff = None
    sections = sections((TOP / "docs/reference.md").read_text())

    def arguments(self, heading):
        """A row that is a link stands for the rows of that section."""
        for name, default, values, meaning in rows(self.sections[heading], "Argument"):
            if link := re.match(r"\[(.*)\]", name):
                yield from self.arguments(link[1])
            else:
                self.assertTrue(meaning, name)
                yield [name, "" if values == "colour" else default, values]

    def test_it_has_every_procedure(self):
        self.assertCountEqual([heading for heading in self.sections if heading.startswith("`")],
                              [f"`{name}`" for name in procedures()])

    def test_it_has_every_argument_in_order(self):
        for name, procedure in procedures().items():
            with self.subTest(name):
                listed = [*self.arguments("Common arguments"), *self.arguments(f"`{name}`")]
                self.assertEqual(listed, [cells_for(spec) for spec in procedure["arguments"]])

    def test_it_has_every_return_value(self):
        for name, procedure in procedures().items():
            with self.subTest(name):
                self.assertEqual(re.findall(r"`([\w-]+)` \((\w+)\)", self.sections[f"`{name}`"]),
                                 [(spec["name"], spec["type"]) for spec in procedure["returns"]])


if __name__ == "__main__":
    batch.main()
