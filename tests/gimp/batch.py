"""What tests that start GIMP from outside share: batch runs, and reading Script-Fu's calls."""
import functools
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

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]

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


def with_plug_in(folder, *command):
    """The exit status and all output of a command whose GIMP has the plug-in."""
    done = subprocess.run(
        [TOP / "tools/private-gimp", PLUGIN, *command], cwd=folder, timeout=400,
        env={**os.environ, "LANGUAGE": "en", "LC_ALL": "C.UTF-8", "PYTHONPATH": str(HERE),
             "GIMP3_TEMPDIR": str(folder)},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    return done.returncode, done.stdout


def console(script, interpreter="plug-in-script-fu-eval"):
    return "gimp-console", "-i", f"--batch-interpreter={interpreter}", "-b", script, "--quit"


@functools.cache
def procedures():
    """What GIMP's procedure database says of ours: see database.py."""
    with tempfile.TemporaryDirectory() as folder:
        status, output = with_plug_in(
            folder, *console("import database; database.main()", "python-fu-eval"))
        assert status == 0, output
        return json.loads((Path(folder) / "database.json").read_text())


def calls(script):
    """Each call of one of our procedures, as its name and the list of what follows that."""
    found, open_lists = [], [[]]
    for token in re.findall(r';.*|"(?:\\.|[^"\\])*"|[()]|[^\s()\';"]+', script):
        if token == "(":
            open_lists.append([])
        elif token == ")":
            closed = open_lists.pop()
            open_lists[-1].append(closed)
            if closed and isinstance(closed[0], str) and "inbetween" in closed[0].split("-"):
                found.append((closed[0], closed[1:]))
        elif not token.startswith(";"):
            open_lists[-1].append(token)
    return found


def is_by_name(words):
    return bool(words) and str(words[0]).startswith("#:")


def arguments(name, words):
    """What a call passes, under the name of each argument."""
    if is_by_name(words):
        return {word[2:]: value for word, value in zip(words[::2], words[1::2], strict=True)}
    return dict(zip((spec["name"] for spec in procedures()[name]["arguments"]), words))


def misspellings(script):
    """The procedures, arguments and choices that do not exist. Script-Fu lets some of them pass."""
    wrong = []
    for name, words in calls(script):
        if name not in procedures():
            wrong.append(name)
            continue
        specs = {spec["name"]: spec for spec in procedures()[name]["arguments"]}
        for argument, value in arguments(name, words).items():
            if argument not in specs:
                wrong.append(argument)
            elif (specs[argument]["type"] == "choice" and str(value).startswith('"')
                  and value[1:-1] not in specs[argument]["values"]):
                wrong.append(value[1:-1])
    return wrong


def play(file, mode="RGB"):
    """The pictures of a GIF, and the milliseconds of each."""
    with Image.open(file) as gif:
        played = [(numpy.array(frame.convert(mode), int), frame.info["duration"])
                  for frame in ImageSequence.Iterator(gif)]
    return numpy.array([picture for picture, _ in played]), [ms for _, ms in played]


def where(picture, color):
    """The rows and columns of the pixels of about that colour."""
    return numpy.nonzero(abs(picture - color).max(2) < 16)


class Case(unittest.TestCase):
    """Runs GIMP in a scratch folder."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def expect(self, status, *command):
        """Returns the command's output."""
        got, output = with_plug_in(self.folder, *command)
        self.assertEqual(got, status, output)
        return output

    def succeed(self, script):
        return self.expect(0, *console(PRELUDE + script))

    def fail_with(self, script, message):
        status, output = with_plug_in(self.folder, *console(PRELUDE + script))
        self.assertNotEqual(status, 0, output)
        self.assertRegex(output, message)
        return output

    def saved(self, name):
        return json.loads((self.folder / name).read_text())


def main():
    global PLUGIN
    PLUGIN = Path(sys.argv.pop(1)).resolve()
    unittest.main(verbosity=2)
