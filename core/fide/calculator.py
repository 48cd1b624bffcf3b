"""gacrux's tie-breaks, one code at a time and in time linear in the field."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from pairwatch.core.fide.codes import Code, Edition
from pairwatch.core.fide.scorer import Json, Scorer, outline
from pairwatch.core.fide.scoresheets import Sheet
from pairwatch.core.fide.sums import TiebreakValue
from pairwatch.core.model import Tournament

_COUNTED = {"WIN", "WON", "BPG", "BWG", "REP", "GE", "BC", "TBR", "BBE", "EDEBT", "EDEBB"}


class Calculator(Scorer):
    def __init__(
        self, event: Tournament, order: Sequence[int], sheets: Sequence[Sheet], round_robin: bool
    ) -> None:
        rounds = max(event.last_round, event.planned_rounds or 0)
        self._scores: list[tuple[str, str, Json]] = []
        self._latest: list[TiebreakValue] = []
        self._buchholz: dict[tuple[Code, Edition], list[TiebreakValue]] = {}  # by code less cuts
        self._counted = False
        super().__init__(event, order, sheets, outline(event, rounds))
        self.rr = round_robin
        self.maxboard = self.teamsize

    def values(self, code: Code, edition: Edition, ranks: Mapping[int, int]) -> list[TiebreakValue]:
        """`ranks` are those before this tie-break, which direct encounter starts from."""
        if code.name != "BH":
            return self._computed(code, edition, ranks)
        # The usual list has the cut Buchholz and then the whole one, whose terms are the same.
        whole = code._replace(options=tuple(item for item in code.options if item[0] not in "CM"))
        if code == whole and (cut := self._buchholz.get((whole, edition))):
            return [TiebreakValue(float(sum(terms.values())), terms) for _, terms, _ in cut]
        self._buchholz[whole, edition] = self._computed(code, edition, ranks)
        return self._buchholz[whole, edition]

    def _computed(
        self, code: Code, edition: Edition, ranks: Mapping[int, int]
    ) -> list[TiebreakValue]:
        if code.name in _COUNTED and not self._counted:
            self._count()
        for competitor, entrant in zip(self.cmps.values(), self.order, strict=True):
            competitor["rank"] = ranks[entrant]
        self.rankorder.sort(key=lambda competitor: competitor["rank"])
        self.rulesversion = edition
        options = (option for option in code.options if option[0] not in "VR")
        self.add("/".join([code.name + (code.score and f":{code.score}"), *options]))
        return self._latest

    def addval(self, cmps: Mapping[int, Json], tb: Json, name: str) -> None:
        """Only keep the values: gacrux's own method also copies them and counts their digits."""
        key = self.get_scoreinfo(tb, True)[3] + name
        self._latest = [_value(competitor["tbval"][key]) for competitor in cmps.values()]

    def compute_score(
        self, cmps: Mapping[int, Json], scorename: str, pointtype: str, scoretype: Json, _: int
    ) -> None:
        """Only the totals: gacrux's own method also counts a dozen things that few codes need."""
        self._scores.append((scorename, pointtype, scoretype))
        self._total(cmps, pointtype)

    def _count(self) -> None:
        self._counted = True
        for scorename, pointtype, scoretype in self._scores:
            super().compute_score(self.cmps, scorename, pointtype, scoretype, self.currentround)
            self._total(self.cmps, pointtype)
        if self.isteam:
            for values in (competitor["tbval"] for competitor in self.cmps.values()):
                values["gpoints_bp"] = defaultdict(Decimal, values["gpoints_bp"])

    def _total(self, cmps: Mapping[int, Json], pointtype: str) -> None:
        for cid, competitor in cmps.items():
            sheet = competitor["rsts"]
            points = {number: result[pointtype] for number, result in sheet.items()}
            bonus = sum(item[pointtype] for item in competitor["adjust"])
            paired = attended = self.currentround
            # A round that is missing from the sheet is a game in progress.
            while attended in sheet and sheet[attended]["vur"]:
                attended -= 1
            while paired in sheet and not (sheet[paired]["played"] or sheet[paired]["opponent"]):
                paired -= 1
            total = sum(points.values(), Decimal(0)) + bonus
            competitor["tbval"] |= {
                f"{pointtype}_points": points | {"val": total, "adj": bonus, "top": 0},
                f"{pointtype}_lna": attended,
                f"{pointtype}_lmp": paired,
                f"{pointtype}_rtg": {"val": competitor["rating"]},
                f"{pointtype}_sno": {"val": cid},
            }

    def compute_koya(self, tb: Json, cmps: Mapping[int, Json], rounds: int) -> str:
        """An entrant without games costs the others one in each cycle, where gacrux counts one."""
        _, points, scores, prefix = self.get_scoreinfo(tb, True)
        cycles = rounds // (len(cmps) + len(cmps) % 2 - 1)
        if self.rr and cycles > 1:
            absent = sum(not competitor["tbval"][f"{prefix}lmp"] for competitor in cmps.values())
            win = scores["W"] * (self.teamsize if points == "gpoints" else 1)
            limits = tb["modifiers"]
            lower = absent * (cycles - 1) * win * limits.get("plim", Decimal(50)) / 100
            limits["nlim"] = limits.get("nlim", 0) - lower
        return str(super().compute_koya(tb, cmps, rounds))

    def compute_basic_direct_encounter(
        self, tb: Json, func: str, cmps: Json, rounds: int, tied: Sequence[Json], *rest: object
    ) -> int:
        """Skip a group that gacrux would take quadratic time to leave as it is.

        In a Swiss, one who has met at most `rounds` of the tied cannot be sure to lead another
        who could still win more games than that among them.
        """
        if not self.rr and len(tied) > 2 * rounds + 2:
            return 0
        return int(super().compute_basic_direct_encounter(tb, func, cmps, rounds, tied, *rest))


def _value(details: Json) -> TiebreakValue:
    value, cut = details["val"], details.get("cut", ())
    terms = {int(key): term for key, term in details.items() if str(key).isdecimal()}
    return TiebreakValue(None if value is None else float(value), terms, cut)
