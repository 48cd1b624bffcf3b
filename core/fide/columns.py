"""The values of any tie-break for a whole field, from gacrux or from the sums that it lacks."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from pairwatch.core.fide.codes import Code, Edition, edition_on
from pairwatch.core.fide.scoresheets import Sheet, add_boards, scoresheets
from pairwatch.core.fide.sums import (
    OpponentSum,
    Score,
    TiebreakValue,
    as_at_the_olympiad,
    met,
    with_own_score_for_forfeits,
    with_virtual_opponent,
)
from pairwatch.core.model import Structure, Tournament
from pairwatch.core.progress import everyone_has_met, latest_result

if TYPE_CHECKING:
    from pairwatch.core.fide.calculator import Calculator

OPPONENT_SUMS = {"BH", "SB", "EMMSB", "EMGSB", "EGMSB", "EGGSB"}
_SCORES: dict[str, Score] = {"M": "mpoints", "G": "gpoints"}


def is_round_robin(event: Tournament) -> bool:
    """As declared, else as shown by a finished event in which everyone met everyone."""
    declared, pairs = event.origin.declared, len(event.entrants) * (len(event.entrants) - 1) // 2
    if event.origin.stated or len(event.games) < max(pairs, 3):
        return declared is not None and declared.structure is Structure.ROUND_ROBIN
    return everyone_has_met(event)


class Columns:
    """Works out tie-breaks for the whole field. Each list is in the order of `order`."""

    def __init__(self, event: Tournament) -> None:
        self.event = event
        self.order = sorted(event.by_id)
        self.edition = edition_on(event.origin.start_date)
        self.round_robin = is_round_robin(event)
        # Publishing a round's pairings must not move anybody's tie-breaks.
        begun = latest_result(event)
        self._so_far = event if begun == event.last_round else event.after_round(begun)
        self._calculators: dict[bool, Calculator] = {}

    @cached_property
    def sheets(self) -> list[Sheet]:
        return scoresheets(self._so_far, self.order)

    def sheets_for(self, code: Code) -> list[Sheet]:
        return self._fore_sheets if _is_fore(code) else self.sheets

    @cached_property
    def _fore_sheets(self) -> list[Sheet]:
        return scoresheets(self.event, self.order, keep_open=True)

    def values(self, code: Code, ranks: Mapping[int, int]) -> list[TiebreakValue]:
        edition = code.edition(self.edition)
        if code.name in ("PTS", "MPTS", "GPTS", "MPVGP"):
            return self._points(self._score(code))
        if code.name == "TPN":
            return [TiebreakValue(entrant, {}) for entrant in self.order]
        if code.name in ("OSB", "OBH"):
            return self._olympiad("gpoints" if code.name == "OSB" else None, edition)
        if code.name in ("CBH", "CMIX"):
            return self._csato(code.name, edition)
        if self.round_robin and "S" in code.options:
            return with_own_score_for_forfeits(self.sheets, self._sum(code))
        virtual = edition is Edition.VIRTUAL_OPPONENT and not self.round_robin
        if virtual and code.name in OPPONENT_SUMS and not {"P", "F"} & set(code.options):
            return with_virtual_opponent(self._so_far, self.sheets, self._sum(code))
        return self._calculator(code).values(code, edition, ranks)

    def _calculator(self, code: Code) -> "Calculator":
        from pairwatch.core.fide.calculator import Calculator

        fore = _is_fore(code)
        if fore not in self._calculators:
            event, sheets = self.event if fore else self._so_far, self.sheets_for(code)
            add_boards(event, self.order, sheets)
            self._calculators[fore] = Calculator(event, self.order, sheets, self.round_robin)
        return self._calculators[fore]

    def _score(self, code: Code) -> Score:
        if code.name in ("MPTS", "GPTS") or code.score:
            return _SCORES[(code.score or code.name)[0]]
        return (
            "gpoints" if self.event.rules.game_points_first ^ (code.name == "MPVGP") else "mpoints"
        )

    def _sum(self, code: Code) -> OpponentSum:
        cuts = code.number("C") or code.number("M"), code.number("M")
        if code.name.startswith("E"):
            return OpponentSum(_SCORES[code.name[1]], _SCORES[code.name[2]], *cuts)
        score = self._score(code)
        return OpponentSum(score, score if code.name == "SB" else None, *cuts)

    def _points(self, score: Score) -> list[TiebreakValue]:
        totals = self.event.points if score == "mpoints" else self.event.game_points
        return [
            TiebreakValue(
                totals[entrant], {number: result[score] for number, result in sheet.items()}
            )
            for entrant, sheet in zip(self.order, self.sheets, strict=True)
        ]

    def _olympiad(self, factor: Score | None, edition: Edition) -> list[TiebreakValue]:
        rule = with_virtual_opponent if edition is Edition.VIRTUAL_OPPONENT else as_at_the_olympiad
        return rule(self._so_far, self.sheets, OpponentSum("mpoints", factor, cut_low=1))

    def _csato(self, name: str, edition: Edition) -> list[TiebreakValue]:
        """The Buchholz and Mix rankings of Csató (2013), from the footnotes to section 6."""
        sums = self._olympiad(None, edition), self._olympiad("gpoints", edition)
        values = []
        for sheet, buchholz, berger in zip(self.sheets, *sums, strict=True):
            matches = [result for result in sheet.values() if met(result)]
            if name == "CBH":
                factor = sum(result["mpoints"] for result in sheet.values())
            else:  # 3 for a win, 2 for a draw and 1 for a loss
                factor = sum(1 + 2 * result["rpoints"] for result in matches)
            terms = {
                number: term * factor / max(len(matches), 1)
                + (berger.terms[number] if name == "CMIX" else 0)
                for number, term in buchholz.terms.items()
            }
            # Both sums cut an opponent on the lowest score. Which one matters only to the second.
            total = sum(term for number, term in terms.items() if number not in berger.cut)
            values.append(TiebreakValue(round(float(total), 6), terms, berger.cut))
        return values


def _is_fore(code: Code) -> bool:
    return code.name == "FB" or "F" in code.options
