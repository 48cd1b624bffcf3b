"""`pairwatch watch`."""

import signal

from typer import Context, Exit

from pairwatch.cli import options as opt
from pairwatch.cli.startup import tune_for_a_short_run
from pairwatch.cli.terminal import say, working
from pairwatch.core.errors import PairwatchError


@opt.taking(opt.EVENT, opt.PAIRING, opt.RANKING)
def watch(
    context: Context,
    folder: opt.FolderPath,
    once: bool | None = opt.switch("once", "Do the work once, then stop."),
    poll: bool | None = opt.switch("poll", "Look on a timer, for a network share."),
    to: opt.To = None,
) -> None:
    """Watch a folder, and answer each file of results with pairings and standings."""
    if once:
        tune_for_a_short_run()
    from pairwatch.cli.views.watch import status_display, tell
    from pairwatch.daemon.watched import Folder, Watcher, update_once
    from pairwatch.job.load import configuration_in
    from pairwatch.job.settings.file import as_options, settings_of

    options = as_options(opt.settings_given(context))
    own = {key: options.pop(key) for key in ("once", "poll") if key in options}  # not the events'
    settings = settings_of(options | own)
    try:
        settings = configuration_in(folder, **own).settings()
    except PairwatchError as problem:
        say(problem)  # the daemon starts all the same, and reads the file again when it is mended
    watched = Folder(folder, options)
    watched.require_root()
    if settings.once:
        statuses = update_once(watched, working)
        for status in statuses:
            tell(status)
        if not statuses:
            say(f"No tournament file is in {folder} yet.")
        raise Exit(max((status.exit_code for status in statuses), default=0))
    say(f"Watching {watched.root}. Press Ctrl-C to stop.")
    with status_display() as show:
        daemon = Watcher(watched, show, settings.poll, working)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: daemon.stop())
        daemon.run()
