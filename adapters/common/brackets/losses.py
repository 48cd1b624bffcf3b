"""Name what a bracket program's file cannot hold, and what had to be made up for it."""

from collections.abc import Iterator, Mapping

from pairwatch.adapters.common.brackets.plan import Plan, known_structure, structure_of
from pairwatch.adapters.common.brackets.tree import Tree
from pairwatch.adapters.common.losses import BYES, NAMES, RESULTS, held, not_held
from pairwatch.adapters.contract import Report
from pairwatch.core.model import ByeKind
from pairwatch.core.pairing.knockout.ties import ties_of
from pairwatch.core.wording import listed

_HOLDS = NAMES | RESULTS | BYES | held("name byes.points origin.declared")


def guessed_structure(report: Report) -> Iterator[str]:
    if known_structure(report.event, report.pairing) is None:
        kind = structure_of(report.event, None)
        yield f"Nothing says how the event is paired, so the file calls it a {kind} event."


def host_losses(plan: Plan, host: str, limits: Mapping[str, object]) -> Iterator[str]:
    """`limits` adds those of this host alone, as `not_held` takes them."""
    yield from not_held(f"The {host} file", plan.event, _HOLDS, {**_limits(plan), **limits})
    if any(entrant.rating or entrant.mu is not None for entrant in plan.event.entrants):
        yield "Keep the entry list beside it, for the ratings and priors."
    yield from guessed_structure(plan.report)
    if not plan.old_event and plan.seeds != list(range(1, len(plan.seeds) + 1)):
        yield "Entrants are numbered afresh, by seed from the strongest down."
    if plan.tree and not plan.keeps_matches:
        yield from _of_tree(plan, plan.tree)


def _limits(plan: Plan) -> dict[str, object]:
    event, games, declared = plan.event, plan.event.games, plan.event.origin.declared
    old_entrants = plan.old_event.entrants if plan.old_event else ()
    old_pins = plan.old_event.constraints.pins if plan.old_event else ()
    return {
        "entrants.withdrawn_from": not any(entrant.withdrawn_from for entrant in old_entrants)
        and any(
            (entrant.withdrawn_from or 0) > max(event.last_round, 1) for entrant in event.entrants
        ),
        "games.board": any(game.board for game in plan.report.event.games),  # not a new round's
        "planned_rounds": not plan.tree or event.planned_rounds != len(plan.tree.rounds),
        "games.winner": not plan.tree,
        "rules.third_place": not plan.tree,
        "rules.fixed_tree": not plan.tree,
        "constraints.pins": event.constraints.pins != old_pins,
        "the FIDE pairing system": declared and declared.fide_system,
        "scores such as ½-0": not event.matches
        and any(game.home_points + game.away_points == 0.5 for game in games),
        "requested byes and their points": any(
            bye.kind not in (ByeKind.PAIRING, ByeKind.ABSENT) or bye.points is not None
            for bye in event.byes
        ),
    }


def _of_tree(plan: Plan, tree: Tree) -> Iterator[str]:
    event, ties = plan.event, ties_of(plan.event)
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
    if third and any(tie.pair == third.seats[::-1] for tie in ties):
        yield "The sides of the third-place match follow the tree, so they are changed round."
    following = plan.published + 1
    fixed = plan.report.pairing and plan.report.pairing.tree
    if following < len(tree.rounds) and not fixed:
        yield (
            f"The file must have a whole tree, so from round {following} on it holds one that "
            "pairwatch has not paired."
        )
