"""The plug-in's words in the language that GIMP runs in, for tests that run inside it."""
import gettext
import os
import re
from pathlib import Path

LOCALES = Path(os.environ["GIMP3_DIRECTORY"]) / "plug-ins/inbetween/locale"
CATALOGUE = gettext.translation("inbetween", LOCALES, fallback=True)
DIRECTIVE = r"%[.0-9]*[a-z]"

translate = CATALOGUE.gettext


def english_strings():
    """Those that have a translation, and neither a plural nor a context."""
    return [key for key in getattr(CATALOGUE, "_catalog", {})
            if isinstance(key, str) and key and "\4" not in key]


def in_english(message):
    """A message of the plug-in's, as it would have been in English."""
    for english in english_strings():
        parts = re.split(DIRECTIVE, translate(english))
        # Short ones, such as "%g s", would fit too much.
        if len("".join(parts)) > 20:
            if match := re.fullmatch("(.*?)".join(map(re.escape, parts)), message):
                return re.sub(DIRECTIVE, "%s", english) % match.groups()
    return message
