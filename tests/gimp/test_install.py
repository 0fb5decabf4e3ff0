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

    def test_gimp_finds_it_until_it_is_removed(self):
        said = self.install()
        (profile,) = self.installed()
        plug_ins = self.home / profile / "plug-ins"
        self.assertIn(str(plug_ins / "inbetween"), said)
        self.assertTrue((plug_ins / "inbetween/locale").is_dir())

        # Without the stock plug-ins, which take long to query.
        self.run_command("gimp-console", "-i", "-d", "-f", "--quit", GIMP3_PLUGINDIR=str(self.home))
        self.assertIn('"plug-in-inbetween"', (self.home / profile / "pluginrc").read_text())

        (plug_ins / "another").touch()
        self.install("--remove")
        self.assertEqual(os.listdir(plug_ins), ["another"])
        self.assertIn("Nothing to remove", self.install("--remove"))

    def test_the_profile_can_be_chosen(self):
        self.install("--gimp", "3.2", XDG_CONFIG_HOME=str(self.home / "my config"))
        self.install(GIMP3_DIRECTORY=str(self.home / "absolute"))
        self.install(GIMP3_DIRECTORY="in home")
        self.assertCountEqual(self.installed(), ["my config/GIMP/3.2", "absolute", "in home"])

    def test_installing_again_replaces_it(self):
        stale = self.home / ".config/GIMP/3.0/plug-ins/inbetween/stale"
        stale.parent.mkdir(parents=True)
        stale.touch()
        self.install("--gimp", "3.0")
        self.assertCountEqual(os.listdir(stale.parent), ["inbetween", "locale"])

    def test_wrong_arguments_change_nothing(self):
        for arguments in ["--gimp", "2.10"], ["--gimp"], ["--remov"]:
            self.assertEqual(self.run_command(TOP / "tools/install", *arguments).returncode, 1)
        self.assertEqual(os.listdir(self.home), [])


if __name__ == "__main__":
    unittest.main(verbosity=2)
