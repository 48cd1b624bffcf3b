"""Why each board and the bye are as they are, in sentences that an arbiter can read out."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Tournament
from pairwatch.core.pairing.swiss.rules import Record, Rule, rule_between
from pairwatch.core.pairing.swiss.utility import Steering
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.wording import listed, points_text


class Reasons(ABC):
    system: str

    def __init__(self, event: Tournament, records: Sequence[Record]) -> None:
        self.event, self.records = event, records
        self._soft_bans = event.constraints.banned(event.last_round + 1, hard=False)

    @abstractmethod
    def of_opponent(self, higher: Record, lower: Record) -> str: ...

    @abstractmethod
    def of_bye(self, bye: Record) -> str: ...

    def of_board(self, higher: Record, lower: Record, why_side: str) -> str:
        exceptions = self._exceptions(higher, lower)
        return " ".join([self.of_opponent(higher, lower), why_side, *exceptions])

    def notes(self, pairs: Sequence[tuple[Record, Record]]) -> Iterator[str]:
        """What the arbiter should see without reading every board's reason."""
        for higher, lower in pairs:
            for sentence in self._exceptions(higher, lower):
                yield f"{higher.name} against {lower.name}: {sentence}"

    def _exceptions(self, higher: Record, lower: Record) -> Iterator[str]:
        if rule_between(higher, lower) is Rule.COLOUR:
            basis = "in a team event" if self.event.matches else "for a last round's topscorers"
            yield f"No pairing keeps the colour rules, so they give way here, as they may {basis}."
        if any(higher.id in ban and lower.id in ban for ban in self._soft_bans):
            yield "They meet despite a soft ban, since avoiding it would cost a higher rule."
        if lower.id in higher.forfeited:
            yield "Their earlier game was forfeited, so they may be paired again."


class SwissReasons(Reasons):
    system = "swiss"

    def __init__(
        self, event: Tournament, records: Sequence[Record], steering: Steering | None
    ) -> None:
        super().__init__(event, records)
        self._steering = steering
        self._on_score: Counter[float] = Counter()
        self._place: dict[int, int] = {}  # within the score group, by seed
        for record in records:
            self._on_score[record.score] += 1
            self._place[record.id] = self._on_score[record.score]

    def of_opponent(self, higher: Record, lower: Record) -> str:
        return f"{self._scores(higher, lower)} {self._choice(higher, lower)}"

    def of_bye(self, bye: Record) -> str:
        below = [record for record in self.records if record.score < bye.score]
        barred = [
            f"{record.name} {record.no_bye_reason}" for record in below if record.no_bye_reason
        ]
        sentences = [f"{bye.name} has {self._score(bye)}, the lowest score that can take the bye."]
        if barred:
            sentences.append(f"Lower down, {listed(barred, 3)}.")
        if len(barred) < len(below):
            sentences.append("Giving it to a lower score would leave no legal pairing.")
        if any(record.score == bye.score and record is not bye for record in self.records):
            sentences.append(
                "On that score it goes where it leaves the best scores and colours on the boards,"
                " then to whoever has played most games, then to the lowest seed."
            )
        return " ".join(sentences)

    def _score(self, record: Record) -> str:
        boost = round(record.score - self.event.scores[record.id], 6)
        detail = f" (with {points_text(boost)} of acceleration)" if boost else ""
        return points_text(record.score) + detail

    def _scores(self, higher: Record, lower: Record) -> str:
        upper, under = self._score(higher), self._score(lower)
        if upper == under:
            return f"Both have a score of {upper}."
        if higher.score == lower.score:
            return f"{higher.name} has {upper} and {lower.name} has {under}."
        return (
            f"{higher.name}, on {upper}, floats down to {lower.name}, on {under}:"
            " the rules allow this round no smaller score gaps."
        )

    def _choice(self, higher: Record, lower: Record) -> str:
        if higher.score == lower.score and self._on_score[higher.score] == 2:
            return "They are the only two in their score group."
        if self._steering:
            return self._by_form(self._steering, higher, lower)
        upper, under = self._place[higher.id], self._place[lower.id]
        size = self._on_score[higher.score]
        if higher.score != lower.score:
            return (
                f"They are seeds {upper} of {size} and {under} of {self._on_score[lower.score]}"
                " in their groups: last meets first, as nearly as the rules allow."
            )
        nearly = "" if under - upper == size // 2 else ", as nearly as the rules allow"
        return (
            f"They are seeds {upper} and {under} of {size} in their group:"
            f" top half meets bottom half in order{nearly}."
        )

    def _by_form(self, steering: Steering, higher: Record, lower: Record) -> str:
        """Explain a steered board, citing a gain only if its own utility is positive."""
        row = self.event.position
        favourite, other = sorted(
            (higher, lower), key=lambda record: -steering.strength[row[record.id]]
        )
        expected = round(100 * steering.expected_score(row[favourite.id], row[other.id]))
        overall = "the round as a whole should sort the table best this way"
        if expected == 50:
            return f"Neither is the favourite; {overall}."
        odds = f"{favourite.name} is the favourite ({expected}%)"
        points = self.event.scores
        if higher.score != lower.score or points[higher.id] != points[lower.id]:
            return f"{odds}; {overall}."
        if steering.shortfall[row[favourite.id]] > steering.shortfall[row[other.id]]:
            return f"{odds} and has the better form, so this game should put them in order."
        return f"{odds} without the better form; {overall}."


class LadderReasons(Reasons):
    system = "ladder"

    def __init__(self, event: Tournament, records: Sequence[Record], strength: Floats) -> None:
        super().__init__(event, records)
        self._elo = dict(zip(event.by_id, (strength * ELO_PER_UNIT).tolist(), strict=True))

    def of_opponent(self, higher: Record, lower: Record) -> str:
        return (
            "This game is part of the round expected to tell most about everyone's strength:"
            f" {self._estimate(higher, lower)}."
        )

    def of_bye(self, bye: Record) -> str:
        return f"Of those who can take the bye, resting {bye.name} loses the least information."

    def notes(self, pairs: Sequence[tuple[Record, Record]]) -> Iterator[str]:
        yield "A ladder pairs like with like whatever the scores, so points do not rank its field."
        yield from super().notes(pairs)

    def _estimate(self, higher: Record, lower: Record) -> str:
        lead = round(self._elo[higher.id] - self._elo[lower.id], -1)
        if not lead:
            return "they are estimated to be level"
        return f"{(higher if lead > 0 else lower).name} is estimated {abs(lead):.0f} Elo stronger"
