"""The elements and attributes of bracket XML. `data/bracket-2.xsd` says the same to editors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from pairwatch.adapters.common.cells import format_number, parse_elo, parse_number, parse_whole
from pairwatch.adapters.common.seeds import parse_seed
from pairwatch.core.model import MAX_ROUNDS, ByeKind, RatingScale, Side, Structure
from pairwatch.core.tie_plan import parse_plan, plan_text, split_plan
from pairwatch.core.validate import MAX_POINTS

VERSION = 2


@dataclass(frozen=True, slots=True)
class Kind:
    wanted: str  # completes "... should be ..."
    parse: Callable[[str], object]  # gives None for text that is not of this kind
    show: Callable[[Any], str] = str


def _whole(least: int, most: int) -> Kind:
    def parse(text: str) -> int | None:
        number = parse_whole(text)
        return number if number is not None and least <= number <= most else None

    return Kind(f"a whole number from {least:,} to {most:,}", parse)


def _not_negative(read: Callable[[str], float | None]) -> Kind:
    def parse(text: str) -> float | None:
        number = read(text)
        return number if number is not None and number >= 0 else None

    return Kind("a number of 0 or more", parse, format_number)


def _choice(words: Mapping[str, object]) -> Kind:
    """The first word for a value is the one that is written."""
    shown = {value: word for word, value in reversed(list(words.items()))}
    return Kind(
        " or ".join(f'"{word}"' for word in words if word in shown.values()),
        lambda text: words.get(text.lower().replace("_", "-").replace(" ", "-")),
        shown.__getitem__,
    )


def _date(text: str) -> date | None:
    try:
        return date.fromisoformat(text.replace("/", "-").replace(".", "-"))
    except ValueError:
        return None


def _two_numbers(text: str) -> tuple[float | None, ...] | None:
    numbers = tuple(map(parse_number, text.split()))
    return numbers if len(numbers) == 2 and None not in numbers else None


def _lengths(text: str) -> tuple[tuple[str, int], ...] | None:
    try:
        default, by_round = split_plan(parse_plan(text))
    except ValueError:
        return None
    return None if default else by_round


TEXT = Kind("text", str)
ENTRANT = Kind("an entrant's name", str)  # the reader and the writer swap names and ids
_NUMBER = Kind("a number", parse_number, format_number)
_VARIANCE = _not_negative(parse_number)
_ROUND = _whole(1, MAX_ROUNDS)
_COUNT = _whole(1, 999_999_999)
_FLAG = _choice({"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False})
_SIDE = _choice({"home": Side.HOME, "away": Side.AWAY, "white": Side.HOME, "black": Side.AWAY})
_PAIR = Kind(
    "two numbers with a space between",
    _two_numbers,
    lambda pair: " ".join(map(format_number, pair)),
)
_ROUNDS = {"from-round": _ROUND, "to-round": _ROUND}

BYE_SCORES = {f"{kind.value}-bye": kind for kind in ByeKind}
ATTRIBUTES: Mapping[str, Mapping[str, Kind]] = {
    "bracket": {
        "version": _COUNT,
        "name": TEXT,
        "type": _choice({structure.value.replace(" ", "-"): structure for structure in Structure}),
        "date": Kind("a date such as 2027-03-14", _date),
        "rounds": _ROUND,
        "games-per-tie": _ROUND,
        "games-by-round": Kind(
            'lengths such as "semi-final: 3, final: 5"', _lengths, partial(plan_text, None)
        ),
        "series-scores": _FLAG,
        "third-place": _FLAG,
        "cycles": _ROUND,
        "top-cut": _whole(2, 1024),
        "chess": _FLAG,
        "results": _choice({"games": False, "matches": True}),
        "boards": _whole(1, MAX_POINTS),
        "game-points-first": _FLAG,
        "tiebreaks": Kind("text", lambda text: tuple(text.replace(",", " ").split()), " ".join),
        "first-side": _SIDE,
        "rating-scale": _choice({scale.value: scale for scale in RatingScale}),
        "home-advantage": _NUMBER,
        "home-advantage-variance": _VARIANCE,
    },
    "scoring": dict.fromkeys(
        ["win", "draw", "loss", "forfeit-win", "forfeit-loss", *BYE_SCORES], _NUMBER
    ),
    "entrant": {
        "id": _whole(0, 999_999_999_999),
        "name": TEXT,
        "seed": Kind("a seed such as 1, 3/4 or 5-8", parse_seed),
        "rating": Kind("a number", parse_elo, format_number),
        "rd": _not_negative(parse_elo),
        "mu": _NUMBER,
        "variance": _VARIANCE,
        **dict.fromkeys(["club", "federation", "fide-id", "title", "sex", "birth", "group"], TEXT),
        "withdrawn-from": _whole(1, MAX_ROUNDS + 1),
    },
    "covariance": {"of": ENTRANT, "with": ENTRANT, "value": _NUMBER},
    "force": {"entrant": ENTRANT, "side": _SIDE, **_ROUNDS},
    "apart": {"hard": _FLAG, **_ROUNDS},
    "member": {"entrant": ENTRANT},
    "pin": {"round": _ROUND, "home": ENTRANT, "away": ENTRANT, "why": TEXT},
    "adjustment": {
        "entrant": ENTRANT,
        "points": _NUMBER,
        "game-points": _NUMBER,
        "round": _whole(0, MAX_ROUNDS),
    },
    "acceleration": {"entrant": ENTRANT, "round": _ROUND, "points": _NUMBER},
    "round": {"number": _COUNT},
    "game": {
        "home": ENTRANT,
        "away": ENTRANT,
        "result": TEXT,  # it may name a side, so the reader parses it
        "winner": ENTRANT,
        "board": _COUNT,
        "rated": _FLAG,
        "sides-known": _FLAG,
        "awarded": _PAIR,
    },
    "bye": {
        "entrant": ENTRANT,
        "kind": _choice({kind.value: kind for kind in ByeKind}),
        "points": _NUMBER,
        "game-points": _NUMBER,
    },
    "standings": {"method": TEXT, "after-round": _whole(0, MAX_ROUNDS)},
    "place": {"rank": _COUNT, "entrant": ENTRANT, "points": _NUMBER, "value": _NUMBER},
}
REQUIRED = {
    "entrant": ("name",),
    "covariance": ("of", "with", "value"),
    "force": ("entrant", "side"),
    "member": ("entrant",),
    "pin": ("round", "home"),
    "adjustment": ("entrant", "points"),
    "acceleration": ("entrant", "round", "points"),
    "game": ("home", "away"),
    "bye": ("entrant",),
}
CHILDREN = {
    "bracket": ("scoring", "entrants", "covariances", "rules", "round", "standings"),
    "entrants": ("entrant",),
    "covariances": ("covariance",),
    "rules": ("force", "apart", "pin", "adjustment", "acceleration"),
    "apart": ("member",),
    "round": ("game", "bye"),
    "standings": ("place",),
}
