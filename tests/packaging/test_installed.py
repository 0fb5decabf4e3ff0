"""What tools/package made, installed outside the checkout, runs the README's batch call."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

TOP = Path(__file__).resolve().parents[2]
MADE = TOP / "build-package"
GOLD = (255, 215, 0)


def version(text):
    """Its first two numbers."""
    return tuple(map(int, re.findall(r"\d+", text)[:2]))


class Installed(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.home = self.scratch / "home"
        self.home.mkdir()
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("XDG_", "GIMP3_", "GIT_"))}
        self.environment.update(HOME=str(self.home), LANGUAGE="en")

    def output_of(self, *command):
        done = subprocess.run(command, env=self.environment, cwd=self.scratch, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=1800)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def assert_readme_call_works(self, *wrapper):
        call = re.search(r"```scheme\n(.*?)```", (TOP / "README.md").read_text(), re.S)[1]
        settings = self.scratch / "gimprc"
        settings.write_text(f'(temp-path "{self.scratch}")')
        self.output_of(*wrapper, "gimp-console", "-i", "--gimprc", settings,
                       "--batch-interpreter=plug-in-script-fu-eval", "-b", call, "--quit")
        (gif,) = self.scratch.glob("*.gif")
        with Image.open(gif) as animation:
            frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(animation)]
        areas = [(np.abs(frame - np.array(GOLD)).max(axis=2) < 16).sum() for frame in frames]
        self.assertEqual(frames[0].shape, (200, 200, 3))
        self.assertGreater(len({frame.tobytes() for frame in frames}), 20)
        self.assertGreater(min(areas), 7500)

        # A triangle that turns into a square and back: only the square has this corner.
        in_corner = [tuple(frame[56, 56]) == GOLD for frame in frames]
        self.assertEqual([in_corner[0], in_corner[len(frames) // 2], in_corner[-1]],
                         [False, True, False])

    def test_from_a_clone(self):
        clone = self.scratch / "a clone"
        self.output_of("git", "clone", (MADE / "repository").as_uri(), clone)
        # GIMP's first start makes the profile. The stock plug-ins would take long to query.
        self.output_of("env", f"GIMP3_PLUGINDIR={self.home}", "gimp-console", "-i", "--quit")
        self.output_of(clone / "tools/install")
        shutil.rmtree(clone)
        self.assert_readme_call_works()

    def unpack_archive(self, folder):
        (archive,) = MADE.glob("inbetween-*-linux-*.tar.xz")
        self.output_of("tar", "-x", "-f", archive, "-C", folder)
        return folder / "inbetween"

    @unittest.skipUnless(shutil.which("apt-get"), "this is not Debian")
    def test_from_the_archive(self):
        self.output_of("env", f"GIMP3_PLUGINDIR={self.home}", "gimp-console", "-i", "--quit")
        (plug_ins,) = self.home.glob(".config/GIMP/3.*/plug-ins")
        self.assertCountEqual(os.listdir(self.unpack_archive(plug_ins)),
                              ["COPYING", "INSTALL.txt", "inbetween", "locale", "manual"])
        self.assert_readme_call_works()

    @unittest.skipUnless(shutil.which("apt-get"), "this is not Debian")
    def test_the_archive_needs_nothing_newer_than_debian_12(self):
        program = self.unpack_archive(self.scratch) / "inbetween"
        symbols = self.output_of("nm", "--dynamic", "--undefined-only", "-j", program).split()
        of_glibc = {name: version(name.partition("@GLIBC_")[2]) for name in symbols
                    if "@GLIBC_" in name}
        # Debian records the version in which each of GLib's symbols came.
        package = self.output_of("dpkg-query", "--search", "*/libglib-2.0.so.0").partition(": ")[0]
        record = self.output_of("dpkg-query", "--control-show", package, "symbols")
        came_in = dict(re.findall(r"^ (\w+)@Base (\S+)", record, re.M))
        of_glib = {name: version(came_in[name]) for name in symbols if name in came_in}
        for needed, newest in (of_glibc, (2, 36)), (of_glib, (2, 74)):
            self.assertGreater(len(needed), 20)
            self.assertEqual([name for name in needed if needed[name] > newest], [])

    @unittest.skipUnless(shutil.which("apt-get"), "this is not Debian")
    def test_the_links_of_the_archive_s_manual_lead_somewhere(self):
        manual = self.unpack_archive(self.scratch) / "manual/en"
        links = {(name or page.name, anchor) for page in manual.glob("*.*ml") for name, anchor in
                 re.findall(r'(?:ref|src)="([^":#]*)(?:#([^"]*))?"', page.read_text())}
        self.assertGreater(len(links), 50)
        self.assertEqual([(name, anchor) for name, anchor in links if not (manual / name).exists()
                          or anchor and f'id="{anchor}"' not in (manual / name).read_text()], [])

    def view_with(self, plug_in, folder):
        """A command's prefix, under which GIMP's system folder also holds that plug-in."""
        if shutil.which("bwrap") and subprocess.run(
                ["bwrap", "--dev-bind", "/", "/", "true"], capture_output=True).returncode == 0:
            view = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", folder]
            for each in [*folder.iterdir(), plug_in]:
                view += ["--ro-bind", each, folder / each.name]
            return view
        print("bubblewrap cannot run here, so GIMP is given a copy of its system folder.")
        shutil.copytree(folder.parent, plug_in.parents[1], dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("inbetween"))
        return ["env", f"GIMP3_PLUGINDIR={plug_in.parents[1]}"]

    def unpack(self):
        (package,) = MADE.glob("gimp-inbetween_*.deb")
        self.output_of("apt-get", "install", "--simulate", package)
        self.output_of("dpkg-deb", "--extract", package, self.scratch / "unpacked")
        return self.scratch / "unpacked"

    @unittest.skipUnless(shutil.which("apt-get"), "this is not Debian")
    def test_the_installed_manual_s_links_lead_somewhere(self):
        targets = [page.parent / link for page in self.unpack().glob("usr/share/doc/**/*.md")
                   for link in re.findall(r"\]\(([^:#)]+)[#)]", page.read_text())]
        self.assertGreater(len(targets), 50)
        self.assertEqual([target for target in targets if not target.exists()], [])

    @unittest.skipUnless(shutil.which("apt-get"), "this is not Debian")
    def test_from_the_debian_package(self):
        unpacked = self.unpack()
        self.assertEqual(len(list(unpacked.glob("usr/share/metainfo/*.metainfo.xml"))), 1)

        folder = Path(self.output_of("pkg-config", "--variable=gimplibdir", "gimp-3.0").strip(),
                      "plug-ins")
        plug_in = unpacked / folder.relative_to("/") / "inbetween"
        languages = re.findall(r"\w+", re.sub("#.*", "", (TOP / "po/LINGUAS").read_text()))
        self.assertCountEqual(os.listdir(plug_in / "locale"), languages)
        self.assert_readme_call_works(*self.view_with(plug_in, folder))

    @unittest.skipUnless(shutil.which("apt-get"), "this is not Debian")
    def test_lintian_has_no_complaint(self):
        (changes,) = MADE.glob("*.changes")
        self.output_of("lintian", "--fail-on", "error,warning", changes)
