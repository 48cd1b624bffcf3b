"""What is known before an event: a table of covariances, or earlier results to fit."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.core.errors import InputError, Notice, did_you_mean
from pairwatch.core.model import Entrant, Tournament, name_key
from pairwatch.core.wording import counted, listed
from pairwatch.job.files import path_key
from pairwatch.job.settings.keys import Settings


def split_background(
    readings: Sequence[Reading], settings: Settings
) -> tuple[list[Reading], list[Reading]]:
    """The event's own readings, and those that only give its priors."""
    tables = [reading for reading in readings if reading.event.priors.covariance]
    background = [*tables, *_earlier_results(readings, settings.prior_from)]
    own = [reading for reading in readings if not any(reading is one for one in background)]
    if tables and not any(map(is_entry_list, own)):
        own.insert(0, replace(tables[-1], event=tables[-1].event.with_priors(covariance=())))
    if background and not own:
        raise InputError(
            "This file holds the earlier results, and there is no other.",
            "Add the entry list of the event that is to be paired.",
            background[0].source.name,
        )
    return own, background


def with_background(
    event: Tournament, background: Sequence[Reading], settings: Settings
) -> tuple[Tournament, tuple[Notice, ...]]:
    """The event with the priors that the background gives."""
    if not background:
        return event, ()
    *others, last = background
    if others:
        raise InputError(
            f"The priors are given both here and in {others[-1].source.name}.",
            "Keep one of the two.",
            last.source.name,
        )
    if last.event.priors.covariance:
        return _with_table(event, last), last.notices
    return _with_fit(event, last, settings)


def _earlier_results(readings: Sequence[Reading], wanted: str | None) -> list[Reading]:
    """Files are matched by name. Between namesakes, their folders decide."""
    if not wanted:
        return []
    paths = [path_key(reading.source.name) for reading in readings]
    path = path_key(wanted)
    for fits in (
        [one == path for one in paths],
        [one.parts[-len(path.parts) :] == path.parts for one in paths],
        [one.name == path.name for one in paths],
    ):
        if any(fits):
            found = readings[fits.index(True)]
            return [] if found.event.priors.covariance else [found]
    raise InputError(
        f'prior_from names "{wanted}", which is not among the event\'s files.',
        did_you_mean(wanted, (one.name for one in paths)) or "Add that file, or correct the name.",
    )


def _counterparts(event: Tournament, reading: Reading) -> list[Entrant | None]:
    """Each of the event's entrants as the other file knows them, by FIDE id or by name."""
    theirs = reading.event.entrants
    by_fide_id = {one.fide_id: one for one in theirs if one.fide_id.strip("0")}
    by_name: dict[str, list[Entrant]] = {}
    for one in theirs:
        by_name.setdefault(name_key(one.name), []).append(one)
    found: list[Entrant | None] = []
    taken: set[int] = set()
    for entrant in event.entrants:
        certain = by_fide_id.get(entrant.fide_id)
        fitting = [certain] if certain else by_name.get(name_key(entrant.name), [])
        if len(fitting) > 1 or any(one.id in taken for one in fitting):
            message = f'"{entrant.name}" could be more than one entrant.'
            remedy = "Give them different names, or their FIDE ids, in both files."
            raise InputError(message, remedy, reading.source.name)
        taken.update(one.id for one in fitting)
        found.append(fitting[0] if fitting else None)
    return found


def _suggestion(entrant: Entrant, reading: Reading, found: Sequence[Entrant | None]) -> str:
    taken = {one.id for one in found if one}
    spare = (one.name for one in reading.event.entrants if one.id not in taken)
    return did_you_mean(entrant.name, spare)


def _with_table(event: Tournament, reading: Reading) -> Tournament:
    from pairwatch.core.strength.priors import checked_covariance

    table, found = reading.event, _counterparts(event, reading)
    try:
        matrix = checked_covariance(table.priors.covariance, [one.name for one in table.entrants])
    except InputError as fault:
        raise reading.source.error(fault.notice.message, fault.notice.remedy) from None
    entrants, places = [], []
    for entrant, listed_as in zip(event.entrants, found, strict=True):
        if listed_as is None:
            remedy = _suggestion(entrant, reading, found) or "Add a row and a column for them."
            raise reading.source.error(f'The table has no row for "{entrant.name}".', remedy)
        places.append(table.position[listed_as.id])
        entrants.append(entrant if listed_as.mu is None else replace(entrant, mu=listed_as.mu))
    rows = tuple(map(tuple, matrix[places][:, places].tolist()))
    return replace(event, entrants=tuple(entrants)).with_priors(covariance=rows)


def _with_fit(
    event: Tournament, reading: Reading, settings: Settings
) -> tuple[Tournament, tuple[Notice, ...]]:
    from pairwatch.core.seeding import ELO_PER_UNIT
    from pairwatch.core.strength.fitted import fit_earlier

    name, found = reading.source.name, _counterparts(event, reading)
    played = sum(game.played for game in reading.event.games)
    if not played or not any(found):
        lack = "none of the event's entrants" if played else "no results"
        raise reading.source.error(
            f"The priors are to be fitted to this file, but it holds {lack}.",
            "Let prior_from name the earlier results, with the names spelled the same way.",
        )
    earlier, wanted = _joined(reading.event, event.entrants, found)
    fitted = fit_earlier(earlier, settings.options, wanted)
    summary = f"The priors are fitted to its {counted(played, 'result')}."
    if fitted.advantage:
        eta, variance = fitted.advantage
        summary += (
            f" The home advantage comes to {eta * ELO_PER_UNIT:.0f} Elo, "
            f"give or take {variance**0.5 * ELO_PER_UNIT:.0f}."
        )
    notices = [*reading.notices, Notice(summary, file=name)]
    if new := [entrant for entrant, known in zip(event.entrants, found, strict=True) if not known]:
        message = f"Not in these earlier results: {listed(one.name for one in new)}."
        notices.append(Notice(message, _suggestion(new[0], reading, found), name))
    return fitted.given_to(event), tuple(notices)


def _joined(
    earlier: Tournament, entrants: Sequence[Entrant], found: Sequence[Entrant | None]
) -> tuple[Tournament, list[Entrant]]:
    """The earlier event with all our entrants in it, and those entrants.

    Its own ratings go first, since a later rating may already count the same games.
    """
    spare_id = max(earlier.by_id) + 1
    wanted = [
        known
        if known and (known.rating or known.mu is not None)
        else replace(entrant, id=known.id if known else spare_id + place)
        for place, (entrant, known) in enumerate(zip(entrants, found, strict=True))
    ]
    everyone = {**earlier.by_id, **{one.id: one for one in wanted}}
    return replace(earlier, entrants=tuple(everyone.values())), wanted
