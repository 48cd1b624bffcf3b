"""What each file was taken for, and which of its names and results were read otherwise."""

from collections.abc import Collection, Iterator, Sequence
from itertools import filterfalse

from pairwatch.adapters import registry
from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.contract import Merged, Reading
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.adapters.merge.games import Correction
from pairwatch.adapters.source import CODE_PAGE
from pairwatch.core.advice import Advice
from pairwatch.core.errors import Notice
from pairwatch.core.identity import is_formerly
from pairwatch.core.model import name_key
from pairwatch.core.wording import listed
from pairwatch.job.account import Basis, Encoding, FileAccount, NameMatch
from pairwatch.job.inputs.uploads import without_earlier_uploads
from pairwatch.job.settings.keys import Settings


def file_accounts(
    readings: Sequence[Reading],
    priors: Sequence[Reading] = (),
    merged: Merged | None = None,
    settings: Settings | None = None,
    also_used: Collection[str] = (),
) -> tuple[FileAccount, ...]:
    """An account of each file. For an event that a problem has stopped, give only the readings."""
    used = {reading.source.name for reading, _ in merged.used} if merged else set()
    roles = [(reading, _role(reading, readings, used)) for reading in readings]
    roles += [(reading, "what is known of the strengths beforehand") for reading in priors]
    bans = (ban.fields for ban in (settings.controls if settings else ()) if ban.kind == "bans")
    named = {label_key(fields[key] if key == "same" else key) for fields in bans for key in fields}

    for _, conditions, _ in settings.prizes if settings else ():
        named.update(label_key(condition.topic) for condition in conditions)

    def is_used_later(heading: str) -> bool:
        bare = heading.rpartition(" (")[0]  # a workbook's headings end with their sheet
        texts = (heading, bare)
        return any(label_key(t) in named or t in also_used or is_formerly(t) for t in texts)

    return tuple(
        FileAccount(
            reading.source.name,
            entry.title if (entry := registry.format_of(reading)) else reading.format,
            role,
            len(reading.event.entrants),
            len(reading.event.games),
            _encoding(reading, settings),
            (*reading.used_columns, *filter(is_used_later, reading.unused_columns)),
            tuple(filterfalse(is_used_later, reading.unused_columns)),
        )
        for reading, role in roles
    )


def _role(reading: Reading, readings: Sequence[Reading], used: set[str]) -> str:
    if reading.whole:
        rivals = (other for other in readings if other.format == reading.format)
        if reading.source.name not in used and any(other.source.name in used for other in rivals):
            return "an outdated export, which is not used"
        return "an export of the whole event"
    if not any(reading is current for current in without_earlier_uploads(readings)):
        return "an earlier version of a table, which is not used"
    if reading.is_typed:
        return "results that count in place of any other file's"
    if reading.event.games:
        return "pairings" if all(game.is_open for game in reading.event.games) else "results"
    return "an entry list" if is_entry_list(reading) else "details of the event"


def _encoding(reading: Reading, settings: Settings | None) -> Encoding | None:
    source, event = reading.source, reading.event
    if source.data.isascii() or source.is_archive:
        return None
    if source.encoding.startswith("utf"):
        return None
    people = (*event.entrants, *(event.players.entrants if event.players else ()))
    texts = (*(who.name for who in people), *(who.club for who in people), event.name)
    # Western accents come out alike in several code pages, so the oddest name shows most.
    sample = max(texts, key=lambda text: sum(not letter.isascii() for letter in text))
    is_set = "encoding" in settings.given if settings else source.legacy_encoding != CODE_PAGE
    basis = Basis.SETTING if is_set else Basis.ASSUMPTION
    name = source.encoding.replace("cp125", "windows-125")
    return Encoding(name, basis, "" if sample.isascii() else sample)


def file_notices(files: Sequence[FileAccount]) -> Iterator[Notice]:
    """What a command says of its files without being asked."""
    for file in files:
        if (encoding := file.encoding) and encoding.sample and encoding.basis is Basis.ASSUMPTION:
            yield Notice(
                f'It is not Unicode, and is read as {encoding.name}: "{encoding.sample}".',
                Advice('If that looks wrong, set "encoding:", for example to windows-1250.'),
                file.name,
            )
        if names := listed(file.unused_columns, 20):
            yield Notice(
                f"Columns not used: {names}{'.' * (names[-1:] not in '.?')}", file=file.name
            )


def name_matches(merged: Merged) -> tuple[NameMatch, ...]:
    known = merged.event.by_id
    return tuple(
        NameMatch(reading.source.name, entrant.name, other.name)
        for reading, ids in (merged.used if len(merged.used) > 1 else ())
        for entrant in reading.event.entrants
        if (other := known.get(ids.get(entrant.id, 0)))
        and entrant.name != other.name
        and not entrant.name.isdecimal()
        and name_key(entrant.name) not in ("", name_key(other.name))
    )


def corrections(merged: Merged) -> tuple[Correction, ...]:
    return tuple(notice for notice in merged.notices if isinstance(notice, Correction))
