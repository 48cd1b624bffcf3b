"""Name what a bracket program's file cannot hold, and what had to be made up for it."""

from collections.abc import Iterator, Mapping

from pairwatch.adapters.common.brackets.plan import Plan, known_structure, structure_of
from pairwatch.adapters.common.brackets.tree import Tree
from pairwatch.adapters.common.losses import lost_details, lost_rules, lost_unrated, not_held
from pairwatch.adapters.contract import Report
from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.pairing.knockout.ties import ties_of
from pairwatch.core.wording import listed


def guessed_structure(report: Report) -> Iterator[str]:
    if known_structure(report.event, report.pairing) is None:
        kind = structure_of(report.event, None)
        yield f"Nothing says how the event is paired, so the file calls it a {kind} event."


def host_losses(plan: Plan, host: str, more: Mapping[str, object]) -> Iterator[str]:
    """`more` adds what this host alone cannot hold."""
    event = plan.event
    yield from not_held(f"The {host} file", {**_of_entrants(plan), **_of_event(event), **more})
    yield from guessed_structure(plan.report)
    if not plan.old_event and plan.seeds != list(range(1, len(plan.seeds) + 1)):
        yield "Entrants are numbered afresh, by seed from the strongest down."
    if plan.tree and not plan.keeps_matches:
        yield from _of_tree(plan, plan.tree)


def _of_entrants(plan: Plan) -> dict[str, object]:
    entrants = plan.event.entrants
    withdrawn = plan.old_event and any(each.withdrawn_from for each in plan.old_event.entrants)
    return {
        "ratings and priors (keep the entry list beside it)": plan.event.priors.covariance
        or any(each.rating or (each.mu, each.variance) != (None, None) for each in entrants),
        **lost_details(plan.event),
        "withdrawals to come": not withdrawn
        and any((each.withdrawn_from or 0) > max(plan.event.last_round, 1) for each in entrants),
    }


def _of_event(event: Tournament) -> dict[str, object]:
    games = event.games
    return {
        "the date": event.origin.start_date,
        "that sides are colours": event.chess,
        "the number of boards": event.rules.boards,
        **lost_rules(event),
        **lost_unrated(event),
        "that some games' sides are unknown": not all(game.sides_known for game in games),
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
