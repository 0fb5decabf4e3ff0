#!/usr/bin/env python3
"""How the tools make a Debian root and add to it, on a machine whose distribution has GIMP 2."""
import os
import signal
import unittest

from checkout import CheckoutTest

WRITE_ARCHIVE = """
echo made >>"$SCRATCH/made"
mkdir -p "$SCRATCH"/base/{etc/apt/apt.conf.d,usr/bin}
install /dev/null "$SCRATCH/base/usr/bin/fakeroot-sysv"
tar -c -C "$SCRATCH/base" .
"""

# Notes the packages of an addition and then does $ADDING. Any other command is only reported.
BWRAP = """
case "$*" in
*" true") ;;
*"fakeroot /run/add-packages "*)
  command=$*
  echo "${command##*/run/add-packages }" >>"$SCRATCH/added"
  eval "${ADDING:-}"
  ;;
*) echo "entered the root" ;;
esac
"""

# Waits until the test opens the gate, or for a minute.
WAIT = 'echo waiting >&2; for _ in {1..600}; do [ -e "$SCRATCH/gate" ] || sleep 0.1; done'

LARGE = {"chromium", "clang", "clang-tidy", "lintian", "flatpak-builder", "xvfb"}


class DebianRoot(CheckoutTest):
    def setUp(self):
        super().setUp()
        self.root = self.scratch / ".cache/inbetween/trixie"
        self.stand_in("gimp-console", "echo GNU Image Manipulation Program version 2.10.34")
        self.stand_in("apt-cache", "echo '  Candidate: 2.10.34-1'")
        self.stand_in("apt-get", "exit 1")
        self.stand_in("dpkg-query", "printf installed")
        self.stand_in("id", "echo 1000")
        # sudo can ask for a password only in the session of the caller's terminal.
        self.stand_in("sudo", 'cut -d " " -f 6 /proc/$$/stat >>"$SCRATCH/sessions"; exec "$@"')
        self.stand_in("mmdebstrap", WRITE_ARCHIVE)
        self.stand_in("bwrap", BWRAP)

    def lines(self, name):
        file = self.scratch / name
        return file.read_text().splitlines() if file.exists() else []

    def additions(self):
        return [set(line.split()) for line in self.lines("added")]

    def read_until(self, process, text):
        self.assertTrue(any(text in line for line in process.stdout), f"It never said {text}.")

    def test_padding_after_the_archive_breaks_no_pipe(self):
        self.stand_in("mmdebstrap", WRITE_ARCHIVE + "head -c 4000000 /dev/zero")
        self.assertIn("entered the root", self.run_tool("tools/demo"))
        self.assertCountEqual(os.listdir(self.root.parent), ["trixie", "trixie.lock"])

    def test_mmdebstrap_cannot_hang_up_the_caller(self):
        self.stand_in("mmdebstrap", "trap '' HUP; kill -HUP 0; exit 1")
        said = self.run_tool("bash", "-c", 'tools/demo; echo "the caller saw $?"')
        self.assertIn("the caller saw 1", said)
        self.assertIn("Run this again", said)
        self.assertFalse(self.root.exists())

    def test_sudo_runs_in_the_caller_s_session(self):
        demo = self.start("tools/demo")
        self.finish(demo)
        self.assertEqual(self.lines("sessions"), [str(demo.pid)])

    def test_ctrl_c_stops_mmdebstrap_and_lets_it_clean_up(self):
        # As the real one does, this outlives a signal and waits for a child that does not.
        self.stand_in("mmdebstrap", f"""trap : INT TERM
                      ({WAIT}; touch "$SCRATCH/never stopped") || true
                      sleep 0.2; touch "$SCRATCH/cleaned"; exit 1""")
        demo = self.start("tools/demo")
        self.read_until(demo, "waiting")
        os.killpg(demo.pid, signal.SIGINT)
        self.assertNotEqual(demo.wait(), 0)
        self.assertTrue((self.scratch / "cleaned").exists())
        self.assertFalse((self.scratch / "never stopped").exists())

        self.stand_in("mmdebstrap", WRITE_ARCHIVE)
        self.assertIn("entered the root", self.run_tool("tools/demo"))

    def test_each_command_adds_only_what_it_needs_and_lacks(self):
        for command, needed, large in [
            (["tools/demo"], {"gimp", "meson", "fonts-dejavu-core"}, set()),
            (["tools/package"], {"git", "debhelper"}, set()),
            (["tools/test"], {"python3-numpy"}, {"chromium", "xvfb"}),
            (["tools/fuzz"], {"libclang-rt-dev"}, {"clang"}),
            (["tools/lint"], {"shellcheck"}, {"clang-tidy"}),
            (["tools/package", "--check"], {"appstream"}, {"lintian", "flatpak-builder"}),
        ]:
            with self.subTest(command):
                before = set().union(*self.additions())
                self.assertIn("entered the root", self.run_tool(*command))
                added = self.additions()[-1]
                self.assertLessEqual(needed, added)
                self.assertEqual((added & LARGE, added & before), (large, set()))
        self.assertEqual(self.lines("made"), ["made"])

    def test_a_root_that_has_the_packages_needs_no_network_or_sudo(self):
        self.run_tool("tools/test")
        for name in "apt-cache", "sudo", "mmdebstrap":
            self.stand_in(name, 'echo "$0" >>"$SCRATCH/asked"; exit 1')
        (self.root / "usr/bin/fakeroot-sysv").unlink()
        for command in ["tools/test"], ["tools/demo"], ["tools/with-gimp", "ls"]:
            self.assertEqual(self.run_tool(*command), "entered the root\n")
        self.assertEqual((self.lines("asked"), len(self.additions())), ([], 1))

    def test_a_failed_addition_is_made_again_and_spoils_no_other_command(self):
        self.run_tool("tools/demo")
        self.environment["ADDING"] = "exit 100"
        self.assertIn("Run this again", self.run_tool("tools/test", succeeds=False))
        self.assertEqual(self.run_tool("tools/demo"), "entered the root\n")
        del self.environment["ADDING"]
        self.run_tool("tools/test")
        _, failed, repeated = self.additions()
        self.assertEqual((repeated, self.lines("made")), (failed, ["made"]))

    def test_two_commands_at_once_share_one_root(self):
        self.environment["ADDING"] = WAIT
        first = self.start("tools/demo")
        self.read_until(first, "waiting")
        second = self.start("tools/demo")
        self.read_until(second, "Waiting for another command")
        (self.scratch / "gate").touch()
        self.finish(first)
        self.finish(second)
        self.assertEqual((self.lines("made"), len(self.additions())), (["made"], 1))

    def test_a_command_that_has_its_packages_does_not_wait_for_an_addition(self):
        self.run_tool("tools/demo")
        self.environment["ADDING"] = WAIT
        self.read_until(self.start("tools/test"), "waiting")
        self.assertEqual(self.run_tool("tools/demo"), "entered the root\n")


if __name__ == "__main__":
    unittest.main(verbosity=2)
