"""The page on which results are typed and corrected."""

import json
from collections.abc import Mapping
from pathlib import Path

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pairwatch.console.current import session
from pairwatch.console.event_view import EventView
from pairwatch.console.results.entries import RESULTS, table_name
from pairwatch.console.results.saving import Edit, Entry, Refusal, entry_of, save
from pairwatch.console.results.sheet import KEYS, Sheet
from pairwatch.console.session import Stale
from pairwatch.console.store.steps import Store
from pairwatch.core.errors import InputError
from pairwatch.core.wording import BYE_NAMES
from pairwatch.daemon.outputs.status import EventStatus

blueprint = Blueprint("results", __name__)


@blueprint.get("/events/<name>/results")
def results(name: str) -> str:
    return _page(session().event(name), request.args.get("round", type=int), {})


@blueprint.post("/events/<name>/results")
def enter(name: str) -> ResponseReturnValue:
    """Save the lines that differ from what the page was given. The script sends only those."""
    number, digest, edits = request.args.get("round", type=int), request.form["boards"], _edits()
    console = session()
    refusals: dict[str, Refusal] = {}

    def work() -> list[Path]:
        status = console.event(name)
        if not (sheet := _sheet(console.store, status, number)):
            raise InputError("Nothing was saved: this event takes no typed results now.")
        would_lock = not all(tie.in_files for tie in sheet.ties)
        known = {line.id for tie in sheet.ties for line in tie.lines}
        if (would_lock and digest != sheet.digest) or edits.keys() - known:
            message = "Nothing was saved: the boards have changed since this page was opened."
            raise Stale(message, "Open the results again, and check the boards.")
        file = table_name(sheet.job, name)
        refusals.update(save(console.store, file, status.title, sheet, edits))
        return [Path(file)]

    console.change(work)
    if "only-changed" in request.form:
        return _page(session().event(name), number, refusals, set(edits))
    if refusals:
        return _page(session().event(name), number, refusals), 422
    flash("Saved." if edits else "Nothing was changed.")
    return redirect(url_for(".results", name=name, round=number), 303)


def _edits() -> dict[str, Edit]:
    form, edits = request.form, {}
    try:
        chosen = json.loads(form.get("use", "{}"))
        for line in (key.removeprefix("seen-") for key in form if key.startswith("seen-")):
            cells = (form.get(f"{part}-{line}", "") for part in Entry._fields)
            wanted = Entry(*map(str, chosen.get(line) or cells))
            seen = Entry(*json.loads(form[f"seen-{line}"]))
            if wanted != seen or "only-changed" in form:
                edits[line] = Edit(seen, wanted)
    except (ValueError, TypeError, AttributeError):
        abort(400)
    return edits


def _rounds(status: EventStatus) -> range:
    current = status.shown.pairing.round if status.shown else 0
    return range(1, max(current, status.job.event.last_round if status.job else 0) + 1)


def _sheet(store: Store, status: EventStatus, number: int | None) -> Sheet | None:
    if not status.job or EventView(status).has_host or not (rounds := _rounds(status)):
        return None
    if number is None or number not in rounds:
        number = status.shown.pairing.round if status.shown else rounds[-1]
    entries = store.entries(table_name(status.job, status.folder), RESULTS)
    return Sheet(status.job, status.shown, entries, number)


def _page(
    status: EventStatus,
    number: int | None,
    refusals: Mapping[str, Refusal],
    only: set[str] | None = None,
) -> str:
    """The page, or with `only` as much of it as has the ties of those lines."""
    sheet = _sheet(session().store, status, number)
    ties = sheet.ties if sheet else []
    return render_template(
        "results.html",
        status=status,
        view=EventView(status),
        rounds=_rounds(status),
        sheet=sheet,
        ties=[tie for tie in ties if only is None or any(line.id in only for line in tie.lines)],
        refusals=refusals,
        entry_of=entry_of,
        keys=KEYS,
        bye_names=BYE_NAMES,
    )
