"""Publish, repair, redo and undo. Each acts only on the round that the page showed."""

from dataclasses import replace

from flask import Blueprint, abort, flash, request, url_for
from werkzeug import Response

from pairwatch.console.current import back, session
from pairwatch.console.event_view import EventView, Next
from pairwatch.console.session import Stale
from pairwatch.console.store.commands import UNDONE_BY, carry_out
from pairwatch.core.errors import InputError
from pairwatch.core.wording import listed
from pairwatch.daemon.rounds.commands import Command

blueprint = Blueprint("rounds", __name__)


@blueprint.post("/events/<name>/<any(publish, unpublish, repair, redo, undo):command>")
def command(name: str, command: str) -> Response:
    (sentence,) = _carry_out(Command(command), {name: request.form.get("seen", "")})
    flash(sentence)
    typing_follows = command == "publish" and EventView(session().event(name)).next is Next.RESULTS
    return back(url_for("results.results" if typing_follows else "events.event", name=name))


@blueprint.post("/publish")
def publish_all() -> Response:
    """The form has a field for each event, which holds the fingerprint of its draft."""
    seen = request.form.to_dict() or abort(400)
    _carry_out(Command.PUBLISH, seen)
    flash(f"Published {listed(session().event(name).title for name in seen)}.")
    return back(url_for("events.overview"))


def _carry_out(command: Command, seen: dict[str, str]) -> list[str]:
    """Return what was done to each event. If any has changed since it was seen, nothing is."""
    console, sentences = session(), []

    def work() -> None:
        views = [EventView(console.event(name)) for name in seen]
        for view in views:
            _require_current(view, command, seen[view.status.folder])
        for view in views:
            step = carry_out(console, view.status.folder, command)
            taken_back = (
                other.number
                for other in reversed(console.store.standing())
                if (other.event, other.round) == (step.event, step.round)
                and UNDONE_BY.get(other.command) == command
            )
            console.store.note(replace(step, undoes=next(taken_back, None)))
            sentences.append(step.sentence)

    console.change(work)
    return sentences


def _require_current(view: EventView, command: Command, seen: str) -> None:
    if view.fingerprint != seen:
        raise Stale(
            f"{view.status.title} has changed since that page was shown. {view.state}",
            "Go back, and look at the round as it is now.",
        )
    if command is Command.PUBLISH and not view.can_publish:
        raise InputError(f"{view.status.title} has no draft to publish. {view.state}")
