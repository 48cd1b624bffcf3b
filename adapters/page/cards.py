"""What the script needs to search the entrants and to draw each one's card."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pairwatch.adapters.common.brackets.records import json_number
from pairwatch.adapters.common.standings_columns import value_text
from pairwatch.adapters.page.alphabet import PLAIN_LETTERS
from pairwatch.adapters.page.crosstable import RoundResults
from pairwatch.adapters.page.extras import NEIGHBOURS, SUMS
from pairwatch.adapters.page.rankings import Rankings
from pairwatch.core.fide.codes import own_name
from pairwatch.core.model import Entrant, RatingScale, Tournament
from pairwatch.core.ratings import rating_text
from pairwatch.core.standings.breakdown import Breakdown, Term
from pairwatch.core.standings.explanation import Explainer
from pairwatch.core.wording import points_text, side_names

Json = dict[str, object]

_METHOD_COLUMNS = 3  # in the sum behind a weight


@dataclass
class _Explanations:
    """Each entrant's explanation. The rules repeat from card to card, so they are kept once."""

    rules: dict[tuple[object, ...], int] = field(default_factory=dict)
    by_entrant: dict[int, Json] = field(default_factory=dict)


def card_data(event: Tournament, rankings: Rankings | None, results: RoundResults | None) -> Json:
    """The data for the entrants' cards.

    It is public, so it has no birth date, sex or federation id.
    """
    begun = rankings if rankings and rankings.reached else None
    sums = (
        begun.extras.attempt(NEIGHBOURS, lambda: _explanations(begun)) if begun else None
    ) or _Explanations()
    history = begun.history if begun else {}
    people = {}
    for entrant in event.entrants:
        id_ = entrant.id
        card: Json = {
            "name": entrant.name,
            "about": about(entrant, event.priors.scale),
            "games": [(r.round, r.opponent, r.side, r.score) for r in results[id_]]
            if results
            else (),
            "ranks": [ranks[id_] for ranks in history.values()],
            "team": list(_members(event, entrant)),
            **sums.by_entrant.get(id_, {}),
        }
        people[id_] = {key: value for key, value in card.items() if value}
    return {
        "people": people,
        "rules": list(sums.rules),
        "rounds": list(history),
        "order": rankings.order if rankings else "",
        "letters": PLAIN_LETTERS,
        "sides": {name[0].lower(): name for name in side_names(event).values()},
    }


def about(entrant: Entrant, scale: RatingScale | None) -> str:
    rating = rating_text(entrant.rating, scale)
    return " · ".join(filter(None, [entrant.title, rating, entrant.federation, entrant.club]))


def _members(event: Tournament, team: Entrant) -> Iterator[tuple[str, str, str]]:
    players = event.players or Tournament()
    for member in filter(None, map(players.by_id.get, team.members)):
        details = about(member, event.priors.scale)
        yield member.name, details, points_text(players.game_points[member.id])


def _explanations(rankings: Rankings) -> _Explanations:
    """Explain each entrant's rank. In a group stage, that is their rank in the group."""
    sums, official = _Explanations(), rankings.ranker.officially_ordered
    deciding = {rankings.table.method.upper(), *map(own_name, rankings.ranker.official.columns)}
    idle = {"LLSM", "EM"} - deciding
    numbers = _METHOD_COLUMNS + len(rankings.ranker.official.columns)
    in_full = rankings.extras.fits(SUMS, times=numbers)
    by_group = official and rankings.table.in_group_stage
    for own in rankings.groups.values() if by_group else [rankings]:
        explainer = Explainer(own.ranker, all_tiebreaks=True)
        for id_ in own.ranks:
            rankings.extras.checkpoint()
            if not in_full:
                sums.by_entrant[id_] = {"beside": explainer.neighbours(id_, in_full=False)}
                continue
            explanation = explainer.of(id_)
            accounts = explanation.accounts
            sums.by_entrant[id_] = {
                "beside": explanation.neighbours,
                "sums": [
                    _breakdown(account, sums) for account in accounts if account.code not in idle
                ],
            }
    return sums


def _breakdown(breakdown: Breakdown, sums: _Explanations) -> list[object]:
    """The rule's number, the value, the terms, those of them that are cut, and the conclusion."""
    code = "Strength" if breakdown.code == "bayes" else breakdown.code
    rule = sums.rules.setdefault((code, breakdown.rule, breakdown.columns), len(sums.rules))
    terms = [_term(term, breakdown.code) for term in breakdown.terms]
    cut = [at for at, term in enumerate(breakdown.terms) if not term.counted]
    return [rule, value_text(breakdown.code, breakdown.value), terms, cut, breakdown.conclusion]


def _term(term: Term, code: str) -> list[object]:
    """The round, the opponent's id or else a label, and the numbers."""
    named = term.opponent is not None and term.label != "unplayed round"
    decimals = {"EM": 6, "bayes": 0}.get(code, 3)
    numbers = (
        None if value is None else json_number(round(value, decimals)) for value in term.numbers
    )
    return [term.round, term.opponent if named else term.label, *numbers]
