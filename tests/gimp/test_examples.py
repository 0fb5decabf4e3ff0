#!/usr/bin/env python3
"""The examples and the manual's scripts, run as a user would, with their GIFs decoded.

    test_examples.py build/plugin/inbetween
"""
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

import numpy
from PIL import Image, ImageSequence

TOP = Path(__file__).resolve().parents[2]

# The frames and milliseconds of each example.
LENGTHS = {"ball": (42, 840), "cat": (55, 2200), "jellyfish": (45, 1800), "saucer": (70, 2800),
           "title": (42, 2560), "walk": (63, 2720), "wave": (58, 2320)}


def play(file):
    """The pictures of a GIF, and its duration."""
    with Image.open(file) as gif:
        played = [(numpy.array(frame.convert("RGB"), int), frame.info["duration"])
                  for frame in ImageSequence.Iterator(gif)]
    return numpy.array([picture for picture, _ in played]), sum(ms for _, ms in played)


def where(picture, color):
    """The rows and columns of the pixels of about that colour."""
    return numpy.nonzero(abs(picture - color).max(2) < 16)


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", timeout=800, **options)


class Examples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.copy = Path(scratch.name) / 'it\'s a "checkout" \\ é'
        for folder in "examples", "tools":
            shutil.copytree(TOP / folder, cls.copy / folder)
        cls.output = cls.copy / "output"
        cls.done = cls.run_examples(*sorted(cls.copy.glob("examples/*.scm")))
        if cls.done.returncode != 0:
            raise AssertionError(cls.done.stdout)

    @classmethod
    def run_examples(cls, *scripts):
        return run(cls.copy / "tools/run-examples", PLUGIN, cls.output, *scripts)

    def test_each_moves_for_as_long_as_its_keys_say(self):
        self.assertCountEqual([file.stem for file in TOP.glob("examples/*.scm")], LENGTHS)
        for name, length in LENGTHS.items():
            with self.subTest(name):
                gif, xcf = self.output / f"{name}.gif", self.output / f"{name}.xcf"
                self.assertIn(f"{xcf}\nAnimation: {gif}\n", self.done.stdout)
                self.assertEqual(xcf.read_bytes()[:8], b"gimp xcf")
                pictures, duration = play(gif)
                self.assertEqual((len(pictures), duration), length)
                moves = (pictures[1:] != pictures[:-1]).any((1, 2, 3))
                self.assertGreater(moves.mean(), 0.85)
                self.assertTrue((pictures[:, :9, :9] == pictures[0, :9, :9]).all(), "the backdrop")

    def test_the_ball_gathers_speed_and_squashes(self):
        balls = [where(picture, (255, 107, 94)) for picture in play(self.output / "ball.gif")[0]]
        speeds = numpy.diff([ys.mean() for ys, _ in balls[:19:3]])
        self.assertTrue((numpy.diff(speeds) > 0).all(), speeds)
        shapes = [numpy.ptp(xs) / numpy.ptp(ys) for ys, xs in balls]
        self.assertGreater(max(shapes), 2)
        self.assertLess(min(shapes), 0.7)

    def test_the_chicks_foot_stays_planted(self):
        pictures, _ = play(self.output / "walk.gif")
        for picture in pictures[24:33]:
            _, xs = where(picture[204:208, 120:160], (240, 127, 46))
            self.assertAlmostEqual(120 + xs.max(), 148, delta=2)

    def test_a_broken_script_fails_with_its_error(self):
        script = self.copy / "broken.scm"
        script.write_text("(no-such-function)")
        done = self.run_examples(script)
        self.assertEqual(done.returncode, 1)
        self.assertIn("no-such-function", done.stdout)

    def test_the_manuals_batch_command(self):
        page = (TOP / "docs/scripting.md").read_text()
        command = textwrap.dedent(re.search(r"    gimp-console .*?'\n\n", page, re.S)[0])
        shutil.copy(self.output / "jellyfish.xcf", self.copy / "keys.xcf")
        done = run(TOP / "tools/private-gimp", PLUGIN, "sh", "-c", command, cwd=self.copy)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(play(self.copy / "out.gif")[1], LENGTHS["jellyfish"][1])

    def test_the_manuals_batch_over_a_folder(self):
        command = re.search(r"```sh\n(.*?)```", (TOP / "docs/export.md").read_text(), re.S)[1]
        keys, stems = self.copy / "keys", ["plain", 'it\'s $(a) "é" \\']
        keys.mkdir()
        (keys / "broken.xcf").write_text("no image")
        for stem in stems:
            shutil.copy(self.output / "jellyfish.xcf", keys / f"{stem}.xcf")
        done = run(TOP / "tools/private-gimp", PLUGIN, "sh", "-c", command, cwd=self.copy)
        self.assertEqual(done.returncode, 123, done.stdout)
        self.assertEqual(re.findall("Failed: (.*)", done.stdout), ["keys/broken.xcf"])
        for stem in stems:
            self.assertEqual(play(keys / f"{stem}.gif")[1], LENGTHS["jellyfish"][1])


class Readme(unittest.TestCase):
    def test_its_script_runs_as_pasted(self):
        script = re.search(r"```scheme\n(.*?)```", (TOP / "README.md").read_text(), re.S)[1]
        with tempfile.TemporaryDirectory() as scratch:
            done = run(TOP / "tools/private-gimp", PLUGIN, "env", f"GIMP3_TEMPDIR={scratch}",
                       "gimp-console", "-i", "--batch-interpreter=plug-in-script-fu-eval",
                       "-b", script, "--quit")
            self.assertEqual(done.returncode, 0, done.stdout)
            self.assertNotIn("inbetween: gimp_flush", done.stdout)
            (gif,) = Path(scratch).rglob("*.gif")
            pictures, duration = play(gif)
        self.assertEqual((len(pictures), duration), (50, 2000))
        gold = [len(where(picture, (255, 215, 0))[0]) for picture in pictures]
        self.assertAlmostEqual(gold[25], 97 * 97, delta=300, msg="the square")
        self.assertAlmostEqual(gold[0], 8400, delta=300, msg="the triangle")


if __name__ == "__main__":
    PLUGIN = Path(sys.argv.pop(1)).resolve()
    unittest.main(verbosity=2)
