"""The main settings of an event, and the answers to its questions."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pairwatch.console.current import back, session
from pairwatch.console.event_view import EventView
from pairwatch.console.forms import prizes, sentences
from pairwatch.console.forms.saving import Difference, MustAsk, configuration_of, save
from pairwatch.console.forms.settings import FIELDS, SECTIONS, values_in_force
from pairwatch.console.session import Stale
from pairwatch.console.store.settings import SETTINGS, file_in, moved_entries, setting_changes
from pairwatch.console.store.steps import Step, Store
from pairwatch.console.store.trial import trial
from pairwatch.core.errors import InputError, PairwatchError, Question
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.job.settings.keys import Layer

blueprint = Blueprint("settings", __name__)

_COPIED = ("Pairing", "Standings", "Groups and knockouts")  # from one section to another


@blueprint.get("/events/<name>/settings")
def settings(name: str, problem: PairwatchError | None = None) -> str:
    status = session().event(name)
    facts = status.job.account.facts if status.job else ()
    values = values_in_force(configuration_of(status), status.title)
    typed = zip(*map(request.form.getlist, ("category", "amounts")), strict=False)
    return render_template(
        "settings.html",
        prize_rows=list(typed) or prizes.rows_of(values["prizes"].text),
        categories=prizes.CATEGORIES,
        status=status,
        sections=SECTIONS,
        values=values,
        facts={fact.setting: fact for fact in facts},
        notices=status.job.settings.notices if status.job else (),
        problem=problem,
    )


@blueprint.post("/events/<name>/settings")
def change(name: str) -> ResponseReturnValue:
    console, form = session(), request.form.to_dict()
    status, page = console.event(name), url_for(".settings", name=name)
    if "category" in form:
        form["prizes"] = prizes.text_of(*map(request.form.getlist, ("category", "amounts")))
        del form["category"]
    given = {key: _tidy(form[key]) for key in FIELDS if key in form}
    seen = {key: _tidy(form.get(f"seen_{key}", "")) for key in given}
    edited = {key: text for key, text in given.items() if text != seen[key]}

    def work() -> Step | None:
        group = console.group(name)
        prizes.require_amounts(edited.get("prizes", ""))
        now = values_in_force(group.configuration, group.title)
        wanted = {key: text for key, text in edited.items() if text != now[key].text}
        if stale := [key for key in wanted if seen[key] != _tidy(now[key].text)]:
            differences = [
                Difference(setting.label, setting.words(now[key].text), setting.words(wanted[key]))
                for key, setting in FIELDS.items()
                if key in stale
            ]
            raise MustAsk(differences, form | {f"seen_{key}": now[key].text for key in stale})
        for key, text in wanted.items():
            if not text and now[key].file:
                message = f"{FIELDS[key].label} is set in {now[key].file}, which is your own file."
                raise InputError(message, "Choose another value here, or delete its line there.")
        sentence = " ".join(_change_in_words(key, text) for key, text in wanted.items())
        return _set(console.store, group, wanted, sentence)

    try:
        save(work)
    except MustAsk as asked:
        return render_template("conflict.html", status=status, asked=asked, keep=page), 409
    except InputError as problem:
        return settings(name, problem), 422
    return _back_to(name, "" if "stay" in form else page)


@blueprint.post("/events/<name>/answer")
def answer(name: str) -> ResponseReturnValue:
    """Answer an open question, or set one of the main settings in one click."""
    console, key, value = session(), request.form["key"], request.form["value"]
    seen = request.form.get("seen")

    def work() -> Step | None:
        group = console.group(name)
        questions = [
            problem for problem in console.event(name).problems if isinstance(problem, Question)
        ]
        for question in questions:
            for choice in question.answers:
                if (choice.key, choice.value) == (key, value):
                    sentence = f'{question.notice.message} You answered "{choice.label}".'
                    sentence = _change_in_words(key, value) if key == "system" else sentence
                    return _set(console.store, group, {key: value}, sentence)
        if key not in FIELDS:
            raise _closed_question()
        now, words = values_in_force(group.configuration, group.title)[key].text, FIELDS[key].words
        if now == value:
            return None
        if now and now != seen:
            difference = Difference(FIELDS[key].label, words(now), words(value))
            raise MustAsk([difference], {"key": key, "value": value, "seen": now})
        return _set(console.store, group, {key: value}, _change_in_words(key, value))

    page = url_for("events.event", name=name)
    try:
        save(work)
    except MustAsk as asked:
        status = console.event(name)
        return render_template("conflict.html", status=status, asked=asked, keep=page), 409
    return _back_to(name, page if seen is not None else "")


@blueprint.post("/events/<name>/claim")
def claim(name: str) -> ResponseReturnValue:
    """Say whether the entries under another name are this event's."""
    console, earlier, same = session(), request.form["section"], "same" in request.form

    def work() -> Step | None:
        asked, group = EventView(console.event(name)).unclaimed, console.group(name)
        if not asked or asked.section.event != earlier:
            raise _closed_question()
        file, section = asked.section.file, group.configuration.console_name(group.title)
        entries = console.store.entries(file, SETTINGS)
        changes = moved_entries(entries, earlier, section if same else None)
        outcome = f'now count for "{group.title}"' if same else "were removed"
        sentence = f'The entries for "{earlier}" {outcome}.'
        return console.store.edit(sentence, file, SETTINGS, changes, event=group.title)

    save(work)
    return back()


@blueprint.app_template_global()
def section_in_words(section: Layer) -> list[str]:
    settings = (
        _change_in_words(key, text) if key in FIELDS else f"{key}: {text}"
        for key, text in section.texts.items()
    )
    return [*(sentences.sentence(control, chess=False) for control in section.controls), *settings]


class _Model(NamedTuple):
    title: str
    values: dict[str, str]


@blueprint.app_template_global()
def section_to_copy(status: EventStatus) -> _Model | None:
    """Another section of the same list that is already set up, with its settings."""
    files, configuration = {file.name for file in status.read}, configuration_of(status)
    own = values_in_force(configuration, status.title)
    for other in session().events:
        is_set_up = other.shown and not EventView(other).first_settings
        if is_set_up and files & {file.name for file in other.read}:
            theirs = values_in_force(configuration, other.title)
            keys = (key for heading in _COPIED for key in SECTIONS[heading] if not own[key].text)
            values = {key: theirs[key].text for key in keys if theirs[key].text}
            if "system" in values:
                return _Model(other.title, values)
    return None


def _back_to(name: str, page: str) -> ResponseReturnValue:
    """The list of events instead, if a setting has regrouped the files."""
    is_there = any(status.folder == name for status in session().events)
    return back(page if is_there else url_for("events.overview"))


def _closed_question() -> Stale:
    return Stale("That question is no longer open.", "The history shows how it was answered.")


def _set(store: Store, group: Group, given: Mapping[str, str], sentence: str) -> Step | None:
    changes = setting_changes(group.configuration, group.title, given)
    check = trial(group, pairs=bool(given.keys() & {"system", "rounds", "groups", "top_cut"}))
    name = file_in(group.place)
    return store.edit(sentence, name, SETTINGS, changes, event=group.title, check=check)


def _tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())


def _change_in_words(key: str, text: str) -> str:
    setting = FIELDS[key]
    return (
        f'{setting.label} is set to "{setting.words(text)}".'
        if text
        else f"{setting.label} is cleared."
    )
