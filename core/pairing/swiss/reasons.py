"""Why each board and the bye are as they are, in sentences that an arbiter can read out."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.swiss.criteria import UTILITY_STEP
from pairwatch.core.pairing.swiss.rules import Record, Rule, rule_between
from pairwatch.core.pairing.swiss.utility import Steering
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.wording import listed, points_text, side_name

TABLES = {"official": "table", "llsm": "LLSM table", "em": "EM table", "bayes": "strength table"}
_DEAD_END = "would leave a later round with no legal pairing"


class Reasons(ABC):
    system: str

    def __init__(self, event: Tournament, records: Sequence[Record]) -> None:
        self.event, self.records = event, records
        self._soft_bans = event.constraints.banned(event.last_round + 1, hard=False)

    @abstractmethod
    def of_opponent(self, higher: Record, lower: Record) -> str: ...

    @abstractmethod
    def of_usual_bye(self, bye: Record) -> str: ...

    def of_bye(self, bye: Record, moved: bool) -> str:
        if moved:
            return f"{bye.name} has the bye, since the usual choice of round {_DEAD_END}."
        return self.of_usual_bye(bye)

    def of_board(self, higher: Record, lower: Record, why_side: str, moved: bool) -> str:
        why = self.of_move(higher, lower) if moved else self.of_opponent(higher, lower)
        return " ".join([why, why_side, *self._exceptions(higher, lower)])

    def of_move(self, higher: Record, lower: Record) -> str:
        return f"They meet because the usual choice of boards {_DEAD_END}."

    def of_swap(self, record: Record, side: Side) -> str:
        return f"{record.name} has {side_name(self.event, side)}: the other way round {_DEAD_END}."

    def notes(self, pairs: Sequence[tuple[Record, Record]], changed: bool) -> Iterator[str]:
        """What the arbiter should see without reading every board's reason."""
        if changed:
            yield f"The usual pairing {_DEAD_END}, so this is the next best. The reasons say where."
        for higher, lower in pairs:
            for sentence in self._exceptions(higher, lower):
                yield f"{higher.name} against {lower.name}: {sentence}"

    def _exceptions(self, higher: Record, lower: Record) -> Iterator[str]:
        if rule_between(higher, lower) is Rule.COLOUR:
            basis = "in a team event" if self.event.matches else "for a last round's topscorers"
            yield f"No pairing keeps the colour rules, so they give way here, as they may {basis}."
        if any(higher.id in ban and lower.id in ban for ban in self._soft_bans):
            yield "They meet despite a soft ban, which gives way to the scores and hard rules."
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
        gap = " No legal round has closer scores." * (higher.score != lower.score)
        return f"{self._scores(higher, lower)}.{gap} {self._choice(higher, lower)}"

    def of_move(self, higher: Record, lower: Record) -> str:
        return f"{self._scores(higher, lower)}. {super().of_move(higher, lower)}"

    def notes(self, pairs: Sequence[tuple[Record, Record]], changed: bool) -> Iterator[str]:
        yield from super().notes(pairs, changed)
        if self._steering and self._steering.belief < 1:
            how = "half their usual" if self._steering.belief else "no"
            yield (
                f"The results so far fit the ratings poorly, so the ratings have {how} weight in"
                " the choice of opponents."
            )

    def of_usual_bye(self, bye: Record) -> str:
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
            return f"Both have a score of {upper}"
        if higher.score == lower.score:
            return f"{higher.name} has {upper} and {lower.name} has {under}"
        return f"{higher.name}, on {upper}, floats down to {lower.name}, on {under}"

    def _choice(self, higher: Record, lower: Record) -> str:
        if higher.score == lower.score and self._on_score[higher.score] == 2:
            return "They are the only two in their score group."
        if self._steering:
            return self._by_steering(self._steering, higher, lower)
        upper, under = self._place[higher.id], self._place[lower.id]
        size, lower_size = self._on_score[higher.score], self._on_score[lower.score]
        if size == lower_size == 1:
            return "Nobody else has either score."
        if higher.score != lower.score:
            usual = "" if (upper, under) == (size, 1) else ", where the rules allow"
            return (
                f"They are seeds {upper} of {size} and {under} of {lower_size} on their scores:"
                f" a group's last meets the next group's first{usual}."
            )
        if under <= size // 2 or upper > (size + 1) // 2:
            return (
                f"They are seeds {upper} and {under} of {size} in their group. Floats, rematches,"
                " bans or colours rule out the usual order of seeds."
            )
        nearly = "" if under - upper == size // 2 else ", as nearly as the rules allow"
        return (
            f"They are seeds {upper} and {under} of {size} in their group:"
            f" top half meets bottom half in order{nearly}."
        )

    def _by_steering(self, steering: Steering, higher: Record, lower: Record) -> str:
        """Explain a steered board, citing a gain only if its own utility is positive."""
        row = self.event.position
        favourite, other = sorted(
            (higher, lower), key=lambda record: -steering.strength[row[record.id]]
        )
        stronger, weaker = row[favourite.id], row[other.id]
        expected = round(100 * steering.expected_score(stronger, weaker))
        odds = f"{favourite.name} is the favourite ({expected}%)."
        if expected == 50:
            odds = "Neither is the favourite."
        gains = (
            steering(slice(stronger, stronger + 1), slice(weaker, weaker + 1)).item() > UTILITY_STEP
        )
        table, points = TABLES[steering.method], self.event.scores
        if gains and steering.method in ("llsm", "em"):
            under = steering.shortfall[stronger] > steering.shortfall[weaker]
            low, high = (favourite, other) if under else (other, favourite)
            return (
                f"{odds} Going by ratings and results, the {table} underrates {low.name} beside"
                f" {high.name}, and this game should help to correct that."
            )
        level = higher.score == lower.score and points[higher.id] == points[lower.id]
        if gains and level and expected > 50 and steering.method == "official":
            return (
                f"{odds} Going by ratings and results, {favourite.name} belongs above"
                f" {other.name}, and this game should put them in that order."
            )
        return (
            f"{odds} The boards were chosen together, so that the final {table} best shows who"
            " is stronger."
        )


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

    def of_usual_bye(self, bye: Record) -> str:
        return f"Of those who can take the bye, resting {bye.name} loses the least information."

    def notes(self, pairs: Sequence[tuple[Record, Record]], changed: bool) -> Iterator[str]:
        yield "A ladder pairs like with like whatever the scores, so points do not rank its field."
        yield from super().notes(pairs, changed)

    def _estimate(self, higher: Record, lower: Record) -> str:
        lead = round(self._elo[higher.id] - self._elo[lower.id], -1)
        if not lead:
            return "they are estimated to be level"
        return f"{(higher if lead > 0 else lower).name} is estimated {abs(lead):.0f} Elo stronger"


def of_dead_end(event: Tournament, last: int, last_coloured: int) -> list[str]:
    """A warning if the rounds can be paired only up to `last`, or only by a waiver of colours."""
    planned = event.planned_rounds or 0
    if last < planned:
        return [
            f"Not all {planned} rounds can be paired with these entrants: however this round is"
            f" paired, round {last + 1} will have no legal pairing. Plan to end after round {last},"
            " or to pair the rest by hand."
        ]
    if last_coloured < planned and not event.matches:
        return [
            f"However this round is paired, round {planned} cannot keep the colour rules. It can"
            " be paired only if each board that breaks them has someone with over half the points."
        ]
    return []
