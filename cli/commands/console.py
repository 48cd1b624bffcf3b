"""`pairwatch console`."""

import signal
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say


def console(
    folder: Annotated[
        Path | None, Argument(metavar="[FOLDER]", help="The tournament folder.")
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, show_default=False, help="The port to serve on.")
    ] = 0,
    no_browser: bool | None = opt.switch("no-browser", "Only print the address."),
    hall: bool | None = opt.switch("hall", "Show the public pages to the local network."),
) -> None:
    """Run the day from a browser: watch a folder, and serve the arbiter's pages."""
    import webbrowser

    from pairwatch.console.guards import LOOPBACK
    from pairwatch.console.server import Console
    from pairwatch.console.session import Session
    from pairwatch.console.start.folders import remember

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Console(Session(), port)) as running:
        if folder:
            running.session.open(folder)
            remember(folder.resolve())
        if hall:
            running.hall.start()
        print(running.address, flush=True)
        say("The console is at that address. Keep this window open. Press Ctrl-C to stop.")
        if hall:
            say(f"The hall's pages are at {running.hall.url}, and its QR code is under Hall.")
        if running.hall.ip == LOOPBACK:
            say("No local network was found, so phones cannot reach them. Pick one under Hall.")
        if not no_browser:
            webbrowser.open(running.address)
        while True:
            time.sleep(1)  # unlike a wait for a lock, Ctrl-C ends this on Windows too
