"""`pairwatch watch`."""

import signal
from typing import Annotated

from typer import Exit, Option

from pairwatch.cli.options import Encoding, FolderPath, Method, Rounds, Scale, System, To
from pairwatch.cli.terminal import say
from pairwatch.core.errors import InputError, PairwatchError


def watch(
    folder: FolderPath,
    once: Annotated[bool, Option("--once", help="Do the work once, then stop.")] = False,
    poll: Annotated[bool, Option("--poll", help="Look on a timer, for a network share.")] = False,
    system: System = None,
    rounds: Rounds = None,
    method: Method = None,
    scale: Scale = None,
    to: To = None,
    encoding: Encoding = None,
) -> None:
    """Watch a folder, and answer each file of results with pairings and standings."""
    from pairwatch.cli.console import log
    from pairwatch.cli.one_shot import settings_in
    from pairwatch.daemon.folder import Folder
    from pairwatch.daemon.settings.file import with_options
    from pairwatch.daemon.settings.keys import Settings
    from pairwatch.daemon.watcher import Watcher

    options = {
        "system": system,
        "rounds": rounds,
        "method": method,
        "scale": scale,
        "to": to,
        "encoding": encoding,
    }
    settings = with_options(Settings(), options)
    try:
        settings = settings_in(folder)
    except PairwatchError as problem:
        say(problem)  # the daemon starts all the same, and reads the file again when it is mended
    watched = Folder(folder, options)
    watched.require_root()
    if once or settings.once:
        statuses = watched.refresh_when_settled()
        if not statuses:
            raise InputError("No tournament file is in this folder.", "Export one.", str(folder))
        for status in statuses:
            log(status)
        raise Exit(
            max((one.exit_code for status in statuses for one in status.problems), default=0)
        )
    watcher = Watcher(watched, log, poll or settings.poll)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: watcher.stop())
    say(f"Watching {watched.root}. Press Ctrl-C to stop.")
    watcher.run()
