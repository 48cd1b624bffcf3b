"""PGN files as results. Only the tags of each game are read, and never its moves."""

import re

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source

_HEAD = 16_384  # characters in which the first game is looked for
_PLAYER = re.compile(r'(?:^|[\r\n\]])[ \t]{0,40}\[ ?(?:White|Black)\s{0,9}["“]', re.I)


def recognises(source: Source) -> bool:
    head = source.text[:_HEAD].lstrip()
    return not head.startswith("<") and _PLAYER.search(head) is not None


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.pgn.reader import read_file

    return read_file(source)
