#!/usr/bin/env python3
"""The tools keep what the user has put in the folders that they write to."""
import unittest

from checkout import CheckoutTest


class UserFiles(CheckoutTest):
    def setUp(self):
        super().setUp()
        self.environment["INBETWEEN_READY"] = "1"

    def write(self, name, text="mine"):
        file = self.checkout / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def test_an_example_that_was_changed_is_kept(self):
        self.stand_in("pkg-config")
        self.stand_in("gimp-console", "echo made | tee output/ball.xcf >output/ball.gif")
        self.stand_in("inbetween")
        plugin = self.scratch / "bin/inbetween"
        command = "tools/run-examples", plugin, "output", "examples/ball.scm"
        self.run_tool(*command)
        for number in 1, 2:
            self.write("output/ball.xcf", f"edit {number}")
            self.assertIn(f"ball.kept-{number}.xcf", self.run_tool(*command))
        self.run_tool(*command)
        self.assertEqual(
            {file.name: file.read_text() for file in self.checkout.glob("output/ball*")},
            {"ball.xcf": "made\n", "ball.gif": "made\n",
             "ball.kept-1.xcf": "edit 1", "ball.kept-2.xcf": "edit 2"})

    def test_setting_up_a_build_folder_clears_only_meson_s_state(self):
        self.stand_in("meson")
        mine, state = self.write("build/film.xcf"), self.write("build/meson-private/coredata.dat")
        self.run_tool("tools/test")
        self.assertEqual((mine.exists(), state.exists()), (True, False))

    def test_packaging_clears_only_its_own_products(self):
        self.stand_in("git", "exit 1")
        mine = self.write("build-package/release-notes.txt")
        for name in "inbetween-0.0.1.tar.xz", "gimp-inbetween_0.0.1-1_amd64.deb", "repository/a":
            self.write(f"build-package/{name}")
        self.run_tool("tools/package", succeeds=False)
        self.assertEqual([file for file in mine.parent.rglob("*") if file.is_file()], [mine])


if __name__ == "__main__":
    unittest.main(verbosity=2)
