"""A throwaway copy of the tools, which finds stand-ins for system commands on its PATH."""
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


class CheckoutTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.checkout = self.scratch / "a checkout"
        for folder in "examples", "tools":
            shutil.copytree(TOP / folder, self.checkout / folder)
        (self.scratch / "bin").mkdir()
        self.environment = {"PATH": f"{self.scratch}/bin:{os.environ['PATH']}",
                            "HOME": str(self.scratch), "SCRATCH": str(self.scratch)}

    def stand_in(self, name, script=""):
        """Replaces a command with a Bash script, in which $SCRATCH is the test's folder."""
        file = self.scratch / "bin" / name
        file.write_text(f"#!/usr/bin/env bash\nset -e\n{script}\n")
        file.chmod(0o755)

    def start(self, *command):
        """Starts a command in a process group of its own, as a terminal's shell would."""
        process = subprocess.Popen(
            command, cwd=self.checkout, env=self.environment, text=True, start_new_session=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(self.stop, process)
        return process

    def stop(self, process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.communicate()

    def finish(self, process, succeeds=True):
        said = process.communicate(timeout=120)[0]
        self.assertEqual(process.returncode == 0, succeeds, said)
        return said

    def run_tool(self, *command, succeeds=True):
        return self.finish(self.start(*command), succeeds)
