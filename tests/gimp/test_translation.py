#!/usr/bin/env python3
"""Every string can be translated, and GIMP finds a catalogue that lies beside the plug-in.

    test_translation.py build/plugin/inbetween
"""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]

CATALOGUE = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgid "Draw the frames between keys"
msgstr "Zeichnet Übergänge → Bilder"

msgid "This image has no keys, and an animation needs two."
msgstr "Keine Schlüssel → kein Film."
"""

SCRIPT = "(plug-in-inbetween #:image (car (gimp-image-new 9 9 RGB)))"

EXPORTS = """(let ((image (car (gimp-image-new 20 20 RGB))))
  (gimp-image-import-paths-from-string image
    "<svg><path id='a' d='M1 1 L9 14'/><path id='b' d='M5 2 L17 9'/></svg>" -1 FALSE FALSE)
  (plug-in-inbetween-export #:image image #:file "a.svg")
  (plug-in-inbetween-export #:image image #:file "a.png"))"""


def run(*command, **options):
    return subprocess.check_output(command, timeout=120, **options)


class Translation(unittest.TestCase):
    def test_potfiles_lists_every_source_with_strings(self):
        listed = (TOP / "po/POTFILES").read_text()
        self.assertEqual(listed, run(TOP / "tools/list-translatable", text=True),
                         "Run: tools/list-translatable >po/POTFILES")

        others = [file for folder in ("core", "plugin", "ui")
                  for file in (TOP / folder).rglob("*.[ch]")
                  if str(file.relative_to(TOP)) not in listed.split()]
        self.assertEqual(run("xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-o-", *others), b"")

    def test_a_catalogue_is_used_by_the_plug_in_and_the_core(self):
        with tempfile.TemporaryDirectory() as scratch:
            home = Path(scratch)
            installed = home / "profile/plug-ins/inbetween"
            (installed / "locale/de/LC_MESSAGES").mkdir(parents=True)
            shutil.copy(PLUGIN, installed)
            run("msgfmt", "-o", installed / "locale/de/LC_MESSAGES/inbetween.mo", "-",
                input=CATALOGUE.encode())
            run("localedef", "-i", "de_DE", "-f", "UTF-8", home / "de_DE.UTF-8")
            said = subprocess.run(
                [TOP / "tools/private-gimp", PLUGIN, "env", f"GIMP3_DIRECTORY={home}/profile",
                 f"LOCPATH={home}", "LC_ALL=de_DE.UTF-8", "gimp-console", "-i", "-d", "-f",
                 "--batch-interpreter=plug-in-script-fu-eval", "-b", SCRIPT, "--quit"],
                env={**os.environ, "LANGUAGE": "de"}, stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT, encoding="utf-8", timeout=120).stdout
            registered = (home / "profile/pluginrc").read_bytes()
        self.assertIn("Zeichnet Übergänge → Bilder".encode(), registered)
        self.assertIn("Keine Schlüssel → kein Film.", said)
        self.assertNotIn("catalog directory", said)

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
