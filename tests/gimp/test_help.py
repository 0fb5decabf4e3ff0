"""F1 and the Help button have GIMP open the manual that ships with the plug-in."""
import os
from pathlib import Path
from urllib.parse import unquote, urlparse

from gui import F1, Case, Window, wait_for, wait_for_plug_in
from support import levels

# run-gui gives GIMP a browser that only notes each address here.
OPENED = Path(os.environ["INBETWEEN_BROWSER_LOG"])


class Help(Case):
    def assert_opens(self, heading, window, key):
        OPENED.write_text("")
        window.press(key)
        address = wait_for("the browser", lambda: OPENED.read_text().strip())
        page = Path(unquote(urlparse(address).path))
        self.assertIn(f">{heading}</h1>", page.read_text())

    def test_the_dialog(self):
        self.show(levels(40, 160))
        self.choose("r", "i", "i")
        for key in F1, "alt+h":
            self.assert_opens("The dialog", Window.titled("^Inbetween$"), key)

    def test_the_editor(self):
        self.show(levels(40, 160))
        self.choose("r", "i", "e")
        editor = Window.titled("Animation Editor")
        self.assert_opens("The Animation Editor", editor, F1)
        editor.press("ctrl+w")
        wait_for_plug_in()
