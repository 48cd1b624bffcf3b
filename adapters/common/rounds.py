"""Round numbers, from a round column or from dates."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import takewhile
from operator import itemgetter

from pairwatch.adapters.common.cells import BadCell, parse_whole, quoted
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Answer

# The words for a round, as patterns. The first are safe to look for in an event's name.
ROUND_WORD = "round|rnd|rd|runde|ronde|ronda|rodada|turno|тур"
MATCHDAY_WORD = "matchweek|matchday|gameweek|gameday|week|spieltag|journée|journee|jornada"
# Where only a round can stand, short forms are understood too.
ANY_ROUND_WORD = f"{ROUND_WORD}|{MATCHDAY_WORD}|wk|gw|md|tour|r"

_BESIDE_THE_NUMBER = re.compile(
    rf"^(?:(?:match|game) (?:week|day)|regular season -|group stage -?|{ANY_ROUND_WORD}|j)\.? ?"
    rf"|(?:(?:st|nd|rd|th|[.ªº]) ?(?:{ANY_ROUND_WORD})?)?(?: ?\([^()]*\))?$",
    re.I,
)
_STAGE = re.compile(r"^\??$|final|round of|play.?off|group|qualif|season$", re.I)
_WEEKDAY = re.compile(r"\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,)]*|\(\w{1,3}\)", re.I)
_TIME = re.compile(r"[ T,]{1,9}\d\d?:\d\d.*")
_SPREADSHEET_EPOCH = date(1899, 12, 30)  # a date cell without its format counts days from here
_DATE_ORDERS = [
    "%Y %m %d",
    "%Y%m%d",
    *(
        f"{day_and_month} {year}"
        for day_and_month in ("%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d")
        for year in ("%Y", "%y")
    ),
]


@lru_cache(maxsize=256)
def parse_round(text: str) -> int:
    if not text:
        raise BadCell("The round is missing.", "Write the round's number on every line.")
    number = parse_whole(_BESIDE_THE_NUMBER.sub("", text))
    if number is None or number < 1:
        raise BadCell(f"{quoted(text)} is not a round.", "Number the rounds 1, 2, 3 and so on.")
    return number


def is_stage(text: str) -> bool:
    """Whether a football site has named a round, or left it open, and not numbered it."""
    return bool(_STAGE.search(text)) and parse_whole(_BESIDE_THE_NUMBER.sub("", text)) is None


def _date(text: str, order: str) -> date | None:
    if re.fullmatch(r"[2-5]\d{4}(?:[.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
    if order.startswith("%m") and "." in text:
        return None  # dotted dates never put the month first
    try:
        day = _TIME.sub("", _WEEKDAY.sub("", text))
        return datetime.strptime(re.sub(r"[-./, ]+", " ", day).strip(), order).date()
    except ValueError:
        return None


def _without_years(texts: Collection[str]) -> dict[str, int]:
    """Rank dates such as "5 Sep" in the shortest season, preferring one that the lines follow."""
    for order in ("%Y %d %b", "%Y %b %d", "%Y %d %B", "%Y %B %d"):
        dated = ((text, _date(f"2000 {text}", order)) for text in texts)
        days = dict(takewhile(itemgetter(1), dated))
        if len(days) == len(texts) and (known := [day for day in days.values() if day]):
            starts = sorted({day.month for day in known})
            seasons = [[(day.month - at) % 12 * 31 + day.day for day in known] for at in starts]
            # Any three dates are in order, forwards or backwards, in some season.
            followed = [own for own in seasons if own[3:] and sorted(own) in (own, own[::-1])]
            best = min(followed or seasons, key=max)
            return dict(zip(days, best, strict=True))
    return {}


def _day_order(lines: Mapping[str, int], source: Source, day_first: bool) -> dict[str, int]:
    """Rank the dates, under every spelling that fits them all."""
    if yearless := _without_years(lines):
        return yearless
    remedy = "Write every date as year-month-day, or add a round column."
    days: dict[str, dict[str, date]] = {order: {} for order in _DATE_ORDERS}
    for text, line in lines.items():
        for order in list(days):
            if day := _date(text, order):
                days[order][text] = day
            else:
                del days[order]
        if not days:
            raise source.error(f"The date {quoted(text)} cannot be read.", remedy, line)
    rankings = {}
    for order, reading in days.items():
        rank = {day: place for place, day in enumerate(sorted(set(reading.values())))}
        rankings[order.startswith("%m")] = {text: rank[day] for text, day in reading.items()}
    if len(rankings) == 1 or rankings[False] == rankings[True]:
        return rankings.popitem()[1]
    if day_first and not source.answer("date_order"):
        return rankings[False]
    text = next(text for text in lines if rankings[False][text] != rankings[True][text])
    answers = [
        Answer("the day is first", "date_order", "day-first"),
        Answer("the month is first", "date_order", "month-first"),
    ]
    message = f"In {quoted(text)} the day or the month may be first."
    return rankings[source.ask(message, answers, lines[text]) == "month-first"]


def rounds_by_date(
    games: Sequence[tuple[int, str, Collection[int]]], source: Source, day_first: bool = False
) -> list[int]:
    """Number the rounds of games given as line, date and entrants.

    A day opens a new round if one of its entrants has already played in the current one.
    """
    lines: dict[str, int] = {}
    for line, text, _ in games:
        lines.setdefault(text, line)
    order = _day_order(lines, source, day_first)
    days = defaultdict(list)
    for index, (_, text, _) in enumerate(games):
        days[order[text]].append(index)
    rounds = [0] * len(games)
    latest: dict[int, int] = defaultdict(int)
    current = 1
    for _, indices in sorted(days.items()):
        current += any(latest[who] == current for index in indices for who in games[index][2])
        for index in indices:
            entrants = games[index][2]
            rounds[index] = max(current, *(latest[who] + 1 for who in entrants))
            latest.update(dict.fromkeys(entrants, rounds[index]))
        current = max(rounds[index] for index in indices)
        source.check_limits(rounds=current)
    return rounds
