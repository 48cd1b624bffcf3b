"""Run the command as a user does, in this process or in one of its own."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import BytesIO, StringIO, TextIOWrapper
from unittest.mock import patch

from pairwatch.cli.main import main

COMMAND = [sys.executable, "-m", "pairwatch.cli"]


@dataclass
class Ran:
    code: int
    data: bytes
    messages: str

    @property
    def text(self):
        return self.data.decode()

    @property
    def json(self):
        assert self.code == 0, self.messages
        return json.loads(self.data)


def pairwatch(*arguments, entry=main):
    output, messages = TextIOWrapper(BytesIO(), encoding="utf-8"), StringIO()
    code = 0
    with (
        patch.object(sys, "argv", ["pairwatch", *map(str, arguments)]),
        redirect_stdout(output),
        redirect_stderr(messages),
    ):
        try:
            entry()
        except SystemExit as stop:
            code = stop.code or 0
    output.flush()
    return Ran(code, output.buffer.getvalue(), messages.getvalue())


@contextmanager
def daemon(folder, *options, log=subprocess.DEVNULL):
    process = subprocess.Popen([*COMMAND, "watch", str(folder), *options], stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def eventually(condition, patience=120, pause=0.02):
    """Wait for something to be true. The patience only guards against a hang."""
    limit = time.monotonic() + patience
    while time.monotonic() < limit:
        try:
            if found := condition():
                return found
        except (FileNotFoundError, PermissionError):
            pass  # Windows refuses to open a file while it is being replaced
        time.sleep(pause)
    raise AssertionError("it never happened")
