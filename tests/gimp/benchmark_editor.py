"""Counts the frames that the Animation Editor shows each second, playing and dragging.

It needs G_MESSAGES_DEBUG=Inbetween, with which the editor logs each new frame that it draws.
"""
import json
import math
import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from editor import Case, paper
from gui import wait_for, xdotool
from support import find_plug_in, paint, put_layer, put_path, run

SIZE = 1920, 1080

# Seconds for the automatic draft to settle, and then to count.
WARMING, COUNTING = 2, 5

# Both are above the target, so that neither is what limits the count.
FRAME_RATE, POINTER_RATE = 60, 125


def scribble(chance):
    """A wavy line of about 300 pixels."""
    x, y, heading = chance.uniform(100, 1820), chance.uniform(100, 980), chance.uniform(0, 7)
    bend = chance.uniform(-0.15, 0.15)
    for step in range(20):
        yield x, y
        heading += bend + 0.2 * math.sin(step / 2)
        x, y = x + 15 * math.cos(heading), y + 15 * math.sin(heading)


def strokes():
    image, chance = paper(SIZE), random.Random(1)
    shapes = [list(scribble(chance)) for _ in range(199)]
    for key in range(3):
        put_layer(image, f"key {key + 1}")
        put_path(image, f"key {key + 1}", [(800, 540), (1120, 540)],
                 *[[(x + 25 * key * math.cos(y / 300), y + 25 * key) for x, y in shape]
                   for shape in shapes])
    return image


def figure():
    """A trunk and ten limbs of two bones each, 1000 pixels tall."""
    image, limbs = paper(SIZE), range(275, 1700, 150)
    layer = put_layer(image, "a")
    put_layer(image, "b")
    paint(layer, (200, 40, 1500, 200), (200, 0, 0, 255))
    for x in limbs:
        paint(layer, (x - 44, 240, 88, 800), (0, 0, 200, 255))
    put_path(image, "a: bones", *[[(x, 140), (x, 600), (x, 1030)] for x in limbs])
    put_path(image, "b: bones", *[[(x, 140), (x + 40, 598), (x + 150, 1010)] for x in limbs])
    return image


def ten_tracks():
    """Two cycling figures, two drawings of strokes and six pictures, which all move and turn."""
    image, chance, tracks = paper(SIZE), random.Random(1), []
    for n in range(10):
        x, y, layers = 100 + 350 * (n % 5), 120 + 480 * (n // 5), [f"{chr(97 + n)} 1"]
        if n in (2, 7):
            layers.append(f"{chr(97 + n)} 2")
            shapes = [list(scribble(chance)) for _ in range(20)]
            for key, name in enumerate(layers):
                put_layer(image, name)
                put_path(image, name, *[[(u + 40 * key, v) for u, v in shape] for shape in shapes])
        else:
            put_layer(image, layers[0], (25 * n, 0, 200, 255), (x, y, 240, 360))
        if n in (0, 5):
            layers.append(f"{chr(97 + n)} 2")
            put_layer(image, layers[1])
            for bend, name in zip((0, 90), layers):
                put_path(image, f"{name}: bones",
                         [(x + 120, y), (x + 120, y + 180), (x + 120 + bend, y + 350)])
        tracks.append({"name": chr(97 + n), "layers": layers, "loop": "cycle", "transforms": [
            {"time": 0, "x": 0, "angle": 5}, {"time": 3000, "x": 90, "angle": 30}]})
    return image, tracks


def drafts():
    """How many times smaller than the canvas each frame so far was."""
    return re.findall(r"Frame shown at (1/\d+)", Path(os.environ["INBETWEEN_LOG"]).read_text())


def processor_times():
    """Milliseconds that the editor's main thread has had, and all its others."""
    process = find_plug_in("inbetween")
    spent = {int(task.name): int((task / "schedstat").read_text().split()[0]) / 1e6
             for task in Path(f"/proc/{process}/task").iterdir()}
    return spent[process], sum(spent.values()) - spent[process]


def count(what):
    time.sleep(WARMING)
    first, before, start = len(drafts()), processor_times(), time.monotonic()
    time.sleep(COUNTING)
    shown, after, seconds = drafts()[first:], processor_times(), time.monotonic() - start
    main, others = [(b - a) / len(shown) for a, b in zip(before, after)]
    return (f"{what}: {len(shown) / seconds:.0f} frames a second, mostly at "
            f"{Counter(shown).most_common(1)[0][0]}; a frame takes {main:.1f} ms of the main "
            f"thread and {others:.1f} ms of the others")


class Speed(Case):
    results = []

    @classmethod
    def tearDownClass(cls):
        """Only now, as the editor's log would break into the lines."""
        print("", *cls.results, sep="\n", file=sys.stderr, flush=True)

    def play(self, name, image, tracks=()):
        run("plug-in-inbetween-set-document", image=image, document=json.dumps(
            {"version": 1, "tracks": tracks, "editor": {"frame-rate": FRAME_RATE}}))
        editor = self.edit(image)
        editor.locate(SIZE)
        wait_for("a frame in the log", drafts)
        editor.press("p")
        self.results.append(count(f"{name}, playing"))
        editor.press("Home")
        return editor

    def drag(self, what, editor, point):
        x, y = editor.place(point)
        script = "".join(
            f"mousemove --window {editor.id} {x + 40 * math.sin(step / 20):.0f} "
            f"{y + 40 * math.cos(step / 20) - 40:.0f} sleep {1 / POINTER_RATE}\n"
            for step in range(POINTER_RATE * (WARMING + COUNTING + 1)))
        xdotool("mousemove", "--window", editor.id, x, y, "mousedown", 1)
        with subprocess.Popen(["xdotool", *script.split()]) as pointer:
            self.results.append(count(what))
            pointer.kill()
        xdotool("key", "Escape", "mouseup", 1)

    def test_strokes(self):
        editor = self.play("200 strokes", strokes())
        editor.press("s")
        self.drag("200 strokes, dragging one", editor, (960, 540))
        editor.press("ctrl+a")
        self.drag("200 strokes, dragging all", editor, (960, 540))

    def test_painted_figure(self):
        editor = self.play("Painted figure", figure())
        editor.press("Page_Down")
        self.drag("Painted figure, dragging a foot", editor, (1025, 1010))

    def test_ten_tracks(self):
        editor = self.play("Ten tracks", *ten_tracks())
        editor.press("g")
        self.drag("Ten tracks, dragging one", editor, (1330, 830))
