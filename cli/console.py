"""What the daemon shows while it runs."""

from datetime import datetime

from pairwatch.cli.terminal import say
from pairwatch.daemon.status import Status


def log(status: Status) -> None:
    say(f"{datetime.now():%H:%M:%S} {status.title}: {status.headline}")
    for line in (*status.problems, *status.steps):
        say(f"  {line}")
