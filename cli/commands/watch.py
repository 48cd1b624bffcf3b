"""`pairwatch watch`."""

import gc
import signal
from typing import Annotated

from typer import Context, Exit

from pairwatch.cli.options import (
    Encoding,
    FolderPath,
    Method,
    Rounds,
    Scale,
    System,
    To,
    settings_given,
    switch,
)
from pairwatch.cli.terminal import say, working
from pairwatch.core.errors import PairwatchError

_USUAL_COLLECTION = gc.get_threshold()[0]


def watch(
    context: Context,
    folder: FolderPath,
    once: Annotated[bool | None, switch("once", "Do the work once, then stop.")] = None,
    poll: Annotated[bool | None, switch("poll", "Look on a timer, for a network share.")] = None,
    system: System = None,
    rounds: Rounds = None,
    method: Method = None,
    scale: Scale = None,
    to: To = None,
    encoding: Encoding = None,
) -> None:
    """Watch a folder, and answer each file of results with pairings and standings."""
    from pairwatch.cli.views.watch import console, tell
    from pairwatch.daemon.folder import Folder
    from pairwatch.daemon.inputs.watcher import Watcher
    from pairwatch.daemon.state.file_locks import only_daemon
    from pairwatch.job.load import settings_in
    from pairwatch.job.settings.file import Configuration, as_options

    options = as_options(settings_given(context))
    own = {key: options.pop(key) for key in ("once", "poll") if key in options}  # not the events'
    settings = Configuration((), options | own).settings()
    try:
        settings = settings_in(folder, **own)
    except PairwatchError as problem:
        say(problem)  # the daemon starts all the same, and reads the file again when it is mended
    watched = Folder(folder, options)
    watched.require_root()
    if settings.once:
        with only_daemon(watched.root):
            watched.events()
            statuses = list(watched.refresh(working))
            watched.draw_pages()
        for status in statuses:
            tell(status)
        if not statuses:
            say(f"No tournament file is in {folder} yet.")
        raise Exit(max((status.exit_code for status in statuses), default=0))
    gc.set_threshold(_USUAL_COLLECTION)  # a daemon lives long, so its garbage must not pile up
    say(f"Watching {watched.root}. Press Ctrl-C to stop.")
    with console() as show:
        watcher = Watcher(watched, show, settings.poll, working)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: watcher.stop())
        watcher.run()
