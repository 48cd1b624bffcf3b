"""Name what a plain table cannot hold of an event."""

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.losses import lost_details, lost_rules, lost_unrated, not_held
from pairwatch.adapters.formats.table.layout import written_names
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.wording import listed


def losses(event: Tournament, with_entries: bool = False) -> tuple[str, ...]:
    """`with_entries` says that an entry list is written beside the results."""
    lost = {
        "the event's name": event.name,
        "its date": event.origin.start_date,
        "its pairing system": event.origin.declared,
        "the planned number of rounds": event.planned_rounds,
        "the scoring system for later rounds": event.scoring
        != scoring.usual_scoring(event.matches),
        **lost_rules(event),
        "the covariances of the priors": event.priors.covariance,
        **(_lost_of_entrants(event) if event.games and not with_entries else {}),
        **(_lost_from_results(event) if event.games else _lost_from_entries(event)),
    }
    sentences = list(not_held("The table", lost))
    names = written_names(event)
    if any(name_key(names[each.id]) != name_key(each.name) for each in event.entrants):
        sentences.append("Names that do not tell entrants apart are followed by their ids.")
    return tuple(sentences)


def _lost_from_entries(event: Tournament) -> dict[str, object]:
    return {
        "requested byes": event.byes,
        "withdrawals": any(entrant.withdrawn_from for entrant in event.entrants),
    }


def _lost_of_entrants(event: Tournament) -> dict[str, object]:
    seen = {side for game in event.games for side in (game.home, game.away)}
    seen.update(bye.entrant for bye in event.byes)
    unseen = [each.name for each in event.entrants if not (each.id in seen or each.withdrawn_from)]
    return {
        f"entrants without a game or bye ({listed(unseen)})": unseen,
        "priors other than ratings": any(
            (each.rd, each.mu) != (None, None) for each in event.entrants
        ),
        **lost_details(event),
    }


def _lost_from_results(event: Tournament) -> dict[str, object]:
    matches = scoring.are_matches(event.games, event.chess)
    if scoring.look_single(event.games):
        matches = event.matches  # the heading says which
    boards = scoring.count_boards(event.games)
    return {
        **lost_unrated(event),
        "that a game scored 0-0 was played": (event.chess or not event.matches)
        and any(map(scoring.is_goalless, event.games)),
        "whether results are games or matches": matches != event.matches,
        "the number of boards": event.rules.boards and event.rules.boards != boards,
    }
