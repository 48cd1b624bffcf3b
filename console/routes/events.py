"""The list of events, and the pages that show one of them."""

import time
from io import BytesIO
from pathlib import Path

from flask import Blueprint, redirect, render_template, send_file, url_for
from flask.typing import ResponseReturnValue

from pairwatch.console.current import session
from pairwatch.console.event_view import EventView
from pairwatch.console.forms.accents import readings_of_names
from pairwatch.console.forms.saving import configuration_of
from pairwatch.console.forms.settings import values_in_force
from pairwatch.console.session import Stale
from pairwatch.core.advice import in_console
from pairwatch.core.code_pages import ENCODINGS
from pairwatch.core.errors import InputError
from pairwatch.core.wording import counted, points_text
from pairwatch.daemon.outputs.outbox import PAGE
from pairwatch.job.account.text import SOURCES
from pairwatch.job.files import OUTPUT_FOLDER, accessing
from pairwatch.job.prizes import prize_listing

_PAGE_SECONDS = 30  # the longest wait for the daemon to draw one
# The page's own policy applies as well, and allows no script but its one, by its digest.
_WALL_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; frame-ancestors 'none'"
)

blueprint = Blueprint("events", __name__)
blueprint.add_app_template_filter(in_console)
blueprint.add_app_template_filter(points_text)


@blueprint.get("/")
def overview() -> ResponseReturnValue:
    if not session().root:
        return redirect(url_for("start.start"))
    return render_template("overview.html", views=list(map(EventView, session().events)))


@blueprint.get("/version")
def version() -> ResponseReturnValue:
    return session().version, {"Content-Type": "text/plain"}


@blueprint.get("/events/<name>/")
def event(name: str) -> str:
    status = session().event(name)
    return render_template("event.html", status=status, view=EventView(status), out=_out(name))


@blueprint.get("/events/<name>/account")
def account(name: str) -> str:
    status = session().event(name)
    legacy = {file.name for file in status.account.files if file.encoding and file.encoding.sample}
    reading = next((file.reading for file in status.read if file.name in legacy), None)
    return render_template(
        "account.html",
        status=status,
        sources=SOURCES,
        counted=counted,
        spellings=readings_of_names(reading) if reading else {},
        encodings=ENCODINGS,
        chosen=values_in_force(configuration_of(status), status.title)["encoding"].text
        if reading
        else "",
    )


@blueprint.get("/events/<name>/standings")
def standings(name: str) -> str:
    from pairwatch.core.fide.tiebreaks import describe  # slow to load

    status = session().event(name)
    job, table = status.job, status.standings
    prizes = prize_listing(job, table) if job and table and job.settings.prizes else None
    files = [file for file in _outputs(name) if file.startswith(("standings", "prizes", "boards"))]
    return render_template(
        "standings.html", status=status, table=table, prizes=prizes, files=files, describe=describe
    )


@blueprint.get("/events/<name>/files/<file>")
def download(name: str, file: str) -> ResponseReturnValue:
    if file not in _outputs(name):
        raise Stale(f"{file} is no longer on offer.", "Go back for the current file.")
    data = BytesIO(_read(_out(name) / file))
    return send_file(data, "application/octet-stream", as_attachment=True, download_name=file)


@blueprint.get("/events/<name>/wall")
def wall(name: str) -> ResponseReturnValue:
    """The public page, once it has followed the latest change, since it is printed from here."""
    path, limit = _out(name) / PAGE, time.monotonic() + _PAGE_SECONDS
    while session().folder.is_page_due(name):
        if time.monotonic() > limit:
            raise InputError("The wall page is still being drawn.", "Try again in a moment.")
        time.sleep(0.05)
    return _read(path), {"Content-Security-Policy": _WALL_POLICY}


def _out(name: str) -> Path:
    return session().folder.root / OUTPUT_FOLDER / session().event(name).folder


def _outputs(name: str) -> list[str]:
    return sorted(path.name for path in _out(name).glob("[!.]*") if path.is_file())


def _read(path: Path) -> bytes:
    """Read a file whole, since Windows cannot replace one that is still being sent."""
    with accessing(path, "read"):
        return path.read_bytes()
