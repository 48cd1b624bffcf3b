"""The hosts' example folders, and files changed from them."""

from pairwatch.adapters import registry
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from support.shared import ROOT

EXAMPLES = ROOT / "examples"
# Every example is this event after two rounds: 7 had a half-point bye, and 8 the pairing's.
POINTS = {1: 1.5, 2: 1.5, 3: 0.5, 4: 2.0, 5: 0.0, 6: 1.0, 7: 1.0, 8: 1.0}


def example(path, *changes):
    """An example file's text, with each (old, new) replaced."""
    text = (EXAMPLES / path).read_text("utf-8-sig")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def read(text, name="file.txt"):
    return registry.read(Source(name, text if isinstance(text, bytes) else text.encode()))


def event_in(*texts):
    """The event in some files, oldest first, and its notices as one text."""
    event, notices = combine([read(text, f"file{at}.txt") for at, text in enumerate(texts)])
    return event, "\n".join(map(str, notices))


def without_lines(text, *starts):
    return "".join(line for line in text.splitlines(True) if not line.startswith(starts))
