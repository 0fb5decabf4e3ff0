"""The windows in the language that GIMP runs in: they fit the screen, and no mnemonics clash.

With INBETWEEN_SCREENS set to a folder, a picture of each is kept there.
"""
import contextlib
import json
import os
import re
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

import support
from controls import Atspi, Controls, children, has, middle, steadily
from editor import Editor, paper
from gui import F1, PROFILE, Window, find_windows, opened_by, screen, wait_for, xdotool
from language import english_strings, translate as _
from support import Gimp, inspect, names, put_layer, put_path, run, stack

TOP = Path(__file__).resolve().parents[2]

# What a title bar and a desktop's panel leave of 1366 x 768.
ROOM = 1366, 700

# In GIMP's Spanish these two share a letter, which no catalogue of ours can mend.
GIMPS_BUTTONS = {"Cargar preferencias guardadas", "Cancelar"}

INSPECT_IN_ENGLISH = """
import json, pathlib, support
image = support.run("gimp-xcf-load", file=pathlib.Path("saved.xcf").resolve())[0]
pathlib.Path("read.json").write_text(json.dumps(support.inspect(image)))
"""


def plain(label):
    return _(label).replace("_", "")


def letter(label):
    return re.search("_(.)", _(label))[1].lower()


def mnemonic(node):
    """Its letter and its name, or None."""
    action = node.get_action_iface()
    keys = action.get_key_binding(0).split(";")[0] if action and action.get_n_actions() else ""
    return (keys.removeprefix("<Alt>"), node.get_name()) if keys else None


def find_popup(program):
    return steadily(lambda: next(
        (node for window in children(program) for node in children(window)
         if node.get_role() == Atspi.Role.MENU and has(node, "SHOWING")), None))


def scene():
    image = paper()
    for name, y in ("a", 60), ("b", 240):
        put_layer(image, name)
        put_path(image, name, [(100, y), (380, y)])
    put_layer(image, "sun", (255, 200, 0, 255), (430, 10, 30, 30))
    put_path(image, "stray", [(5, 5), (9, 9)])
    return image


class Case(unittest.TestCase):
    @contextlib.contextmanager
    def opened(self, procedure, image, title, *closing_keys):
        """The procedure's window. Nothing may call GIMP meanwhile: libgimp is not thread safe."""
        def call():
            with contextlib.suppress(support.Failure):
                run(procedure, image=image, run_mode=Gimp.RunMode.INTERACTIVE)

        thread = threading.Thread(target=call, daemon=True)
        thread.start()
        window = wait_for(title, lambda: self.find(title))
        try:
            yield window
        finally:
            window.press(*closing_keys)
            wait_for("the procedure to end", lambda: not thread.is_alive())
            # Its window can outlast the call, and the next test would take it for its own.
            window.wait_until_closed()

    @staticmethod
    def find(title):
        # xdotool cannot match what is not ASCII.
        pattern = "".join(c if c.isascii() else ".+" for c in _(title))
        return next(map(Window, find_windows(f"^{pattern}$")), None)

    def keep_picture(self, name):
        if folder := os.environ.get("INBETWEEN_SCREENS"):
            time.sleep(1)
            screen().save(f"{folder}/{os.environ['LANGUAGE']}-{name}.png")

    def assert_distinct(self, mnemonics, *labels):
        """No two controls have one letter, and those of the labels are among them."""
        owners = {}
        for key, name in mnemonics:
            owners.setdefault(key, []).append(name)
        clashes = [them for them in owners.values() if len(them) > 1]
        self.assertEqual([them for them in clashes if not GIMPS_BUTTONS.issuperset(them)], [])
        self.assertLessEqual(set(map(letter, labels)), set(owners))

    def check(self, window, controls, name, *labels):
        self.keep_picture(name)
        with self.subTest(name):
            width, height = window.box()[2:]
            self.assertLessEqual(width, ROOM[0])
            self.assertLessEqual(height, ROOM[1])
            self.assert_distinct(controls.survey(mnemonic), *labels)


class Dialogs(Case):
    def check_sections(self, window, title, name):
        controls = Controls(_(title))
        self.check(window, controls, name, "_In-betweens", "_Easing")
        for section, row in ("_Motion", "_Joints"), ("St_yle", "Dra_w"), ("Ad_vanced", "_Keys"):
            window.press("alt+" + letter(section))
            wait_for(row, lambda: plain(row) in controls.names())
            self.check(window, controls, f"{name}-{section.replace('_', '')}", section, row)

    def test_the_filter(self):
        with self.opened("plug-in-inbetween", scene(), "Inbetween", "Escape") as window:
            self.check_sections(window, "Inbetween", "filter")

    def test_the_export(self):
        title = "Export Inbetweened Animation"
        with self.opened("plug-in-inbetween-export", scene(), title, "Escape") as window:
            controls = Controls(_(title))
            for extension, row in ("png", "Columns"), ("webp", "_Quality"), ("gif", "Colors"):
                window.press("alt+" + letter("O_utput file"), "ctrl+a")
                xdotool("type", "a." + extension)
                wait_for(row, lambda: plain(row) in controls.names())
                self.check(window, controls, "export-" + extension, "Exp_ort")
            self.check_sections(window, title, "export")


class AnimationEditor(Case):
    def edit(self, image):
        return self.opened("plug-in-inbetween-editor", image, "Animation Editor",
                           "ctrl+s", "ctrl+w")

    def check_menu(self, popup, menu, name):
        """An item that is grayed out tells no mnemonic, so they come from the catalogue."""
        self.keep_picture(name)
        labels = {plain(label): label for label in english_strings() if "_" in label}
        letters = [letter(labels[item.get_name()]) for item in children(menu) if item.get_name()]
        with self.subTest(name):
            self.assertGreater(len(letters), 1)
            self.assertCountEqual(letters, set(letters))
            self.assertLessEqual(popup.box()[3], ROOM[1])
        xdotool("key", "Escape")
        popup.wait_until_closed()

    def test_every_tool_and_menu(self):
        with self.edit(scene()) as window:
            controls = Controls(_("Animation Editor"))
            for key, tool in zip("esabowgd", ["Redraw", "Select", "Pair", "Bones", "Pose",
                                              "Weights", "Move", "Draw"]):
                window.press(key)
                wait_for(tool, lambda: controls.survey(
                    lambda node: node.get_name() == _(tool) and has(node, "CHECKED")))
                self.check(window, controls, "editor-" + tool)

            menus = children(controls.of_role("MENU_BAR")[0])
            self.assert_distinct(map(mnemonic, menus), "_File", "_Edit", "_Track", "_Key", "_Pose",
                                 "_View")
            for number, menu in enumerate(menus):
                popup = opened_by(lambda: window.press("alt+" + mnemonic(menu)[0]))
                self.check_menu(popup, menu, f"menu-{number}")

            for key, place in ("s", "Canvas"), ("o", "Canvas"), ("g", "Canvas"), ("s", "Timeline"):
                window.press(key)
                popup = opened_by(lambda: window.click(*middle(controls[_(place)]), button=3))
                menu = wait_for("the menu", lambda: find_popup(controls.root.get_application()))
                self.check_menu(popup, menu, f"menu-{place}-{key}")

            shortcuts = opened_by(lambda: window.press(f"shift+{F1}"))
            self.check(shortcuts, Controls(_("Keyboard Shortcuts")), "shortcuts", "_Close")
            shortcuts.press("Escape")
            shortcuts.wait_until_closed()

    def test_what_it_names_reads_the_same_in_english(self):
        image = paper()
        with self.edit(image) as window:
            editor = Editor(window.id)
            for y in 60, 100:
                editor.drag((100, y), (380, y))
                editor.wait_for_ink((240, y))
            editor.press("k")
            for y in 240, 200:
                editor.drag((100, y), (380, y))
                editor.wait_for_ink((240, y))

        first, second = (_("key 1").replace("1", number) for number in "12")
        parts = [_("stroke %u").replace("%u", number) for number in "12"]
        self.assertEqual(names(stack(image)), ["Background", first, second])
        here = inspect(image)
        self.assertEqual(here["warnings"], [])
        self.assertCountEqual(
            [(stroke["from"]["path"], stroke["to"]["path"]) for stroke in here["strokes"]],
            [(f"{first}: {part}", f"{second}: {part}") for part in parts])

        with tempfile.TemporaryDirectory() as scratch:
            run("gimp-xcf-save", image=image, file=Path(scratch) / "saved.xcf")
            here = inspect(run("gimp-xcf-load", file=Path(scratch) / "saved.xcf")[0])
            subprocess.run(
                [TOP / "tools/private-gimp", PROFILE / "plug-ins/inbetween/inbetween",
                 "gimp-console", "-i", "-d", "-f", "--batch-interpreter=python-fu-eval",
                 "-b", INSPECT_IN_ENGLISH, "--quit"],
                cwd=scratch, env=os.environ | {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"},
                capture_output=True, check=True, timeout=300)
            there = json.loads((Path(scratch) / "read.json").read_text())
        self.assertEqual(there["layers"][0]["reason"], "it is the backdrop")
        for found in here, there:
            for item in found["layers"] + found["paths"]:
                del item["reason"]
        self.assertEqual(here, there)
