"""Throwaway Redis and PostgreSQL servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.support.loopback import eventually, free_port


def program(name):
    """The program's path. Without it the test is skipped, except under CI, where that would hide a gap."""
    debian = [str(folder) for folder in sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
    if path := shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]])):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


class Daemon:
    """A server that can be stopped, and started again at the same `url`."""

    def __init__(self, url, command, connect, **options):
        self.url, self._command, self._connect, self._options = url, command, connect, options

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self._command, **quiet, **self._options)
        eventually(lambda: self.process.poll() is not None or self._answers())
        assert self.process.poll() is None, f"{self._command[0]} did not start"

    def stop(self):
        # For PostgreSQL, SIGINT means not waiting for clients.
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    @contextmanager
    def running(self):
        try:
            self.start()
            yield self
        finally:
            self.stop()

    def _answers(self):
        try:
            self._connect().close()
        except (OSError, psycopg.OperationalError):
            return False
        return True


def redis_server(folder):
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    return Daemon(
        f"redis://127.0.0.1:{port}/0", command, lambda: socket.create_connection(("127.0.0.1", port))
    ).running()


@contextmanager
def postgres_server(durable=False):
    initdb, postgres, port = program("initdb"), program("postgres"), free_port()
    url = f"postgresql://postgres@127.0.0.1:{port}"
    with tempfile.TemporaryDirectory(prefix="deckmate-pg-") as folder:
        # PostgreSQL refuses to run as root.
        options = {"cwd": folder} | ({"user": "nobody"} if os.geteuid() == 0 else {})
        if "user" in options:
            shutil.chown(folder, "nobody")
        setup = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync", "--no-locale"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", folder, "-c", f"fsync={durable}"]
        with Daemon(url, command, lambda: psycopg.connect(f"{url}/postgres"), **options).running() as server:
            yield server
