"""Publish, repair, redo and undo. Each acts only on the round that the page showed."""

from flask import Blueprint, abort, flash, request, url_for
from werkzeug import Response

from pairwatch.console.current import back, session
from pairwatch.console.event_view import EventView, Next
from pairwatch.console.session import Stale
from pairwatch.core.errors import InputError
from pairwatch.core.wording import listed
from pairwatch.daemon.outputs.status import RoundStage
from pairwatch.daemon.rounds.commands import Command

_DONE = {
    Command.PUBLISH: "Published round {}.",
    Command.UNPUBLISH: "Made round {} a draft again.",
    Command.REPAIR: "Repaired round {}.",
    Command.REDO: "Paired round {} again.",
    Command.UNDO: "Brought back the earlier pairing of round {}.",
}
_UNDOES = {Command.UNPUBLISH: (Command.PUBLISH,), Command.UNDO: (Command.REPAIR, Command.REDO)}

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
            title = view.status.title
            console.carry_out(view.status.folder, command)
            after = EventView(console.event(view.status.folder))
            sentences.append(_DONE[command].format(after.round))
            if command is Command.REDO and after.stage is RoundStage.DRAFT:
                console.store.note(sentences[-1], title, "", after.round)  # no lock to bring back
                continue
            undone = (
                step.number
                for step in reversed(console.store.standing())
                if (step.event, step.round) == (title, view.round)
                and step.command in _UNDOES.get(command, ())
            )
            console.store.note(sentences[-1], title, command, after.round, next(undone, None))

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
