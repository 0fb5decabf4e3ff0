"""The files in packaging/ are valid, and agree with meson.build and each other."""
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

TOP = Path(__file__).resolve().parents[2]
ID = "org.gimp.GIMP.Plugin.Inbetween"
METAINFO = TOP / f"packaging/{ID}.metainfo.xml"
MANIFEST = TOP / f"packaging/{ID}.json"


class Descriptions(unittest.TestCase):
    def output_of(self, *command):
        # flatpak-builder leaves a cache where it runs.
        with tempfile.TemporaryDirectory() as scratch:
            done = subprocess.run(command, text=True, capture_output=True, cwd=scratch)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_there_is_one_version(self):
        project = self.output_of("meson", "introspect", "--projectinfo", TOP / "meson.build")
        version = json.loads(project)["version"]
        self.assertEqual(ElementTree.parse(METAINFO).find("releases/release").get("version"),
                         version)
        self.assertRegex((TOP / "packaging/debian/changelog").read_text(),
                         rf"\Agimp-inbetween \({re.escape(version)}-\d+\)")
        self.assertEqual(re.search(r"^## (.*)", (TOP / "CHANGELOG.md").read_text(), re.M)[1],
                         version)
        self.assertEqual(re.findall(r"`inbetween-([\d.]+)-", (TOP / "README.md").read_text()),
                         [version, version])

    def test_the_metainfo_describes_an_addon_of_gimp(self):
        self.output_of("appstreamcli", "validate", "--no-net", METAINFO)
        component = ElementTree.parse(METAINFO).getroot()
        self.assertEqual(
            (component.get("type"), component.findtext("id"), component.findtext("extends")),
            ("addon", ID, "org.gimp.GIMP"))

    def test_flatpak_builder_keeps_every_member_of_the_manifest(self):
        # It drops a misspelt member, and still succeeds.
        shown = self.output_of("flatpak-builder", "--show-manifest", MANIFEST)
        self.assert_within(json.loads(MANIFEST.read_text()), json.loads(shown))

    def assert_within(self, written, read):
        if isinstance(written, dict):
            for name, value in written.items():
                self.assertIn(name, read)
                self.assert_within(value, read[name])
        elif isinstance(written, list):
            self.assertEqual(len(read), len(written))
            for pair in zip(written, read):
                self.assert_within(*pair)
        else:
            self.assertEqual(read, written)
