"""Why each board and the bye are as they are, in sentences that an arbiter can read out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss.rules import Record, Rule, rule_between
from pairwatch.core.strength.priors import ELO_PER_UNIT
from pairwatch.core.wording import listed, points_text


class Reasons(ABC):
    system: str

    def __init__(
        self, event: Tournament, options: Options, records: Sequence[Record], strength: Floats
    ) -> None:
        self.event, self.options, self.records = event, options, records
        self._elo = dict(zip(event.by_id, (strength * ELO_PER_UNIT).tolist(), strict=True))
        self._soft_bans = [
            ban.entrants
            for ban in event.bans
            if not ban.hard and event.last_round + 1 in ban.rounds
        ]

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

    def _estimate(self, higher: Record, lower: Record) -> str:
        lead = round(self._elo[higher.id] - self._elo[lower.id], -1)
        if not lead:
            return "they are estimated to be level"
        return f"{(higher if lead > 0 else lower).name} is estimated {abs(lead):.0f} Elo stronger"


class SwissReasons(Reasons):
    system = "swiss"

    def of_opponent(self, higher: Record, lower: Record) -> str:
        return f"{self._scores(higher, lower)} {self._choice(higher, lower)}"

    def of_bye(self, bye: Record) -> str:
        below = [record for record in self.records if record.score < bye.score]
        barred = [f"{record.name} {record.bye_bar}" for record in below if record.bye_bar]
        sentences = [f"{bye.name} has {self._score(bye)}, the lowest score that can take the bye."]
        if barred:
            sentences.append(f"Lower down, {listed(barred, 3)}.")
        if len(barred) < len(below):
            sentences.append("Giving it to a lower score would leave no legal pairing.")
        if any(each.score == bye.score and each is not bye for each in self.records):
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

    @cached_property
    def _start_numbers_decide(self) -> bool:
        level = len({self._elo[record.id] for record in self.records}) == 1
        return not self.event.games and (level or not self.options.trust_ratings)

    def _choice(self, higher: Record, lower: Record) -> str:
        estimate = self._estimate(higher, lower)
        if self._start_numbers_decide:
            return "With nothing else to go on, top half meets bottom half as the rules allow."
        if not self.event.games:
            return f"With no games yet, the higher-rated are spread over the boards: {estimate}."
        common = len(higher.met & lower.met)
        return (
            "Of the rounds that are as good on scores and colours, this one does most for a true"
            f" table: {estimate}, and they share {common or 'none'} of their opponents."
        )


class LadderReasons(Reasons):
    system = "ladder"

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
