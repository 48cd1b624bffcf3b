"""Run gacrux's Dutch or team Swiss engine on an event's next round."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from gacrux import crosstable
from gacrux.gacruxexeptions import GacruxError, GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.pairingfideteam import pairing_fideteam

from pairwatch.core.errors import Unexpected
from pairwatch.core.fide.first_side import first_side
from pairwatch.core.fide.scorer import Json, Scorer, outline
from pairwatch.core.fide.scoresheets import exact, scoresheets
from pairwatch.core.model import Side, Tournament


@dataclass(frozen=True, slots=True)
class Competitor:
    """An entrant as the engine saw them."""

    id: int
    number: int
    score: float  # for pairing, so with any acceleration
    due: Side | None


@dataclass(frozen=True, slots=True)
class EngineBoard:
    home: Competitor
    away: Competitor | None  # none for the bye
    colour_rule: str  # gacrux's name for the rule that settled the colours


def run_engine(
    event: Tournament, order: Sequence[int], team_rules: Sequence[str]
) -> list[EngineBoard] | None:
    """Pair the entrants, seeded as in `order`. Returns nothing if no legal pairing exists."""
    engine_type = pairing_fideteam if event.matches else pairing_dutch
    tournament = _tournament(event, order, team_rules)
    engine = engine_type(tournament, event.last_round + 1, {"experimental": [], "verbose": 0})
    # The engine would read its competitors from a parsed file. It is handed ours.
    table = engine.get_crosstable([], False, 0)
    competitors = _competitors(event, order, tournament, table.floatrule())
    table.compute_tiebreak = lambda *_: competitors
    engine.get_crosstable = lambda *_: table
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    except GacruxError as fault:
        raise Unexpected(
            f"gacrux, which computes FIDE's pairings, failed on this round: {fault}.",
            "Pair it in your own program, and please report this with a copy of your files.",
        ) from fault

    def competitor_of(cid: int) -> Competitor:
        seen = engine.competitors[cid]
        due = {"w": Side.HOME, "b": Side.AWAY}.get(seen["cop"][0])
        return Competitor(order[cid - 1], cid, float(seen["acc"]), due)

    return [
        EngineBoard(
            competitor_of(pair["w"]),
            competitor_of(pair["b"]) if pair["b"] else None,
            pair["colorrule"],
        )
        for bracket in brackets
        for pair in bracket["pairs"]
    ]


def _tournament(event: Tournament, order: Sequence[int], team_rules: Sequence[str]) -> Json:
    number = event.last_round + 1
    cids = {entrant: cid for cid, entrant in enumerate(order, 1)}
    bans = (group & cids.keys() for group in event.constraints.banned(number))
    # An event of unknown length is taken to be far from its last two rounds.
    return outline(event, max(number, event.planned_rounds or number + 2)) | {
        "pairingSystem": list(team_rules),
        "topColor": "w" if first_side(event) is Side.HOME else "b",
        "accelerated": {"values": list(_accelerations(event, cids))},
        "prohibited": [
            {"firstRound": number, "lastRound": number, "competitors": [cids[e] for e in banned]}
            for banned in bans
        ],
    }


def _accelerations(event: Tournament, cids: Mapping[int, int]) -> Iterator[Json]:
    """Runs of pairing numbers, since gacrux searches the whole list for every score."""
    boosts: defaultdict[tuple[int, int], float] = defaultdict(float)
    for boost in event.constraints.accelerations:
        if boost.entrant in cids:
            boosts[boost.round, cids[boost.entrant]] += boost.points
    rows = [
        (number, points, cid - place, cid)
        for place, ((number, cid), points) in enumerate(sorted(boosts.items()))
    ]
    for (number, points, _), run in groupby(rows, key=lambda row: row[:3]):
        members = [row[3] for row in run]
        yield {
            "matchPoints": exact(points),
            "gamePoints": exact(0 if event.matches else points),
            "firstRound": number,
            "lastRound": number,
            "firstCompetitor": members[0],
            "lastCompetitor": members[-1],
        }


def _competitors(
    event: Tournament, order: Sequence[int], tournament: Json, float_rule: str
) -> Mapping[int, Json]:
    scorer = Scorer(event, order, scoresheets(event, order), tournament)
    columns = "PTS", "ACC", "ACC/X", "RFP", "NUM", "RIP", "COD", "CSQ", float_rule, "TOP", "PTS/X"
    for code in columns:
        scorer.add(code)
    competitors: Mapping[int, Json] = scorer.cmps
    for competitor in competitors.values():
        # A game whose colours are not known stays out of the colour history.
        details = competitor["tiebreakDetails"]
        colours = details[crosstable.CSQ]["val"].replace("-", "")
        details[crosstable.CSQ]["val"] = colours
        details[crosstable.COD]["val"] = colours.count("w") - colours.count("b")
    return competitors
