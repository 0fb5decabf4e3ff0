#!/usr/bin/env python3
"""The template and the catalogues are up to date, whole and sound, and GIMP finds them.

    test_translation.py build/plugin/inbetween
"""
import gettext
import io
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
PO = TOP / "po"
LANGUAGES = re.sub("#.*", "", (PO / "LINGUAS").read_text()).split()

# What the user types or the plug-in parses, which no language may change.
LITERAL = re.compile(r"""
    \((?:key|still|ignore|then|[0-9.]+m?s)\)      # a tag
  | "[^"]*" | \bnull\b                            # JSON
  | (?<=“)(?:%s\.)?[a-z]+(?:-[a-z]+)*(?=”)        # an argument, a value, a member or a part
  | plug-in-inbetween[-a-z]*
  | \.(?:gif|webp|png|svg|json)\b
  | </?[a-z]+>                                    # markup
  | \n
""", re.VERBOSE)

# Labels that messages send the user to, and how to know such a message.
MENTIONS = {
    "Add _Keyframe": "> Add Keyframe",
    "E_xport Inbetweened Animation…": "> Export Inbetweened Animation",
    "C_opy Animation": "Use Copy Animation",
    "Save _Animation to File…": "or Save Animation to File",
    "Stop at any warning": "“Stop at any warning”",
    "Detect pixel art": "“Detect pixel art”",
    "St_yle": "under Style",
    "Dra_w": "set Draw to",
    "Paths": "Draw to Paths",
    "Pixels": "Draw to Pixels",
    "Whichever fits": "Draw to Whichever fits",
    "Automatic": "Automatic, one step",
    "_Undo": "Undo brings",
    "Save": "Save puts",
    "Redraw": " Redraw ",
    "Bones": " Bones",
    "Pose": "(pick|and) Pose",
    "Select": "the Select tool",
    "Pair": "the Pair tool",
}

NO_KEYS = "(plug-in-inbetween #:image (car (gimp-image-new 9 9 RGB)))"

EXPORTS = """(let ((image (car (gimp-image-new 20 20 RGB))))
  (gimp-image-import-paths-from-string image
    "<svg><path id='a' d='M1 1 L9 14'/><path id='b' d='M5 2 L17 9'/></svg>" -1 FALSE FALSE)
  (plug-in-inbetween-export #:image image #:file "a.svg")
  (plug-in-inbetween-export #:image image #:file "a.png"))"""


def run(*command, **options):
    return subprocess.check_output(command, timeout=300, **options)


def entries(language):
    """Each English string with its translation; of plurals, the first form."""
    compiled = io.BytesIO(run("msgfmt", "-o-", PO / f"{language}.po"))
    return {(key if isinstance(key, str) else key[0]).split("\4")[-1]: text
            for key, text in gettext.GNUTranslations(compiled)._catalog.items()
            if key and (isinstance(key, str) or key[1] == 0)}


def plain(label):
    return label.replace("_", "").rstrip("… ")


class Files(unittest.TestCase):
    def test_potfiles_misses_no_source_with_strings(self):
        listed = (PO / "POTFILES").read_text()
        others = [file for folder in ("core", "plugin", "ui")
                  for file in (TOP / folder).rglob("*.[ch]")
                  if str(file.relative_to(TOP)) not in listed.split()]
        self.assertEqual(run("xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-o-", *others), b"")

    def test_they_are_up_to_date(self):
        with tempfile.TemporaryDirectory() as scratch:
            fresh = shutil.copytree(PO, Path(scratch) / "po")
            run(TOP / "tools/update-translations", fresh, stderr=subprocess.STDOUT)
            stale = [file.name for file in fresh.iterdir() if not (PO / file.name).exists() or
                     file.read_bytes() != (PO / file.name).read_bytes()]
        self.assertEqual(stale, [], "Run tools/update-translations")

    def test_every_catalogue_is_listed(self):
        self.assertCountEqual([file.stem for file in PO.glob("*.po")], LANGUAGES)

    def test_formats_and_mnemonics_are_sound(self):
        for language in LANGUAGES:
            run("msgfmt", "--check", "--check-accelerators=_", "-o-", PO / f"{language}.po")

    def test_nothing_is_untranslated_or_fuzzy(self):
        for language in LANGUAGES:
            run("msgcmp", PO / f"{language}.po", PO / "inbetween.pot")

    def test_what_is_typed_or_parsed_stays(self):
        for language in LANGUAGES:
            for english, text in entries(language).items():
                with self.subTest(language=language, english=english):
                    for literal in LITERAL.findall(english):
                        self.assertIn(literal, text)
                    self.assertEqual("_" in english, "_" in text)

    def test_messages_call_controls_by_their_names(self):
        for language in LANGUAGES:
            words = entries(language)
            for label, sign in MENTIONS.items():
                messages = [text for english, text in words.items() if re.search(sign, english)]
                self.assertTrue(messages, f"no message has {sign}")
                for message in messages:
                    with self.subTest(language=language, label=label):
                        self.assertIn(plain(words[label]), message)

    def test_names_for_layers_and_paths_have_no_part_or_tag(self):
        for language in LANGUAGES:
            words = entries(language)
            self.assertRegex(words["key 1"], r"^\D+ 1$")
            for name in "key 1", "stroke %u", "%s, before editing", "%s resampled":
                self.assertNotRegex(words[name], r"[:#()\[\]]")


class InGimp(unittest.TestCase):
    def test_the_plug_in_and_the_core_speak_each_language(self):
        script = 'gimp-console -i -d -f --batch-interpreter=plug-in-script-fu-eval -b "$0" --quit' \
                 '; cat "$GIMP3_DIRECTORY/pluginrc"'
        for language in LANGUAGES:
            with self.subTest(language):
                said = run(TOP / "tests/gimp/in-language", language, TOP / "tools/private-gimp",
                           PLUGIN, "sh", "-c", script, NO_KEYS,
                           stderr=subprocess.STDOUT).decode(errors="replace")
                words = entries(language)
                for english in ("Add _Keyframe", "Draw the frames between keys",
                                "This image has no keys, and an animation needs two."):
                    self.assertTrue(words[english] in said, f"GIMP lacks {words[english]}")
                self.assertFalse("catalog directory" in said)

    def test_exported_text_is_the_same_with_a_decimal_comma(self):
        with tempfile.TemporaryDirectory() as scratch:
            home, written = Path(scratch), []
            run("localedef", "-i", "de_DE", "-f", "UTF-8", home / "de_DE.UTF-8")
            for locale in [f"LOCPATH={home}", "LC_ALL=de_DE.UTF-8"], ["LC_ALL=C.UTF-8"]:
                run(TOP / "tools/private-gimp", PLUGIN, "env", *locale, "gimp-console", "-i", "-d",
                    "-f", "--batch-interpreter=plug-in-script-fu-eval", "-b", EXPORTS, "--quit",
                    cwd=home, stderr=subprocess.STDOUT)
                written.append([(home / name).read_text() for name in ("a.svg", "a.json")])
        self.assertEqual(*written)
        self.assertRegex(written[0][0], r'keyTimes="0;0\.[0-9]+;')


if __name__ == "__main__":
    PLUGIN = Path(sys.argv.pop(1)).resolve()
    unittest.main(verbosity=2)
