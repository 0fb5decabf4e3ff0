#!/usr/bin/env python3
"""The manual's links, anchors and pictures. This needs no GIMP."""
import re
import unittest

from pages import PAGES, TOP, anchors, links


def local_links(page):
    """The file and the anchor of each."""
    for link in links(page.read_text()):
        if not re.match("[a-z]+:", link):
            file, _, anchor = link.partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


class Links(unittest.TestCase):
    def test_each_leads_somewhere(self):
        for page in PAGES:
            for file, anchor in local_links(page):
                with self.subTest(page=page.name, file=file.name, anchor=anchor):
                    self.assertTrue(file.is_relative_to(TOP) and file.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(file.read_text()))

    def test_the_readme_leads_to_every_page(self):
        linked = {file for file, _ in local_links(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in linked], [])

    def test_every_picture_is_shown(self):
        shown = {file for page in PAGES for file, _ in local_links(page)}
        self.assertEqual([file.name for file in TOP.glob("docs/images/*") if file not in shown], [])

    def test_every_picture_can_be_made_again(self):
        recipes = [name.replace("_", "-") for file in TOP.glob("docs/pictures/*.py")
                   for name in re.findall(r"def make_(\w+)", file.read_text())]
        self.assertCountEqual([file.stem for file in TOP.glob("docs/images/*")], recipes)


if __name__ == "__main__":
    unittest.main(verbosity=2)
