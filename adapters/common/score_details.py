"""Results that say more than a score: sets, extra time, shoot-outs, replays and who gave up."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pairwatch.adapters.common.cells import BadCell, quoted
from pairwatch.adapters.common.results import Result, format_result, parse_result, plain
from pairwatch.core.model import NO_DETAIL, Game, GameStatus, ScoreDetail, SetScore

Pair = tuple[int, int]


class Score(NamedTuple):
    result: Result
    detail: ScoreDetail = NO_DETAIL
    through: int = 0  # 1 or -1 where the cell says that home or away goes through
    assumed: bool = False  # it does not say who retired, so it is taken to be the side behind


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])\.?")


_PAIR = r"(\d{1,3}) ?[-:/] ?(\d{1,3})"
_PENALTIES = (
    r"(?:(?:on|after) )?(?:pen(?:alty|alties|ales|s)?(?: kicks| shoot[- ]?out)?|shoot[- ]?out"
    r"|p\.?s\.?o|pks?|p|s\.?o|i\. ?e|n\. ?e|t\.?a\.?b|d\.?c\.?r)"
)
_SHOOT_OUT = _words(_PENALTIES)
_SHOOT_OUT_AFTER = re.compile(rf"(?<!\d){_PAIR}[ )]*{_PENALTIES}(?![a-z])\.?")
_SHOOT_OUT_BEFORE = re.compile(rf"(?<![a-z]){_PENALTIES}[.:]* ?\(?{_PAIR}")
_KICKS_BESIDE_GOALS = re.compile(  # 1(4)-1(3), (4) 1-1 (3) and 1 (4)-(3) 1
    r"(?:\((\d\d?)\) ?)?(\d\d?)(?: ?\((\d\d?)\))? ?[-:] ?"
    r"(?:\((\d\d?)\) ?)?(\d\d?)(?: ?\((\d\d?)\))?"
)
_EXTRA_TIME = _words(
    r"a\.? ?e\.? ?t|e\.?t|(?:after )?(?:extra[- ]time|overtime)|o\.?t|(?<=\d )\dot|n\. ?v|a\.p"
)
_REPLAY = _words(r"(?:after |in )?(?:a )?replay")
_RETIRED = _words(r"retired|retires|retirement|ret'?d|rtd|ret|r|aufg|abd|ab")
_WALKOVER = _words(r"(?:by )?(?:w[./]? ?[o0]|walk[- ]?over)")
_SCRATCHED = _words(r"scr|scratched|withdrew|withdrawn|w/d|no[- ]show|dns")
_WON = _words(r"wins?|won|through|advances?|(?:on )?away goals")
_AGGREGATE = re.compile(
    rf"(?<![a-z])(?:agg(?:regate)?[.:]* ?{_PAIR}|(?<=[(,;] ){_PAIR} (?:on )?agg(?:regate)?"
    rf"|(?<=\(){_PAIR} (?:on )?agg(?:regate)?|(?:ht|half[- ]time):? ?{_PAIR})"
)
_SET = re.compile(rf"{_PAIR}(?: ?\((\d\d?)\)|(?<=[67]) ?\({_PAIR}\))?")
_SIGNED_SETS = re.compile(r"(?:(\d) ?[-:] ?(\d) )?\(?((?:[-+]?\d\d?(?:[,;] ?| )){2,}[-+]?\d\d?)\)?")
_HALF = r"(?:\d{0,3}½|1/2|\d{1,3}\.5)"
_WITH_HALVES = re.compile(
    rf"(?:{_HALF} ?[-:] ?(?:{_HALF}|\d{{1,3}})|\d{{1,3}} ?[-:] ?{_HALF})(?![-\d])"
)
_INNINGS = re.compile(r"(?<!\d)(?:[4-9]\d|\d{3})/(?:10|\d)(?!\d)")  # no set ends 145/6
_LETTER = re.compile(r"[^\W\d_]")
_PUNCTUATION = " ,;.:/-()[]"
_FEWEST_IN_A_SET = 4  # games, in the shortest form of tennis
_LONGEST_CELL = 300


def parse_score(text: str, home: str = "", away: str = "", winner: int = 0) -> Score:
    """Read a result cell, which may name a side. `winner` is 1 or -1 if another cell gives it."""
    if simple := _simple(text):
        return simple
    if len(_INNINGS.findall(text[:_LONGEST_CELL])) > 1:
        raise BadCell(f"{quoted(text)} seems to be runs and wickets.", "Write only the runs.")
    typed, named = _without_name(plain(text), home, away)
    if named and not _WON.sub("", typed).strip():  # only the winner's name
        return Score(Result(float(named > 0), float(named < 0)))
    halves = _WITH_HALVES.match(typed)
    main = parse_result(halves[0]) if halves else None
    if main and halves:  # the rest is read beside whole numbers that have the same leader
        typed = f"{main.home >= main.away:d}-{main.away >= main.home:d}{typed[halves.end() :]}"
    if len(typed) <= _LONGEST_CELL and (score := _Cell(typed, text).score(named, winner)):
        if main and _sign(*main[:2]) == _sign(*score.result[:2]):
            return score._replace(result=main._replace(status=score.result.status))
        return score
    return Score(parse_result(text))  # for its error, which knows what spreadsheets do to a score


def has_details(text: str) -> bool:
    return _simple(text) is None


def gives_up(text: str) -> int:
    """For the cell of one side's score: 1 if it says that they walk over, -1 if they gave up."""
    typed = plain(text)
    if _RETIRED.search(typed) or _SCRATCHED.search(typed):
        return -1
    return 1 if _WALKOVER.fullmatch(typed) else 0


def format_score(game: Game, decimal_mark: str = ".") -> str:
    """A result with its details, as `parse_score` reads it."""
    result, detail = Result(game.home_points, game.away_points, game.status), game.detail
    if detail.walkover:
        return f"{format_result(result._replace(status=GameStatus.PLAYED), decimal_mark)} w/o"
    parts = [
        format_result(result, decimal_mark),
        f"({', '.join(map(_set_text, detail.sets))})" if detail.sets else "",
        "aet" * detail.extra_time,
        "({}-{} pens)".format(*detail.shoot_out) if detail.shoot_out else "",
        "replay" * detail.replay,
        f"{'away' if result.home > result.away else 'home'} ret." * detail.retired,
    ]
    return " ".join(filter(None, parts))


def _set_text(score: SetScore) -> str:
    tie_break = "({}-{})".format(*score.tie_break) if score.tie_break else ""
    return f"{score.home}-{score.away}{tie_break}"


@lru_cache(maxsize=1024)
def _simple(text: str) -> Score | None:
    with suppress(BadCell):
        if not _WALKOVER.search(plain(text)):
            return Score(parse_result(text))
    return None


def _sign(first: float, second: float) -> int:
    return (first > second) - (first < second)


def _without_name(typed: str, home: str, away: str) -> tuple[str, int]:
    """The cell without a side's name, or a word of it that the other's lacks, and that side."""
    if not _LETTER.search(typed):
        return typed, 0
    own = [set(re.findall(r"[^\W\d_]{3,}", plain(name))) for name in (home, away)]
    names = [
        *sorted([(plain(home), 1), (plain(away), -1)], key=lambda name: -len(name[0])),
        *((word, 1) for word in sorted(own[0] - own[1])),
        *((word, -1) for word in sorted(own[1] - own[0])),
        ("home", 1),
        ("away", -1),
    ]
    for name, side in names:
        pattern = name and name in typed and rf"(?<!\w){re.escape(name)}(?!\w| goals)"
        if pattern and (found := re.search(pattern, typed)):
            return f"{typed[: found.start()]} {typed[found.end() :]}", side
    return typed, 0


class _Cell:
    """A cell from which each phrase is taken as it is understood, until only scores are left."""

    def __init__(self, typed: str, text: str) -> None:
        self.rest, self.text = _AGGREGATE.sub(" ", typed), text

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.search(self.rest):
            self.rest = f"{self.rest[: found.start()]} {self.rest[found.end() :]}"
        return found

    def score(self, named: int, winner: int) -> Score | None:
        if not _LETTER.search(self.rest) and not named:
            return self._of_numbers()
        walkover, scratched = self._take(_WALKOVER), self._take(_SCRATCHED)
        won = self._take(_WON)
        self._take(_WON)
        if walkover or scratched:
            return self._walkover(-named if scratched else named, winner)
        extra_time, replay = bool(self._take(_EXTRA_TIME)), bool(self._take(_REPLAY))
        kicks = self._kicks()
        on_penalties, retired = self._take(_SHOOT_OUT), bool(self._take(_RETIRED))
        if not (parts := self._scores(retired, kicks)):
            return None
        main, sets, kicks = parts
        detail = ScoreDetail(sets, kicks, extra_time, replay, retired)
        if retired:
            return self._retirement(main, detail, named if won else -named, winner)
        if named and not (won or kicks or on_penalties):
            return None
        if kicks and named == -_sign(*kicks):  # "Westbury won 4-3" has the winner's first
            kicks = kicks[1], kicks[0]
        if on_penalties and not (kicks or named or winner) and abs(main[0] - main[1]) > 1:
            remedy = 'Give the score and then the shoot-out, as in "1-1 (4-3 pens)".'
            raise BadCell(f"{quoted(self.text)} has only one score.", remedy)
        return self._played(main, detail, kicks, named)

    def _of_numbers(self) -> Score | None:
        """A cell without words, which needs no search for phrases."""
        parts = self._scores(False, self._kicks())
        return parts and self._played(parts[0], ScoreDetail(parts[1]), parts[2])

    def _played(self, main: Pair, detail: ScoreDetail, kicks: Pair | None, named: int = 0) -> Score:
        if kicks and kicks[0] == kicks[1]:
            raise BadCell(f"The shoot-out in {quoted(self.text)} is level.", "Correct its score.")
        result = Result(float(main[0]), float(main[1]))
        return Score(result, detail._replace(shoot_out=kicks), _sign(*kicks) if kicks else named)

    def _kicks(self) -> Pair | None:
        """Take the shoot-out's score, if the game's is there too."""
        if beside := _KICKS_BESIDE_GOALS.fullmatch(self.rest.strip(" ,;")):
            before, home, after, early, away, late = beside.groups()
            if (before or after) and (early or late):
                self.rest = f"{home}-{away}"
                return int(before or after), int(early or late)
        if not _LETTER.search(self.rest) or len(re.findall(_PAIR, self.rest)) < 2:
            return None
        # In "1-1 pens 4-3" the word has a score on each side. A shoot-out's cannot be level.
        after, before = _SHOOT_OUT_AFTER.search(self.rest), _SHOOT_OUT_BEFORE.search(self.rest)
        leads = after and after[1] != after[2] and after[0].endswith(".") and not after.start()
        found = self._take(_SHOOT_OUT_BEFORE if before and not leads else _SHOOT_OUT_AFTER)
        return (int(found[1]), int(found[2])) if found else None

    def _scores(
        self, retired: bool, kicks: Pair | None
    ) -> tuple[Pair, tuple[SetScore, ...], Pair | None] | None:
        """The game's score, its sets and its shoot-out, from what is left of the cell."""
        scores = self._listed()
        if scores is None or not (scores or retired):
            return None
        if len(scores) < 2 and not (scores and scores[0].tie_break):
            return scores[0][:2] if scores else (0, 0), (), kicks
        first, *others = scores
        bracketed = bool(re.match(rf"\W*{_PAIR} *[(\[]", self.rest)) and not first.tie_break
        earlier = all(s.home <= first.home and s.away <= first.away for s in others)
        if bracketed and earlier and not retired:
            return first[:2], (), kicks  # the scores at half time and at full time
        counted = first[:2] == _sets_won(others) and max(max(s[:2]) for s in scores) > 5
        if counted or (bracketed and retired and (len(others) > 1 or not _is_set(first[:2]))):
            return first[:2], tuple(others), kicks
        if bracketed and len(others) == 1:
            return (first[:2], (), others[0][:2]) if not kicks else None
        whole = scores[:-1] if retired else scores
        if bracketed and not _is_set(first[:2]):
            message = f"The sets in {quoted(self.text)} do not give its score."
            raise BadCell(message, "Correct the one or the other.")
        # A match tie-break may be written as a last set of 1-0.
        if not all(_is_set(s[:2]) or (s is scores[-1] and sum(s[:2]) == 1) for s in whole):
            remedy = "Give each leg a row of its own. For a set that was given up, add ret."
            raise BadCell(f"{quoted(self.text)} has a score that is not a whole set's.", remedy)
        finished = retired and whole and _is_over(scores[-1], whole)
        return _sets_won(scores if finished else whole), tuple(scores), kicks

    def _listed(self) -> list[SetScore] | None:
        """Every pair of numbers, or None if the cell has anything else."""
        if signed := _SIGNED_SETS.fullmatch(self.rest.strip()):
            stated = [SetScore(int(signed[1]), int(signed[2]))] if signed[1] else []
            return [*stated, *map(_signed_set, re.findall(r"[-+]?\d+", signed[3]))]
        rest = re.sub(r"(?<=\d)(-\d{1,2}) ?/ ?(?=\d+-)", r"\1 ", self.rest)
        rest = re.sub(r"(?<=[ ,;])(?:1-0|0-1) ?\((\d+-\d+)\)$", r"\1", rest.strip())
        scores = []
        for found in _SET.finditer(rest):
            home, away = int(found[1]), int(found[2])
            if found[4] and sorted((home, away)) != [6, 7]:  # a match tie-break, or a shoot-out
                scores += [SetScore(home, away), SetScore(int(found[4]), int(found[5]))]
            else:
                points = [int(number) for number in found.groups()[2:] if number]
                scores.append(SetScore(home, away, _tie_break(points, home > away)))
        return None if _SET.sub("", rest).strip(_PUNCTUATION) else scores

    def _walkover(self, named: int, winner: int) -> Score | None:
        rest = self.rest.strip(" ,;()[]")
        result = parse_result(rest)
        if result.status is GameStatus.OPEN or result == Result(0.0, 0.0):
            if not (side := named or winner):
                raise BadCell(
                    f"{quoted(self.text)} does not say who goes through.",
                    'Write "1-0 w/o" or "0-1 w/o", or put the winner\'s name before w/o.',
                )
            result = Result(float(side > 0), float(side < 0))
        return Score(result._replace(status=GameStatus.FORFEIT), ScoreDetail(walkover=True))

    def _retirement(self, main: Pair, detail: ScoreDetail, named: int, winner: int) -> Score:
        """The score of a game in which somebody retired. The other side wins, by at least one."""
        ahead = _sign(*main) or (_sign(*detail.sets[-1][:2]) if detail.sets else 0)
        if not (side := named or winner or ahead):
            raise BadCell(
                f"{quoted(self.text)} does not say who retired.", "Put their name before ret."
            )
        home, away = main
        home, away = (max(home, away + 1), away) if side > 0 else (home, max(away, home + 1))
        return Score(Result(float(home), float(away)), detail, assumed=not (named or winner))


def _is_set(score: Pair) -> bool:
    return max(score) >= _FEWEST_IN_A_SET and score[0] != score[1]


def _is_over(score: SetScore, earlier: list[SetScore]) -> bool:
    """Whether the set in which somebody retired was complete, to judge by those before it."""
    target = min(max(other[:2]) for other in earlier)
    clear = abs(score.home - score.away) > 1 or bool(score.tie_break)
    return clear and max(score[:2]) >= target


def _sets_won(sets: list[SetScore]) -> Pair:
    return sum(s.home > s.away for s in sets), sum(s.home < s.away for s in sets)


def _signed_set(text: str) -> SetScore:
    """Read a table tennis game, given as the loser's points with a minus if home lost."""
    low = abs(int(text))
    high = max(11, low + 2)
    return SetScore(low, high) if text.startswith("-") else SetScore(high, low)


def _tie_break(points: list[int], home_won: bool) -> Pair | None:
    """The score of a tennis tie-break, from both sides' points or only the loser's."""
    if not points:
        return None
    low = min(points)
    high = max(points) if len(points) == 2 else max(7, low + 2)
    return (high, low) if home_won else (low, high)
