"""Finds a window's controls as a screen reader does, through AT-SPI."""
import contextlib
import re
import time

import gi

from gui import PATIENCE, wait_for

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

Atspi.set_timeout(1000 * PATIENCE, 1000 * PATIENCE)

ATTEMPTS = 20


def steadily(read):
    """Returns read(), which starts again if a control goes under it, as warnings and menus do."""
    for _ in range(ATTEMPTS - 1):
        with contextlib.suppress(GLib.Error):
            return read()
        time.sleep(0.05)
    return read()


def children(node):
    return [child for child in map(node.get_child_at_index, range(node.get_child_count())) if child]


def has(node, state):
    return node.get_state_set().contains(getattr(Atspi.StateType, state))


def shown_in(node):
    for child in children(node):
        if has(child, "SHOWING"):
            yield child
            if child.get_role() != Atspi.Role.MENU_BAR:
                yield from shown_in(child)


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

    def survey(self, ask):
        """What ask(control) says of each that shows, but for the false answers."""
        return steadily(lambda: list(filter(None, map(ask, shown_in(self.root)))))

    def of_role(self, role):
        return self.survey(lambda node: node.get_role() == getattr(Atspi.Role, role) and node)

    def names(self):
        return self.survey(Atspi.Accessible.get_name)

    def find(self, name):
        if name not in self.known or not has(self.known[name], "SHOWING"):
            self.known = dict(self.survey(
                lambda node: node.get_role() != Atspi.Role.LABEL and (node.get_name(), node)))
        return self.known.get(name)

    def __getitem__(self, name):
        return wait_for(f"the control {name}", lambda: self.find(name))

    def number(self, value):
        """The spin button that shows it."""
        return next(spin for spin in self.of_role("SPIN_BUTTON") if text(spin) == str(value))

    def label(self, pattern):
        """The first label in which a regular expression is found."""
        def match(node):
            is_label = node.get_role() == Atspi.Role.LABEL
            return is_label and re.search(pattern, node.get_name()) and node

        return wait_for(f"the label {pattern}", lambda: self.survey(match))[0]
