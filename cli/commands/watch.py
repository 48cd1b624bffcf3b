"""`pairwatch watch`."""

import signal
from typing import Annotated

from typer import Exit, Option

from pairwatch.cli.options import Encoding, FolderPath, Method, Rounds, Scale, System, To
from pairwatch.cli.terminal import say
from pairwatch.core.errors import PairwatchError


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
    from pairwatch.cli.console import console, tell
    from pairwatch.daemon.folder import Folder
    from pairwatch.daemon.locks import only_daemon
    from pairwatch.daemon.opening import settings_in
    from pairwatch.daemon.settings.file import Configuration, as_options
    from pairwatch.daemon.watcher import Watcher

    options = as_options(
        {
            "system": system,
            "rounds": rounds,
            "method": method,
            "scale": scale,
            "to": to,
            "encoding": encoding,
        }
    )
    settings = Configuration((), options).settings()
    try:
        settings = settings_in(folder)
    except PairwatchError as problem:
        say(problem)  # the daemon starts all the same, and reads the file again when it is mended
    watched = Folder(folder, options)
    watched.require_root()
    if once or settings.once:
        with only_daemon(watched.root):
            watched.events()
            statuses = list(watched.refresh())
            watched.draw_pages()
        for status in statuses:
            tell(status)
        if not statuses:
            say(f"No tournament file is in {folder} yet.")
        raise Exit(max((status.exit_code for status in statuses), default=0))
    say(f"Watching {watched.root}. Press Ctrl-C to stop.")
    with console() as show:
        watcher = Watcher(watched, show, poll or settings.poll)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: watcher.stop())
        watcher.run()
