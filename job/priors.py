"""What is known before an event: a table of covariances, or earlier results to fit."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.contract import Reading, without
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.core.errors import InputError, Notice, did_you_mean
from pairwatch.core.identity import EXACT, match_entrants
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.wording import counted, listed
from pairwatch.job.files import path_key
from pairwatch.job.settings.keys import Settings


def split_priors(
    readings: Sequence[Reading], settings: Settings
) -> tuple[list[Reading], list[Reading]]:
    """The event's own readings, and those that only give its priors."""
    tables = [reading for reading in readings if reading.event.priors.covariance]
    priors = [*tables, *_earlier_results(readings, settings.prior_from)]
    own = without(readings, priors)
    if tables and not any(map(is_entry_list, own)):
        own.insert(0, replace(tables[-1], event=tables[-1].event.with_priors(covariance=())))
    if priors and not own:
        raise InputError(
            "This file holds the earlier results, and there is no other.",
            "Add the entry list of the event that is to be paired.",
            priors[0].source.name,
        )
    return own, priors


def apply_priors(
    event: Tournament, priors: Sequence[Reading], settings: Settings
) -> tuple[Tournament, tuple[Notice, ...]]:
    """The event with the priors from a covariance table, or fitted to earlier results."""
    if not priors:
        return event, ()
    *others, last = priors
    if others:
        raise InputError(
            f"The priors are given both here and in {others[-1].source.name}.",
            "Keep one of the two.",
            last.source.name,
        )
    if last.event.priors.covariance:
        return _with_covariance(event, last), last.notices
    return _with_fit(event, last, settings)


def _earlier_results(readings: Sequence[Reading], wanted: str | None) -> list[Reading]:
    """The file that `prior_from` names: by its whole path, else its ending, else its name."""
    if not wanted:
        return []
    paths = [path_key(reading.source.name) for reading in readings]
    path = path_key(wanted)
    for fits in (
        [candidate == path for candidate in paths],
        [candidate.parts[-len(path.parts) :] == path.parts for candidate in paths],
        [candidate.name == path.name for candidate in paths],
    ):
        if any(fits):
            reading = readings[fits.index(True)]
            return [] if reading.event.priors.covariance else [reading]
    raise InputError(
        f'prior_from names "{wanted}", which is not among the event\'s files.',
        did_you_mean(wanted, (candidate.name for candidate in paths))
        or "Add that file, or correct the name.",
    )


def _match(event: Tournament, reading: Reading) -> list[Entrant | None]:
    """Each of the event's entrants as the other file lists them, by FIDE id or by name."""
    matching = match_entrants(event.entrants, reading.event.entrants, EXACT)
    if matching.candidates:
        raise reading.source.error(
            f'"{event.by_id[min(matching.candidates)].name}" could be more than one entrant.',
            "Give them different names, or their FIDE ids, in both files.",
        )
    ids, theirs = matching.ids, reading.event.by_id
    return [theirs[ids[entrant.id]] if entrant.id in ids else None for entrant in event.entrants]


def _suggestion(entrant: Entrant, reading: Reading, matches: Sequence[Entrant | None]) -> str:
    taken = {other.id for other in matches if other}
    spare = (other.name for other in reading.event.entrants if other.id not in taken)
    return did_you_mean(entrant.name, spare)


def _with_covariance(event: Tournament, reading: Reading) -> Tournament:
    from pairwatch.core.strength.priors import checked_covariance

    table, matches = reading.event, _match(event, reading)
    try:
        matrix = checked_covariance(
            table.priors.covariance, [other.name for other in table.entrants]
        )
    except InputError as fault:
        raise reading.source.error(fault.notice.message, fault.notice.remedy) from None
    entrants, places = [], []
    for entrant, listed_as in zip(event.entrants, matches, strict=True):
        if listed_as is None:
            remedy = _suggestion(entrant, reading, matches) or "Add a row and a column for them."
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

    name, matches = reading.source.name, _match(event, reading)
    played = sum(game.played for game in reading.event.games)
    if not played or not any(matches):
        lack = "none of the event's entrants" if played else "no results"
        raise reading.source.error(
            f"The priors are to be fitted to this file, but it holds {lack}.",
            "Let prior_from name the earlier results, with the names spelled the same way.",
        )
    earlier, wanted = _add_entrants(reading.event, event.entrants, matches)
    earlier = earlier.with_priors(scale=earlier.priors.scale or event.priors.scale)
    fitted = fit_earlier(earlier, settings.options, wanted)
    summary = f"The priors are fitted to its {counted(played, 'result')}."
    if fitted.advantage:
        eta, variance = fitted.advantage
        summary += (
            f" The home advantage comes to {eta * ELO_PER_UNIT:.0f} Elo, "
            f"give or take {variance**0.5 * ELO_PER_UNIT:.0f}."
        )
    notices = [*reading.notices, Notice(summary, file=name)]
    if new := [
        entrant for entrant, known in zip(event.entrants, matches, strict=True) if not known
    ]:
        message = f"Not in these earlier results: {listed(other.name for other in new)}."
        notices.append(Notice(message, _suggestion(new[0], reading, matches), name))
    return fitted.given_to(event), tuple(notices)


def _add_entrants(
    earlier: Tournament, entrants: Sequence[Entrant], matches: Sequence[Entrant | None]
) -> tuple[Tournament, list[Entrant]]:
    """The earlier event with the current entrants added, and those entrants as numbered in it.

    The earlier ratings are preferred, since a later rating may already count the same games.
    """
    spare_id = max(earlier.by_id) + 1
    wanted = [
        known
        if known and (known.rating or known.mu is not None)
        else replace(entrant, id=known.id if known else spare_id + place)
        for place, (entrant, known) in enumerate(zip(entrants, matches, strict=True))
    ]
    everyone = {**earlier.by_id, **{other.id: other for other in wanted}}
    return replace(earlier, entrants=tuple(everyone.values())), wanted
