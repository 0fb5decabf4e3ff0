"""Finds a window's controls as a screen reader does, through AT-SPI."""
import re

import gi

from gui import PATIENCE, wait_for

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

Atspi.set_timeout(1000 * PATIENCE, 1000 * PATIENCE)


def children(node):
    return [child for child in map(node.get_child_at_index, range(node.get_child_count())) if child]


def walk(node):
    yield node
    for child in children(node):
        yield from walk(child)


def has(node, state):
    return node.get_state_set().contains(getattr(Atspi.StateType, state))


def find_window(title):
    """The plug-in's window of that title, or None."""
    for program in children(Atspi.get_desktop(0)):
        try:
            for window in children(program) if program.get_name() == "inbetween" else []:
                if window.get_name() == title:
                    return window
        except GLib.Error:
            pass  # That program has just ended.
    return None


def box(node):
    """Its x, y, width and height in its window."""
    rect = node.get_extents(Atspi.CoordType.WINDOW)
    return rect.x, rect.y, rect.width, rect.height


def middle(node):
    x, y, width, height = box(node)
    return x + width // 2, y + height // 2


def text(node):
    return Atspi.Text.get_text(node, 0, -1)


class Controls:
    """What shows in a window, by name. Its menus are left out."""

    def __init__(self, title):
        self.root = wait_for(f"the controls of {title}", lambda: find_window(title))
        self.known = {}

    def showing(self, node=None):
        for child in children(node or self.root):
            if child.get_role() != Atspi.Role.MENU_BAR and has(child, "SHOWING"):
                yield child
                yield from self.showing(child)

    def find(self, name):
        if name not in self.known or not has(self.known[name], "SHOWING"):
            self.known = {node.get_name(): node for node in self.showing()
                          if node.get_role() != Atspi.Role.LABEL}
        return self.known.get(name)

    def __getitem__(self, name):
        return wait_for(f"the control {name}", lambda: self.find(name))

    def labels(self):
        return [node for node in self.showing() if node.get_role() == Atspi.Role.LABEL]

    def label(self, pattern):
        """The first label in which a regular expression is found."""
        return wait_for(f"the label {pattern}", lambda: next(
            (node for node in self.labels() if re.search(pattern, node.get_name())), None))
