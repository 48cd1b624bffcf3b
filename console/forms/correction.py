"""Correct an entrant's name or rating in the entry list that the console saved."""

from collections.abc import Mapping
from dataclasses import replace

from pairwatch.adapters.common.cells import BadCell, guard, quoted, tidy
from pairwatch.adapters.common.entrant_cells import parse_name, parse_prior
from pairwatch.adapters.contract import Reading
from pairwatch.console.forms.controls import ControlForm
from pairwatch.console.forms.saving import Difference, MustAsk
from pairwatch.console.session import Session
from pairwatch.console.store.entry_list import ENTRY_LIST, is_own
from pairwatch.console.store.steps import Entries, Refused, Step
from pairwatch.console.store.trial import list_trial
from pairwatch.core.identity import Directory
from pairwatch.core.model import Entrant
from pairwatch.job.prepare import Job


def own_list(job: Job) -> tuple[Reading, dict[int, int]] | None:
    """The console's list, with the line of each entrant in it, unless a host keeps the event."""
    for reading, ids in job.merged.used:
        if reading.whole:
            break
        if is_own(reading.source) and not reading.event.players:
            return reading, {ids[who]: line for who, line in reading.lines.items() if who in ids}
    return None


def correct_entrant(console: Session, name: str, form: Mapping[str, str]) -> Step | None:
    group, store = console.group(name), console.store
    job = group.job()
    if not (found := own_list(job)):
        raise Refused("The console did not save this list.", "Correct it where it was made.")
    (reading, lines), old = found, ControlForm(job, form).entrant("name")
    file, key = reading.source.name, str(lines.get(old.id))
    if old.id not in lines:
        remedy = 'A late entry that is not yet paired can be removed under "In force" and redone.'
        raise Refused(f"{old.name} is not in the pasted list.", remedy)
    if store.contents(file) != reading.source.data:
        raise Refused(f"{file} is being changed outside the console.", "Try again in a moment.")
    if (new := _corrected(job, old, form)) == old:
        return None
    last = max((s.number for s in store.history() if s.file == file and key in s.after), default=0)
    if not (seen := form.get("seen", "")).isdecimal() or last > int(seen):
        raise MustAsk([Difference("", _words(old), _words(new))], {**form, "seen": str(last)})
    entries = store.entries(file, ENTRY_LIST)
    header, columns = entries["header"]
    changes: Entries = {key: _row(entries[key], columns, old, new)}
    if "rating" not in columns:  # so that an undo takes it away
        changes["header"] = [header, [*columns, "rating"]]
    sentence = f"{_words(old)} is corrected to {_words(new)}."
    check = list_trial(group, console.event(name), file, new)
    return store.edit(sentence, file, ENTRY_LIST, changes, event=group.title, check=check)


def _corrected(job: Job, old: Entrant, form: Mapping[str, str]) -> Entrant:
    name, rating = tidy(form.get("new_name", "")), tidy(form.get("rating", ""))
    if not (name or rating):
        raise Refused("Give the right name, the right rating, or both.")
    try:
        new = replace(old, name=parse_name(name or old.name))
        new = replace(new, rating=parse_prior("rating", rating)) if rating else new
    except BadCell as bad:
        raise Refused(bad.message, bad.remedy) from None
    if name.isdecimal() or name.casefold() == "bye":
        raise Refused(f"{quoted(name)} cannot be a name.", "Give the entrant's full name.")
    for other in Directory(job.event).find(name) if name else ():
        if other.id != old.id:
            message = f"{quoted(name)} already stands for an entrant: {other.name}."
            raise Refused(message, "For a namesake, add an initial or a year to the name.")
    return new


def _row(row: Entries, columns: list[str], old: Entrant, new: Entrant) -> Entries:
    row = dict(row)
    if new.rating != old.rating:
        row["rating"] = "" if new.rating is None else f"{new.rating:.12g}"
    if new.name != old.name:
        row["formerly"] = list(dict.fromkeys([*row["formerly"], guard(old.name)]))
        if "forename" in columns and not {"name", "surname"} <= {*columns}:
            surname, _, forename = new.name.partition(", ")
            row |= {"name" if "name" in columns else "surname": guard(surname)}
            row["forename"] = guard(forename)
        else:
            row["name" if "name" in columns else "surname"] = guard(new.name)
    return {key: cell for key, cell in row.items() if cell != ""}


def _words(entrant: Entrant) -> str:
    return entrant.name + (f" ({entrant.rating:g})" if entrant.rating else "")
