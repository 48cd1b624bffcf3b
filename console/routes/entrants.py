"""Withdrawals, returns, late entries, byes, pins, bans and corrections."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pairwatch.console.current import back, session
from pairwatch.console.event_view import EventView
from pairwatch.console.forms.controls import ControlForm, next_open_round
from pairwatch.console.forms.correction import can_correct, correct_entrant
from pairwatch.console.forms.saving import (
    Difference,
    MustAsk,
    configuration_of,
    save,
)
from pairwatch.console.forms.sentences import sentence
from pairwatch.console.forms.squads import add_player, has_own_squads
from pairwatch.console.session import Session, Stale
from pairwatch.console.store.settings import SETTINGS, controls_of, entry_key, file_in
from pairwatch.console.store.steps import Refused, Step
from pairwatch.console.store.trial import trial
from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.identity import Directory, former_names
from pairwatch.core.model import name_key
from pairwatch.core.progress import open_games
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.job.controls.entry_columns import cells_under, headings
from pairwatch.job.controls.references import reference
from pairwatch.job.files import base_name, digest_of
from pairwatch.job.settings.console_file import is_console_file
from pairwatch.job.settings.controls import Control
from pairwatch.job.settings.keys import Settings

blueprint = Blueprint("entrants", __name__)

_LIST_FORMS = {"correction": correct_entrant, "player": add_player}


@blueprint.get("/events/<name>/entrants")
def entrants(name: str, failed: str = "", problem: PairwatchError | None = None) -> str:
    """`failed` is the form that `problem` belongs to."""
    status = session().event(name)
    event, chess = status.job.event if status.job else None, _is_chess(status)
    entries = session().store.entries(file_in(str(status.place)), SETTINGS)
    configuration = configuration_of(status)
    own = controls_of(entries, configuration.console_name(status.title))
    by_hand = _by_hand(status, configuration.settings(status.title))
    names, shared = {}, []
    if event:
        directory = Directory(event)
        own = {key: _with_present_names(control, directory) for key, control in own.items()}
        in_order = sorted(event.entrants, key=lambda entrant: name_key(entrant.name))
        names = {reference(directory, entrant): entrant for entrant in in_order}
        columns = {heading: [*cells_under(event, heading).values()] for heading in headings(event)}
        shared = [
            (heading, heading) for heading, cells in columns.items() if len({*cells}) < len(cells)
        ]
    return render_template(
        "entrants.html",
        status=status,
        view=EventView(status),
        event=event,
        names=names,
        shared=shared,
        next_round=next_open_round(status),
        own={key: sentence(control, chess) for key, control in own.items()},
        by_hand=[
            (sentence(control, chess), base_name(control.file), control.line) for control in by_hand
        ],
        can_correct=bool(status.job and can_correct(status.job)),
        own_squads=bool(status.job and has_own_squads(status.job)),
        can_postpone=bool(event and open_games(event)),
        last_step=max((step.number for step in session().store.history()), default=0),
        failed=failed,
        problem=problem,
    )


@blueprint.post("/events/<name>/entrants/add/<kind>")
def add(name: str, kind: str) -> ResponseReturnValue:
    if kind not in (*ControlForm.KINDS, *_LIST_FORMS):
        abort(404)
    console, form, page = session(), request.form.to_dict(), url_for(".entrants", name=name)
    try:
        if kind in _LIST_FORMS:
            save(lambda: _LIST_FORMS[kind](console, name, form))
        else:
            save(lambda: _add(console, name, kind, form))
    except MustAsk as asked:
        status = console.event(name)
        return render_template("conflict.html", status=status, asked=asked, keep=page), 409
    except PairwatchError as problem:
        return entrants(name, kind, problem), 422
    return back(page)


@blueprint.post("/events/<name>/withdraw")
def withdraw(name: str) -> ResponseReturnValue:
    """Withdraw a no-show in one click. The name shows whether the number is still theirs."""
    console, form = session(), request.form
    number, called, first = form.get("entrant", 0, int), form["entrant_name"], form.get("round")

    def work() -> Step | None:
        status = console.event(name)
        entrant = status.job.event.by_id.get(number) if status.job else None
        if not (status.job and entrant and entrant.name == called):
            raise Stale("The start numbers have changed.", "Nobody was withdrawn. Look again.")
        fields = {
            "name": reference(Directory(status.job.event), entrant),
            "round": first or str(next_open_round(status)),
        }
        return _add(console, name, "withdrawn", fields)

    save(work)
    return back()


@blueprint.post("/events/<name>/entrants/remove")
def remove(name: str) -> ResponseReturnValue:
    console, key = session(), request.form["entry"]

    def work() -> Step | None:
        group, store = console.group(name), console.store
        file, section = file_in(group.place), group.configuration.console_name(group.title)
        if not (control := controls_of(store.entries(file, SETTINGS), section).get(key)):
            raise Stale("That was already removed or replaced.", "The list is now up to date.")
        words = f"Removed: {sentence(control, _is_chess(console.event(name)))}"
        return store.edit(words, file, SETTINGS, {key: None}, event=group.title, check=trial(group))

    try:
        save(work)
    except InputError as problem:
        return entrants(name, "remove", problem), 409 if isinstance(problem, Stale) else 422
    return back(url_for(".entrants", name=name))


def _add(console: Session, name: str, kind: str, given: Mapping[str, str]) -> Step | None:
    group, status, store = console.group(name), console.event(name), console.store
    job, file, chess = group.job(), file_in(group.place), _is_chess(status)
    form = ControlForm(job, given)
    fields = getattr(form, kind)()
    section = group.configuration.console_name(group.title)
    key = entry_key(section, kind, fields)
    try:
        new = controls_of({key: fields}, section)[key]
    except InputError as wrong:
        raise InputError(wrong.notice.message, wrong.notice.remedy) from None
    for old in _by_hand(status, job.settings):
        if form.overlaps(new, old):
            message = f"Your own settings file already says: {sentence(old, chess)}"
            raise Refused(message, "Change it there.", old.file, old.line)
    own = controls_of(store.entries(file, SETTINGS), section)
    replaced = [other for other, old in own.items() if other != key and form.overlaps(new, old)]
    words, agreed = sentence(new, chess), digest_of("".join(replaced).encode())
    earlier = " ".join(sentence(own[other], chess) for other in replaced)
    if replaced and given.get("replace") != agreed:
        raise MustAsk([Difference("", earlier, words)], {**given, "replace": agreed})
    return store.edit(
        f"{words} This replaces: {earlier}" if replaced else words,
        file,
        SETTINGS,
        {**dict.fromkeys(replaced), key: fields},
        event=group.title,
        round=next_open_round(status),
        check=trial(group, pairs=kind in ("pinned", "bans")),
    )


def _with_present_names(control: Control, directory: Directory) -> Control:
    def present(name: str) -> str:
        renamed = (one.name for one in directory.find(name) if name in former_names(one))
        return next(renamed, name)

    fields = dict(control.fields)
    fields |= {key: present(fields[key]) for key in fields.keys() & {"name", "white", "black"}}
    if "between" in fields:
        fields["between"] = tuple(map(present, fields["between"]))
    return replace(control, fields=fields)


def _by_hand(status: EventStatus, settings: Settings) -> list[Control]:
    """The controls of the user's own files, without those that are for other events."""
    unused = status.job.unused_controls if status.job else ()
    return [
        control
        for index, control in enumerate(settings.controls)
        if index not in unused and not is_console_file(control.file)
    ]


def _is_chess(status: EventStatus) -> bool:
    return bool(status.job and status.job.event.chess)
