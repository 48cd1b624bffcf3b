"""Name what a plain table cannot hold of an event."""

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.entrant_cells import written_names
from pairwatch.adapters.common.losses import BYES, DETAILS, NAMES, POINTS, PRIORS, RESULTS, not_held
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.pairing.round_robin.groups import is_grouped
from pairwatch.core.wording import listed

_ENTRIES_HOLD = f"""{NAMES} {PRIORS} {DETAILS} entrants.club entrants.birth entrants.seed
    entrants.seed_to entrants.columns entrants.group priors.scale"""
_RESULTS_HOLD = f"""{NAMES} {RESULTS} {BYES} {POINTS} entrants.rating entrants.withdrawn_from
    games.sides_known games.board games.winner games.detail scoring chess"""


def losses(event: Tournament, with_entries: bool = False) -> tuple[str, ...]:
    """`with_entries` says that an entry list is written beside the results."""
    holds = f"{_RESULTS_HOLD} {_ENTRIES_HOLD * with_entries}" if event.games else _ENTRIES_HOLD
    holds += " entrants.group" * is_grouped(event)
    limits = _limits_of_results(event, with_entries) if event.games else {}
    sentences = list(not_held("The table", event, holds, limits))
    names = written_names(event)
    if any(name_key(names[entrant.id]) != name_key(entrant.name) for entrant in event.entrants):
        sentences.append("Names that do not tell entrants apart are followed by their ids.")
    return tuple(sentences)


def _limits_of_results(event: Tournament, with_entries: bool) -> dict[str, object]:
    seen = {side for game in event.games for side in (game.home, game.away)}
    seen.update(bye.entrant for bye in event.byes)
    unseen = [
        entrant.name
        for entrant in event.entrants
        if not (entrant.id in seen or entrant.withdrawn_from)
    ]
    matches = scoring.are_matches(event.games, event.chess)
    if scoring.look_single(event.games):
        matches = event.matches  # the heading says which
    return {
        "the scoring system for later rounds": event.scoring
        != scoring.usual_scoring(event.matches),
        f"entrants without a game or bye ({listed(unseen)})": unseen and not with_entries,
        "the difference between a played 0-0 and a double forfeit": (
            event.chess or not event.matches
        )
        and any(map(scoring.is_goalless, event.games)),
        "whether results are games or matches": matches != event.matches,
        "rules.boards": event.rules.boards != scoring.count_boards(event.games),
    }
