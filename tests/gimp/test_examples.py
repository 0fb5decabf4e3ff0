#!/usr/bin/env python3
"""The examples, run as a user would, with their GIFs decoded.

    test_examples.py build/plugin/inbetween
"""
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy

from batch import TOP, play, where

# The frames and milliseconds of each example.
LENGTHS = {"ball": (42, 840), "cat": (55, 2200), "catch": (76, 3040), "jellyfish": (45, 1800),
           "saucer": (70, 2800), "scene": (100, 4000), "stroll": (104, 5040),
           "title": (42, 2560), "walk": (64, 2720), "wave": (58, 2320)}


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
                pictures, delays = play(gif)
                self.assertEqual((len(pictures), sum(delays)), length)
                moves = (pictures[1:] != pictures[:-1]).any((1, 2, 3))
                self.assertGreater(moves.mean(), 0.85)
                is_still = (pictures[:, :9, :9] == pictures[0, :9, :9]).all()
                self.assertEqual(is_still, name != "scene", "the backdrop, unless a camera moves")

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

    def test_the_fox_blinks_at_each_end_of_its_stroll(self):
        pictures, _ = play(self.output / "stroll.gif")
        is_shut = numpy.array([len(where(picture, (255, 255, 255))[0]) < 5 for picture in pictures])
        self.assertEqual((is_shut[1:] & ~is_shut[:-1]).sum(), 2)
        self.assertLess(is_shut.sum(), 8)

    def test_the_thrown_ball_never_jumps(self):
        balls = [where(picture, (255, 107, 94)) for picture in play(self.output / "catch.gif")[0]]
        places = numpy.array([complex(xs.mean(), ys.mean()) for ys, xs in balls])
        self.assertGreater(places.real.max(), 230)
        self.assertLess(abs(numpy.diff(places)).max(), 25)

    def test_the_title_pops_in_at_two_seconds(self):
        pictures, _ = play(self.output / "scene.gif")
        shows = [len(where(picture[:130], (194, 69, 45))[0]) > 0 for picture in pictures]
        self.assertEqual((any(shows[:51]), all(shows[55:85])), (False, True))

    def test_a_broken_script_fails_with_its_error(self):
        script = self.copy / "broken.scm"
        script.write_text("(no-such-function)")
        done = self.run_examples(script)
        self.assertEqual(done.returncode, 1)
        self.assertIn("no-such-function", done.stdout)


if __name__ == "__main__":
    PLUGIN = Path(sys.argv.pop(1)).resolve()
    unittest.main(verbosity=2)
