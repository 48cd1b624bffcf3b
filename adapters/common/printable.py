"""Users' text, made safe to show."""

import re

# Control characters and direction overrides would let a name move the cursor or reorder a line.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(line: str) -> str:
    return _NOT_TEXT.sub("\ufffd", line)
