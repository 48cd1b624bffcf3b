"""Correct a name or a rating in what the console saved: a pasted list, or a late entry."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from pairwatch.adapters.common.cells import BadCell, guard, quoted, tidy
from pairwatch.adapters.common.entrant_cells import parse_name, parse_prior
from pairwatch.adapters.merge.line_ups import Squads
from pairwatch.console.forms.controls import ControlForm, require_name
from pairwatch.console.forms.saving import Difference, MustAsk
from pairwatch.console.session import Session
from pairwatch.console.store.entry_list import (
    ENTRY_LIST,
    OwnList,
    new_row,
    own_list,
    with_name,
    with_rating,
)
from pairwatch.console.store.settings import SETTINGS, controls_of, entry_key, event_of, file_in
from pairwatch.console.store.steps import Entries, Layout, Refused, Step, Store
from pairwatch.console.store.trial import correction_trial
from pairwatch.core.identity import Directory, former_names
from pairwatch.core.model import Entrant, Tournament
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.job.prepare import Job
from pairwatch.job.settings.console_file import is_console_file


class _Edit(NamedTuple):
    file: str
    layout: Layout
    changes: Entries


def can_correct(job: Job) -> bool:
    late = (control for control in job.settings.controls if control.kind == "late_entries")
    has_host = any(reading.whole for reading in job.merged.readings)
    return bool(own_list(job)) or (not has_host and any(is_console_file(c.file) for c in late))


def correct_entrant(console: Session, name: str, form: Mapping[str, str]) -> Step | None:
    group, store = console.group(name), console.store
    job = group.job()
    if not can_correct(job):
        raise Refused("The console did not save this list.", "Correct it where it was made.")
    people, typed = job.event.players, tidy(form.get("name", ""))
    is_player = bool(
        people and not Directory(job.event).find(typed) and Directory(people).find(typed)
    )
    if people and is_player:
        old = Directory(people).only(typed)
        new = corrected(people, old, form.get("new_name", ""), form.get("rating", ""))
        edit = _of_player(store, own_list(job), old, new)
    else:
        old = ControlForm(job, form).entrant("name")
        new = corrected(job.event, old, form.get("new_name", ""), form.get("rating", ""))
        edit = _of_entrant(store, own_list(job), old, new) or _of_late_entry(store, group, old, new)
    if not edit:
        raise Refused(f"{old.name} was not entered in the console.", "Correct your own file.")
    if new == old:
        return None
    keys = edit.changes.keys() - {"header"}
    steps = (step for step in store.history() if step.file == edit.file and keys & {*step.after})
    last = max((step.number for step in steps), default=0)
    if not (seen := form.get("seen", "")).isdecimal() or last > int(seen):
        raise MustAsk([Difference("", rated(old), rated(new))], {**form, "seen": str(last)})
    check = correction_trial(group, console.event(name), edit.file, None if is_player else new)
    sentence = f"{rated(old)} is corrected to {rated(new)}."
    return store.edit(sentence, *edit, event=group.title, check=check)


def corrected(among: Tournament, old: Entrant, name: str, rating: str) -> Entrant:
    """The entrant with whichever of the two was typed."""
    name, rating = tidy(name), tidy(rating)
    if not (name or rating):
        raise Refused("Give the right name, the right rating, or both.")
    try:
        new = replace(old, name=parse_name(name or old.name))
        new = replace(new, rating=parse_prior("rating", rating)) if rating else new
    except BadCell as bad:
        raise Refused(bad.message, bad.remedy) from None
    require_name(name)
    for other in Directory(among).find(name) if name else ():
        if other.id != old.id:
            message = f"{quoted(name)} already stands for an entrant: {other.name}."
            raise Refused(message, "For a namesake, add an initial or a year to the name.")
    return new


def rated(entrant: Entrant) -> str:
    return entrant.name + (f" ({entrant.rating:g})" if entrant.rating else "")


def _of_entrant(store: Store, own: OwnList | None, old: Entrant, new: Entrant) -> _Edit | None:
    if not own or old.id not in own.ids:
        return None
    if not isinstance(own.reading, Squads):
        return _of_row(store, own, own.reading.lines[own.ids[old.id]], old, new)
    if new.rating != old.rating:
        raise Refused("A team's rating is its players' average.", "Correct a player's rating.")
    entries, team = own.entries(store), guard(new.name)
    keys = map(str, own.reading.team_lines[own.ids[old.id]])
    changes = {key: entries[key] | {"team": team} for key in keys if "team" in entries[key]}
    key, row = new_row(own, entries, {"team": team, "formerly": [guard(old.name)]})
    return _Edit(own.file, ENTRY_LIST, changes | with_rating(entries, key, row, old, new))


def _of_player(store: Store, own: OwnList | None, old: Entrant, new: Entrant) -> _Edit | None:
    if own and isinstance(squads := own.reading, Squads) and squads.event.players:
        for player in Directory(squads.event.players).find(old.name):
            return _of_row(store, own, squads.player_lines[player.id], old, new)
    return None


def _of_row(store: Store, own: OwnList, line: int, old: Entrant, new: Entrant) -> _Edit:
    entries = own.entries(store)
    row = entries[str(line)]
    if new.name != old.name:
        former = list(dict.fromkeys([*row["formerly"], guard(old.name)]))
        row = with_name(entries, row, new.name) | {"formerly": former}
    return _Edit(own.file, ENTRY_LIST, with_rating(entries, str(line), row, old, new))


def _of_late_entry(store: Store, group: Group, old: Entrant, new: Entrant) -> _Edit | None:
    file = file_in(group.place)
    entries = store.entries(file, SETTINGS)
    for key, control in controls_of(entries, group.configuration.console_name(group.title)).items():
        if control.kind == "late_entries" and control.fields["name"] == old.name:
            former = [name for name in (*former_names(old), old.name) if name != new.name]
            fields = entries[key] | {
                "name": new.name,
                "rating": f"{new.rating:.12g}" if new.rating else "",
                "formerly": "; ".join(former),
            }
            fields = {field: text for field, text in fields.items() if text}
            changes = {key: None, entry_key(event_of(key), control.kind, fields): fields}
            return _Edit(file, SETTINGS, changes)
    return None
