#!/usr/bin/env python3
"""tools/check-sources finds planted faults, and passes what only looks like one."""
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools/check-sources"


def check(name, code):
    with tempfile.TemporaryDirectory() as top:
        for path, text in ("core/meson.build", "subdir('geom')\nsubdir('model')\n"), (name, code):
            Path(top, path).parent.mkdir(parents=True, exist_ok=True)
            Path(top, path).write_text(text)
        done = subprocess.run([TOOL, top], text=True, capture_output=True)
    return done.returncode, done.stderr


class CheckSources(unittest.TestCase):
    def test_faults_are_found_by_line(self):
        for name, lines in {
            "core/geom/a.c": ['#include "core/model/b.h"', '#include "ui/b.h"', '#include "b.h"',
                              '#include "core/geom/../model/b.h"', "#include <gtk/gtk.h>",
                              "#include <unistd.h>", 'f = fopen(name, "r");', "x = M_PI_2;",
                              "unsigned long n;", "x = strtod(text, NULL);", "s = strdup(t);",
                              '__attribute__((target("avx2"))) void f(void);'],
            "ui/a.h": ["#include <libgimp/gimp.h>", '#include "plugin/b.h"'],
        }.items():
            status, said = check(name, "\n".join(lines))
            self.assertEqual(status, 1)
            self.assertCountEqual([line.split(" ")[0] for line in said.splitlines()],
                                  [f"{name}:{i + 1}:" for i in range(len(lines))])

    def test_sound_code_passes(self):
        self.assertEqual(check("core/model/a.c", """
#include <glib/gstdio.h>
#include "core/geom/b.h"
/* How long
 * to open(it). */
long long n = host->open(g_fopen("a long name", "r"), '"', G_PI);
#ifdef HAVE_TARGET_CLONES
__attribute__((target_clones("avx2", "default")))
#endif
"""), (0, ""))


if __name__ == "__main__":
    unittest.main()
