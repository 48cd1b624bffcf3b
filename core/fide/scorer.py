"""gacrux's tie-break calculator, fed from a `Tournament` in place of a file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from gacrux.tiebreak import tiebreak

from pairwatch.core.fide.scoresheets import Sheet, boards_of, exact, rating_of
from pairwatch.core.model import Scoring, Tournament

Json = dict[str, Any]  # gacrux's structures are untyped


def outline(event: Tournament, rounds: int) -> Json:
    """What gacrux wants to know of an event besides its results."""
    numbers = range(1, len(event.entrants) + 1)
    of_games = (event.players or Tournament()).scoring if event.matches else event.scoring
    return {
        "teamTournament": event.matches,
        "teamSize": boards_of(event),
        "tournamentType": "",
        "numRounds": rounds,
        "currentRound": event.last_round,
        # Without a lot of its own, each competitor would draw one from the global generator.
        "competitors": [{"cid": cid, "random": cid, "cplayers": []} for cid in numbers],
        "gameList": [],
        "scoreSystem": {
            "game": _score_table(of_games),
            "match": _score_table(event.scoring),
            "primary": "game" if event.rules.game_points_first else "match",
        },
    }


def _score_table(scoring: Scoring) -> Json:
    points = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss, "Z": 0, "P": scoring.win}
    return {letter: exact(value) for letter, value in points.items()}


class Scorer(tiebreak):  # type: ignore[misc]
    """Its `cmps` hold the entrants of `order` under their pairing numbers."""

    def __init__(
        self, event: Tournament, order: Sequence[int], sheets: Sequence[Sheet], tournament: Json
    ) -> None:
        self.event, self.order, self.sheets = event, order, sheets
        super().__init__(tournament, event.last_round, None)

    def prepare_competitors(self, tournament: Json, scorename: str) -> Mapping[int, Json]:
        adjustments = defaultdict(list)
        for item in self.event.adjustments:
            points, game_points = exact(item.points), exact(item.game_points)
            values = {"points": points, "mpoints": points, "gpoints": game_points}
            adjustments[item.entrant].append({"round": 0, "pairing": True, **values})
        out = self.event.ids_sitting_out(self.event.last_round + 1)
        return {
            cid: {
                "cid": cid,
                "rsts": sheet,
                "orgrank": cid,
                "rnd": cid,
                "rank": 1,
                "rating": rating_of(self.event.by_id[entrant]),
                "present": entrant not in out,
                "adjust": adjustments.get(entrant, ()),
                "tiebreakScore": [],
                "tiebreakDetails": [],
                "tbval": {},
            }
            for cid, (entrant, sheet) in enumerate(zip(self.order, self.sheets, strict=True), 1)
        }

    def add(self, code: str) -> None:
        """Append a value and its details to each competitor's lists."""
        parsed = self.parse_tiebreak(len(self.tiebreaks) + 1, code)
        compute = self.tiebreaklist[parsed["name"]]["func"]
        self.addval(self.cmps, parsed, compute(parsed, self.cmps, self.currentround))
        self.tiebreaks.append(parsed)
