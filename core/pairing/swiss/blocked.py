"""Which entrants and rules leave a round without a legal pairing, and what can be done."""

from collections import defaultdict
from collections.abc import Sequence

from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.matching import Obstacle
from pairwatch.core.model import Tournament
from pairwatch.core.pairing.swiss.rules import Record, Rule, rule_between
from pairwatch.core.wording import listed, side_name

MOST_EXPLAINED = 6
CLAUSES = {
    Rule.REMATCH: "has already played {names} (no rematch)",
    Rule.BAN: "is banned from meeting {names}",
    Rule.FORCED_SIDE: "is forced to have {side}, like {names}",
    Rule.COLOUR: "must have {side}, like {names} (colour rules)",
}
REMEDIES = {
    Rule.BAN: "lift a ban or make it soft",
    Rule.FORCED_SIDE: "free a forced side",
    Rule.COLOUR: "force one entrant's side to overrule the colour rules",
}


def explain_block(event: Tournament, records: Sequence[Record], block: Obstacle) -> NoLegalPairing:
    """Describe the Tutte obstacle. Its row after the last record stands for the bye."""
    bye_row = len(records)
    groups = sorted(block.groups, key=len)
    facts: list[str] = []
    rules: set[Rule] = set()
    explained = [(row, group) for group in groups for row in group if row != bye_row]
    for row, group in explained[:MOST_EXPLAINED]:
        reachable = {*group, *block.outlets}
        others = [other for index, other in enumerate(records) if index not in reachable]
        apart = _kept_apart(records[row], others)
        rules |= apart.keys()
        side = side_name(event, due) if (due := records[row].due) else ""
        clauses = [
            CLAUSES[rule].format(names=listed(names, 4), side=side) for rule, names in apart.items()
        ]
        if bye_row % 2 and bye_row not in reachable:
            clauses.append(f"cannot have the bye ({records[row].no_bye_reason})")
        facts.append(f"{records[row].name} {', and '.join(clauses)}.")
    remedies = [REMEDIES[rule] for rule in REMEDIES if rule in rules]
    remedies += ["enter a requested bye for one of them", "pair this round by hand"]
    return NoLegalPairing(
        " ".join(
            [
                f"Round {event.last_round + 1} has no legal pairing.",
                _summary(records, block),
                *facts,
            ]
        ),
        f"The chief arbiter decides: {', '.join(remedies)}, or end the event here.",
    )


def _kept_apart(record: Record, others: Sequence[Record]) -> dict[Rule, list[str]]:
    names = defaultdict(list)
    for other in others:
        if rule := rule_between(record, other):
            names[rule].append(other.name)
    return names


def _summary(records: Sequence[Record], block: Obstacle) -> str:
    def names(rows: Sequence[int]) -> str:
        return listed(records[row].name if row < len(records) else "the bye" for row in rows)

    if block.groups == ((len(records),),):
        barred = listed((f"{record.name} {record.no_bye_reason}" for record in records), 4)
        return f"The field is odd, and nobody may have the bye: {barred}."
    if all(len(group) == 1 for group in block.groups):
        stuck = names([row for (row,) in block.groups])
    else:
        odd_ones = (
            f"one of ({names(group)})" if group[1:] else names(group) for group in block.groups
        )
        stuck = listed(odd_ones, 4)
    if not block.outlets:
        return f"No legal opponent is left for {stuck}."
    return f"Between them, {stuck} have only {names(block.outlets)} left, which is too few."
