"""The cells of a crosstable: 12w1, 5b½, 3w+, 10w, -½, and the bare results of a grid."""

import re
from functools import lru_cache

from pairwatch.adapters.common.cells import BadCell, parse_number, quoted
from pairwatch.adapters.common.crosstable import GameCell
from pairwatch.adapters.common.results import parse_points, plain
from pairwatch.adapters.formats.chess_results import labels
from pairwatch.adapters.formats.chess_results.people import AGAIN
from pairwatch.core.model import Bye, ByeKind

_SCORE = r"(?:1/2|\d{0,3}½|\d{1,3}(?:[.,]\d+)?|[+=-])[fk]?"
_GAME = rf"(\d{{1,6}}) ?([wbsnpбч]) ?({_SCORE})?(?: |$)"
_GAMES = re.compile(rf"(?:{_GAME}){{1,50}}")
_ONE_GAME = re.compile(_GAME)
_KINDS = {1.0: ByeKind.PAIRING, 0.5: ByeKind.HALF, 0.0: ByeKind.ZERO}


def is_unpaired(text: str) -> bool:
    return labels.key(text) in labels.spellings("unpaired")


def is_bye(text: str) -> bool:
    return labels.key(text) in labels.spellings("bye")


@lru_cache(maxsize=65_536)
def games_in(text: str) -> tuple[GameCell, ...]:
    """The games in a cell: none if it names no opponent, and several for a tie."""
    tidy = plain(text)
    if not _GAMES.fullmatch(tidy):
        return ()
    found = _ONE_GAME.findall(tidy)
    return tuple(GameCell(int(who), colour, *parse_points(score)) for who, colour, score in found)


def white_letters(used: set[str]) -> str:
    """The letters that mean White. That is b (blancas) if n or p (negras, pretas) is in use."""
    return "b" if used & {"n", "p"} else "wб"


def bye_in(text: str, number: int, entrant: int, matches: bool) -> Bye:
    """A workbook holds -1 and -0 as the numbers -1 and 0."""
    if is_bye(text):
        return Bye(number, entrant)
    tidy = plain(text)
    worth = 0.0 if tidy == "-" or is_unpaired(text) else parse_number(tidy.lstrip("- "))
    if worth is None or worth < 0 or not (matches or worth in _KINDS):
        raise BadCell(f"{quoted(text)} in round {number} is neither a game nor a bye.", AGAIN)
    if matches and worth:
        return Bye(number, entrant, game_points=worth)
    return Bye(number, entrant, _KINDS[worth])


def results_in(text: str, opponent: int, matches: bool) -> list[GameCell]:
    """A cell of a grid. A double round robin has two results in it."""
    tidy = plain(text)
    whole = matches or parse_number(tidy) == 0.5
    scores = tidy.split() if whole or " " in tidy else list(tidy)
    return [GameCell(opponent, "", *parse_points(score)) for score in scores]
