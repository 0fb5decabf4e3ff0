#!/usr/bin/env python3
"""Batch runs as a script writer makes them, seen from outside GIMP.

    test_script_fu.py build/plugin/inbetween
"""
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy
from PIL import Image, ImageSequence

TOP = Path(__file__).resolve().parents[2]

PRELUDE = """
(script-fu-use-v3)
(define image (gimp-image-new 200 200 RGB))
(define (add-key name y)
  (let ((layer (gimp-layer-new image name 200 200 RGBA-IMAGE 100 LAYER-MODE-NORMAL))
        (path (gimp-path-new image name)))
    (gimp-image-insert-layer image layer 0 0)
    (gimp-path-bezier-stroke-lineto path (gimp-path-bezier-stroke-new-moveto path 40 y) 160 y)
    (gimp-image-insert-path image path 0 0)
    layer))
(define (save text name)
  (call-with-output-file name (lambda (port) (display text port))))
"""

EVERY_SETTING = """#:inbetweens 3 #:frame-rate 20 #:easing "linear" #:loop "ping-pong"
  #:motion "straight" #:spline #f #:turns 0 #:pairing "order" #:keys "all" #:draw "strokes"
  #:stroke-color "red" #:stroke-width 4 #:fill-color "blue" #:background-color "white"
  #:pixel-art #f #:skinning "linear" #:strict #t"""


class Batch(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def gimp(self, script):
        """The exit status and all output of GIMP, run in the scratch folder."""
        done = subprocess.run(
            [TOP / "tools/private-gimp", PLUGIN, "gimp-console", "-i",
             "--batch-interpreter=plug-in-script-fu-eval", "-b", PRELUDE + script, "--quit"],
            cwd=self.folder, env={**os.environ, "LANGUAGE": "en", "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", timeout=120)
        return done.returncode, done.stdout

    def succeed(self, script):
        status, output = self.gimp(script)
        self.assertEqual(status, 0, output)

    def fail_with(self, script, message):
        status, output = self.gimp(script)
        self.assertNotEqual(status, 0, output)
        self.assertRegex(output, message)
        return output

    def saved(self, name):
        return json.loads((self.folder / name).read_text())

    def test_every_procedure_by_argument_name(self):
        self.succeed(f"""
          (plug-in-inbetween-add-key #:image image #:drawables (vector (add-key "a" 40)))
          (define path (gimp-image-get-path-by-name image "a 2"))
          (gimp-path-stroke-translate path (vector-ref (gimp-path-get-strokes path) 0) 0 120)
          (gimp-image-remove-path image
            (plug-in-inbetween-resample #:image image #:path path #:spacing 10))
          (plug-in-inbetween-set-document #:image image
            #:document "{{\\"version\\": 1, \\"wait\\": 100}}")
          (save (plug-in-inbetween-get-document #:image image) "document.json")
          (save (plug-in-inbetween-inspect #:image image #:position 0.5 {EVERY_SETTING})
                "inspect.json")
          (define frames (car (plug-in-inbetween #:image image #:destination "new-image"
                                                 #:keep-paths #t {EVERY_SETTING})))
          (file-gif-export #:image frames #:file "{self.folder}/out.gif" #:as-animation #t)""")
        self.assertEqual(self.saved("document.json"), {"version": 1, "wait": 100})
        self.assertEqual(self.saved("inspect.json")["frames"], 8)

        with Image.open(self.folder / "out.gif") as gif:
            played = [(numpy.array(frame.convert("RGB")), frame.info["duration"])
                      for frame in ImageSequence.Iterator(gif)]
        self.assertEqual([ms for _, ms in played], [150] + 7 * [50])
        for (picture, _), y in zip(played, (40, 70, 100, 130, 160, 130, 100, 70)):
            column = numpy.full((200, 3), 255)
            column[y - 2:y + 2] = 255, 0, 0
            numpy.testing.assert_array_equal(picture[:, 100], column)

    def test_the_manuals_example(self):
        example = re.search(r"```scheme\n(.*?)```", (TOP / "docs/document.md").read_text(), re.S)
        self.succeed(f"""(add-key "crouch" 160) (add-key "jump" 40) {example[1]}
          (save (plug-in-inbetween-inspect #:image image #:strict #t) "inspect.json")""")
        self.assertEqual(self.saved("inspect.json")["frames"], 7)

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
    PLUGIN = Path(sys.argv.pop(1)).resolve()
    unittest.main(verbosity=2)
