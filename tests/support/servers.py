"""Throwaway Redis and PostgreSQL servers on loopback."""

import os
import shutil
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


@contextmanager
def _running(command, ready, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as server:
        try:
            eventually(lambda: server.poll() is not None or _succeeds(ready))
            assert server.poll() is None, f"{command[0]} did not start"
            yield
        finally:
            # For PostgreSQL, SIGINT means not waiting for clients.
            server.send_signal(2)


def _succeeds(connect):
    try:
        connect().close()
    except (OSError, psycopg.OperationalError):
        return False
    return True


@contextmanager
def redis_server(folder):
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    with _running(command, lambda: socket.create_connection(("127.0.0.1", port))):
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgres_server():
    initdb, postgres, port = program("initdb"), program("postgres"), free_port()
    url = f"postgresql://postgres@127.0.0.1:{port}"
    with tempfile.TemporaryDirectory(prefix="deckmate-pg-") as folder:
        # PostgreSQL refuses to run as root.
        options = {"cwd": folder} | ({"user": "nobody"} if os.geteuid() == 0 else {})
        if "user" in options:
            shutil.chown(folder, "nobody")
        setup = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync", "--no-locale"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", folder, "-F"]
        with _running(command, lambda: psycopg.connect(f"{url}/postgres"), **options):
            yield url
