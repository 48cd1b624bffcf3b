"""Name what a bracket program's file cannot hold, and what had to be made up for it."""

from collections.abc import Iterator, Mapping

from pairwatch.adapters.common.brackets.schedule import Schedule, known_structure, structure_of
from pairwatch.adapters.common.brackets.tree import Tree
from pairwatch.adapters.common.losses import BYES, NAMES, RESULTS, not_held
from pairwatch.adapters.contract import Report
from pairwatch.core.model import ByeKind
from pairwatch.core.pairing.knockout.ties import ties_of
from pairwatch.core.wording import listed

_HOLDS = f"{NAMES} {RESULTS} {BYES} name matches byes.points origin.declared"


def guessed_structure(report: Report) -> Iterator[str]:
    if known_structure(report.event, report.pairing) is None:
        kind = structure_of(report.event, None)
        yield f"Nothing says how the event is paired, so the file calls it a {kind} event."


def host_losses(schedule: Schedule, host: str, limits: Mapping[str, object]) -> Iterator[str]:
    """The sentences on what a host's file loses. `limits` are as for `not_held`."""
    yield from not_held(f"The {host} file", schedule.event, _HOLDS, {**_limits(schedule), **limits})
    if any(entrant.rating or entrant.mu is not None for entrant in schedule.event.entrants):
        yield "Keep the entry list beside it, for the ratings and priors."
    yield from guessed_structure(schedule.report)
    if not schedule.old_event and schedule.seeds != list(range(1, len(schedule.seeds) + 1)):
        yield "Entrants are numbered afresh, by seed from the strongest down."
    if schedule.tree and not schedule.keeps_matches:
        yield from _of_tree(schedule, schedule.tree)


def _limits(schedule: Schedule) -> dict[str, object]:
    event, games, declared = schedule.event, schedule.event.games, schedule.event.origin.declared
    old_entrants = schedule.old_event.entrants if schedule.old_event else ()
    old_pins = schedule.old_event.constraints.pins if schedule.old_event else ()
    return {
        "entrants.withdrawn_from": not any(entrant.withdrawn_from for entrant in old_entrants)
        and any(
            (entrant.withdrawn_from or 0) > max(event.last_round, 1) for entrant in event.entrants
        ),
        "games.board": any(game.board for game in schedule.report.event.games),  # not a new round's
        "planned_rounds": not schedule.tree or event.planned_rounds != len(schedule.tree.rounds),
        "games.winner": not schedule.tree,
        "rules.third_place": not schedule.tree,
        "rules.fixed_tree": not schedule.tree,
        "constraints.pins": event.constraints.pins != old_pins,
        "the FIDE pairing system": declared and declared.fide_system,
        "scores such as ½-0": not event.matches
        and any(game.home_points + game.away_points == 0.5 for game in games),
        "requested byes and their points": any(
            bye.kind not in (ByeKind.PAIRING, ByeKind.ABSENT) or bye.points is not None
            for bye in event.byes
        ),
    }


def _of_tree(schedule: Schedule, tree: Tree) -> Iterator[str]:
    event, ties = schedule.event, ties_of(schedule.event)
    pairs = {frozenset(tie.pair) for tie in ties}
    walkovers = [
        event.by_id[entrant].name
        for level in tree.rounds
        for match in level
        if match.result and frozenset(match.entrants) not in pairs
        for entrant in match.entrants
        if entrant != match.winner
    ]
    if walkovers:
        yield f"A tree has no withdrawals, so these lose by forfeit instead: {listed(walkovers)}."
    if any(
        game.home != tie.pair[0] or game.round != tie.round for tie in ties for game in tie.games
    ):
        yield "Each tie is one match, so its later games lose their own sides and round numbers."
    if any(game.winner for game in event.games):
        yield "A level tie is written as a win for the side that went through."
    matches = (match for level in tree.rounds for match in level)
    if (event.rules.games_per_tie or 1) == 1 and any(
        match.series and not match.result for match in matches
    ):
        yield "A level tie is written as a match without a result, until it has a winner."
    third = tree.third_place
    if third and any(tie.pair == third.slots[::-1] for tie in ties):
        yield "The sides of the third-place match follow the tree, so they are changed round."
    following = schedule.published + 1
    fixed = schedule.report.pairing and schedule.report.pairing.tree
    if following < len(tree.rounds) and not fixed:
        yield (
            f"The file must have a whole tree, so from round {following} on it holds one that "
            "pairwatch has not paired."
        )
