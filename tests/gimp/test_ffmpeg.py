#!/usr/bin/env python3
"""Video where ffmpeg is missing or fails. Each case starts a GIMP with its own PATH."""
import shutil

import batch
from batch import PRELUDE, console

SCRIPT = PRELUDE + """
(add-key "a" 40)
(add-key "b" 160)
(plug-in-inbetween-export #:image image #:file "out/a.mp4")
"""

# It writes part of its file, which is its last argument, and reads none of the frames.
FAILING = """#!/bin/sh
for last; do :; done
echo part >"${last#file:}"
echo "Unknown encoder" >&2
exit 1
"""


class Ffmpeg(batch.Case):
    def refusal(self, program):
        programs, out, temporary = folders = [self.folder / name for name in ("bin", "out", "tmp")]
        for folder in folders:
            folder.mkdir()
        (out / "a.mp4").write_text("old")
        if program:
            (programs / "ffmpeg").write_text(program)
            (programs / "ffmpeg").chmod(0o755)
        gimp, *arguments = console(SCRIPT)
        output = self.expect(70, "env", f"PATH={programs}", f"TMPDIR={temporary}",
                             shutil.which(gimp), *arguments)
        self.assertEqual({file.name: file.read_text() for file in out.iterdir()}, {"a.mp4": "old"})
        self.assertEqual(list(temporary.glob(".inbetween*")), [])
        return output

    def test_without_it_the_error_says_how_to_get_it(self):
        self.assertRegex(self.refusal(None), "needs the program ffmpeg.*Install it")

    def test_its_own_words_are_passed_on(self):
        self.assertIn("could not write the video (Unknown encoder)", self.refusal(FAILING))


if __name__ == "__main__":
    batch.main()
