"""Holds a run of the plug-in at a stage, to kill it there or to cap what it may use.

This needs build/tests/inbetween-timed, the plug-in as linked with stopwatch.c, which appends a line
to INBETWEEN_TIMES after each stage. When that is a named pipe, it waits until the pipe is opened.
"""
import contextlib
import os
import resource
import shutil
import signal
import threading
import time
from pathlib import Path

from support import find_plug_in

TIMES = Path(os.environ.get("INBETWEEN_TIMES", ""))


def require_stopwatch():
    """Without the stopwatch a run would not wait for its cap, and a test could pass by luck."""
    program = Path(os.environ["GIMP3_DIRECTORY"]) / "plug-ins/inbetween/inbetween"
    if b"INBETWEEN_TIMES" not in program.read_bytes():
        raise RuntimeError("This plug-in has no stopwatch. Run build/tests/inbetween-timed.")


@contextlib.contextmanager
def watching(step):
    """Calls step() again and again on a thread, until it returns true or the block ends."""
    def watch():
        while not over.wait(0.005) and not step():
            pass

    over, thread = threading.Event(), threading.Thread(target=watch)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def kill(name):
    """Kills that plug-in of this GIMP, as Cancel does. Returns whether there was one."""
    if process := find_plug_in(name):
        os.kill(process, signal.SIGKILL)
    return bool(process)


class Gate:
    """Lets the plug-in past one stage at a time."""

    def __enter__(self):
        require_stopwatch()
        TIMES.parent.mkdir()
        os.mkfifo(TIMES)
        self.pipes, self.passed = [], []
        return self

    def __exit__(self, *_):
        # Out of reach first, as a run that is going on would wait at a pipe with no reader.
        folder = TIMES.parent.rename(TIMES.parent.with_suffix(".gone"))
        for pipe in self.pipes:
            os.close(pipe)
        shutil.rmtree(folder)

    def collect(self):
        for pipe in self.pipes:
            with contextlib.suppress(BlockingIOError):
                self.passed += os.read(pipe, 4096).decode().split()[1::2]
        while len(self.pipes) > 200:
            os.close(self.pipes.pop(0))

    def let_one_pass(self):
        """The pipe is opened only once another has its name, for the next stage to wait at."""
        old, new = TIMES.with_name("old"), TIMES.with_name("new")
        os.link(TIMES, old)
        os.mkfifo(new)
        new.replace(TIMES)
        self.pipes.append(os.open(old, os.O_RDONLY | os.O_NONBLOCK))
        old.unlink()

    def open_wide(self):
        self.pipes.append(os.open(TIMES, os.O_RDONLY | os.O_NONBLOCK))


@contextlib.contextmanager
def killing_after(stage, times=1):
    """Kills the plug-in once it has passed that stage so many times, and before it ends another."""
    def step():
        gate.collect()
        return kill("inbetween") if gate.passed.count(stage) >= times else gate.let_one_pass()

    with Gate() as gate, watching(step):
        yield


@contextlib.contextmanager
def capped(megabytes, seconds):
    """The next run gets so much memory and processor time, and dies if it takes more."""
    def step():
        if process := find_plug_in("inbetween"):
            resource.prlimit(process, resource.RLIMIT_DATA, 2 * (megabytes << 20,))
            resource.prlimit(process, resource.RLIMIT_CPU, 2 * (seconds,))
            gate.open_wide()
        return process

    # The last run may still be exiting, and would be taken for the next.
    while find_plug_in("inbetween"):
        time.sleep(0.005)
    with Gate() as gate, watching(step):
        yield
