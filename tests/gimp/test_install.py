#!/usr/bin/env python3
"""tools/install, against a throwaway home."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


class Install(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name) / "a home"
        self.home.mkdir()
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("XDG_", "GIMP3_"))}
        self.environment.update(HOME=str(self.home))

    def run_command(self, *command, **variables):
        return subprocess.run(command, env=self.environment | variables, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def install(self, *arguments, **variables):
        done = self.run_command(TOP / "tools/install", *arguments, **variables)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def installed(self):
        return [str(file.parents[2].relative_to(self.home))
                for file in self.home.rglob("plug-ins/inbetween/inbetween")]

    def start_gimp(self):
        # Without the stock plug-ins, which take long to query.
        self.run_command("gimp-console", "-i", "-d", "-f", "--quit", GIMP3_PLUGINDIR=str(self.home))

    def test_gimp_finds_it_until_it_is_removed(self):
        self.start_gimp()
        said = self.install()
        (profile,) = self.installed()
        plug_ins = self.home / profile / "plug-ins"
        self.assertIn(str(plug_ins / "inbetween"), said)
        self.assertTrue((plug_ins / "inbetween/locale").is_dir())
        program = (plug_ins / "inbetween/inbetween").read_bytes()
        self.assertFalse(b"INBETWEEN_TIMES" in program, "the tests' stopwatch must not ship")

        self.start_gimp()
        self.assertIn('"plug-in-inbetween"', (self.home / profile / "pluginrc").read_text())

        (plug_ins / "another").touch()
        self.install("--remove")
        self.assertEqual(os.listdir(plug_ins), ["another"])
        self.assertIn("Nothing to remove", self.install("--remove"))

    def test_gimp_still_migrates_an_older_profile(self):
        brush = self.home / ".config/GIMP/2.10/brushes/mine.vbr"
        brush.parent.mkdir(parents=True)
        brush.write_text("GIMP-VBR\n1.0\nMine\n10\n5\n1\n1\n0\n")
        self.run_command(TOP / "tools/install")
        self.start_gimp()
        self.assertEqual(len(list(self.home.glob(".config/GIMP/3.*/brushes/mine.vbr"))), 1)

    def test_it_never_makes_a_profile(self):
        for arguments, variables, profile in [
            ([], {}, ".config/GIMP/3."),
            (["--gimp", "3.2"], {}, ".config/GIMP/3.2"),
            ([], {"INBETWEEN_GIMP": "3.2"}, ".config/GIMP/3.2"),
            ([], {"GIMP3_DIRECTORY": str(self.home / "absolute")}, "absolute"),
            (["--gimp", "3.0"], {"GIMP3_DIRECTORY": "in home"}, "in home"),
        ]:
            with self.subTest(arguments=arguments, variables=variables):
                done = self.run_command(TOP / "tools/install", *arguments, **variables)
                self.assertEqual(done.returncode, 1, done.stdout)
                self.assertIn(str(self.home / profile), done.stdout)
                self.assertIn("Start that GIMP once", done.stdout)
                self.install("--remove", *arguments, **variables)
                # Asking GIMP for its version makes an empty .local/share.
                self.assertLessEqual(set(os.listdir(self.home)), {".local"})

    def test_the_profile_can_be_chosen(self):
        profiles = ["my config/GIMP/3.2", "absolute", "in home"]
        for profile in profiles:
            (self.home / profile).mkdir(parents=True)
        self.install("--gimp", "3.2", XDG_CONFIG_HOME=str(self.home / "my config"))
        self.install(GIMP3_DIRECTORY=str(self.home / "absolute"))
        self.install(GIMP3_DIRECTORY="in home")
        self.assertCountEqual(self.installed(), profiles)

    def test_only_the_plug_in_is_replaced_and_removed(self):
        folder = self.home / ".config/GIMP/3.0/plug-ins/inbetween"
        folder.mkdir(parents=True)
        (folder / "inbetween").write_text("an older program")
        (folder / "notes.txt").write_text("mine")
        self.install("--gimp", "3.0")
        self.assertCountEqual(os.listdir(folder), ["inbetween", "locale", "manual", "notes.txt"])
        self.assertEqual((folder / "inbetween").read_bytes()[:4], b"\x7fELF")
        self.assertTrue(os.access(folder / "inbetween", os.X_OK))

        self.install("--remove", "--gimp", "3.0")
        self.assertEqual(os.listdir(folder), ["notes.txt"])
        self.assertEqual((folder / "notes.txt").read_text(), "mine")

    def test_wrong_arguments_change_nothing(self):
        for arguments in ["--gimp", "2.10"], ["--gimp"], ["--remov"]:
            self.assertEqual(self.run_command(TOP / "tools/install", *arguments).returncode, 1)
        self.assertEqual(os.listdir(self.home), [])


if __name__ == "__main__":
    unittest.main(verbosity=2)
