"""Split a PGN file into games, each with its tags and the text of its moves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError

# A quotation mark inside a value should have a backslash, but often has none.
_VALUE = r'["“]((?:[^"”\n]|["”](?![ \t]*+\]))*+)["”]'
_TAG = re.compile(rf"\[[ \t]*+([\w-]++)[ \t]*+{_VALUE}[ \t]*+\]")
_TAGS = re.compile(rf"(?:{_TAG.pattern}[ \t]*+\n?[ \t]*+)*+\s*+")  # up to an empty line
_OPENING_TAGS = {"event", "site", "date", "round", "white", "black"}
_TAG_START = r'\[[ \t]*+[\w-]++[ \t]*+["“]|^\[(?i:white|black|result|round)[ \t]++[^\]\n]*+\]?$'
# A comment that holds both a line of tags and another "{" was never closed.
_COMMENT = r'\{[^{}]*+\}|\{(?:(?!\n[ \t]*+\[\w++ ")[^}])*+\}|;[^\n]*+|^%[^\n]*+'
_COMMENTS = re.compile(_COMMENT, re.M)
_MOVES = re.compile(rf"(?:[^\[{{;%]++|{_COMMENT}|%|(?!{_TAG_START})\[)*+", re.M)
_ESCAPE = re.compile(r'\\(["\\])')
_MARKER = re.compile(r"(?<![^\s)}])(1-0|0-1|1/2-1/2|½-½)\Z")
_MOVE = re.compile(r"[a-h][1-8]")


class Tags(NamedTuple):
    """One game as the file has it."""

    line: int
    values: dict[str, str]  # by the tag's name in lower case
    movetext: str

    @property
    def has_players(self) -> bool:
        return "white" in self.values and "black" in self.values

    @property
    def marker(self) -> str:
        """The result that ends the moves, if there is one."""
        last_line = self.movetext[-200:].rstrip().rpartition("\n")[2]
        found = None if ";" in last_line else _MARKER.search(last_line[-9:])
        return found[1] if found else ""

    @property
    def has_moves(self) -> bool:
        start = self.movetext.startswith("1.")
        return start or _MOVE.search(_COMMENTS.sub(" ", self.movetext)) is not None


def split_games(source: Source) -> Iterator[Tags]:
    text = source.text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    game, at, line, counted = Tags(0, {}, ""), 0, 1, 0
    while at < len(text):
        tags_end = _end(_TAGS, text, at)
        moves_end = _end(_MOVES, text, tags_end)
        line, counted = line + text.count("\n", counted, at), at
        if moves_end == at:
            raise _unreadable(source, text[at], line)
        found = [(name.lower(), value) for name, value in _TAG.findall(text, at, tags_end)]
        if game.movetext or (game.has_players and "white" in dict(found)):
            yield game
            game = Tags(0, {}, "")
        for index, (name, value) in enumerate(found):
            if name in _OPENING_TAGS and name in game.values and game.has_players:
                yield game  # it has no moves, and no empty line after it
                game = Tags(line + index, {}, "")
            elif not game.line:
                game = Tags(line, {}, "")
            game.values[name] = _ESCAPE.sub(r"\1", value) if "\\" in value else value
        moves = text[tags_end:moves_end]
        if game.values and (not moves.startswith((";", "%")) or _COMMENTS.sub("", moves).strip()):
            game = Tags(game.line, game.values, moves)
        at = moves_end
    if game.values:
        yield game


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _unreadable(source: Source, first: str, line: int) -> InputError:
    if first == "{":
        return source.error("A comment starts here and does not end.", "Close it with }.", line)
    return source.error("This tag cannot be read.", 'Write it like [White "Arnvik, Ada"].', line)
