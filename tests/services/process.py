"""A program in a process group of its own, with its output in a file."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.services.environment import wait_until


class Process:
    def __init__(self, command, log, **popen_options):
        self.command, self.log = [str(word) for word in command], Path(log)
        self.popen_options = popen_options
        self.popen = None
        self.patience = 60

    def start(self):
        assert not self.is_running(), "it is running already"
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.popen_options,
            )

    def is_running(self):
        return self.popen is not None and self.popen.poll() is None

    def output(self):
        return self.log.read_text(errors="replace") if self.log.exists() else ""

    def wait_for(self, condition, what):
        """Like `wait_until`, but fails at once, with the output, if the program ends."""

        def met():
            if not self.is_running():
                raise RuntimeError(f"{self.command} ended while waiting for {what}:\n{self.output()}")
            return condition()

        return wait_until(met, lambda: f"{what}:\n{self.output()}", self.patience)

    def pids(self):
        """Every living process of the group, whether or not its leader still is."""
        if self.popen is None:
            return []
        listing = subprocess.run(["ps", "-A", "-o", "pid=,pgid=,stat="], capture_output=True, text=True, check=True)
        rows = (line.split() for line in listing.stdout.splitlines())
        return [int(pid) for pid, group, state in rows if int(group) == self.popen.pid and not state.startswith("Z")]

    def pss_megabytes(self):
        """The group's proportional set size. Linux only."""
        lines = (line for pid in self.pids() for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines())
        return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024 / 1e6

    def stop(self, number=signal.SIGTERM):
        """Ask it to stop, and return its exit status."""
        if self.popen is None:
            return None
        self.popen.send_signal(number)
        try:
            return self.popen.wait(60)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        """SIGKILL for the whole group, as a crash of the machine would have it."""
        if self.pids():
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            wait_until(lambda: not self.pids(), "the killed processes to go")
        if self.popen:
            self.popen.wait()

    def restart(self):
        self.kill()
        self.start()
