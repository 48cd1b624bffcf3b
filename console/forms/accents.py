"""The ways to read a file that is not Unicode, each shown on the file's own names."""

from contextlib import suppress
from unicodedata import category

from pairwatch.adapters.contract import Reading
from pairwatch.core.code_pages import ENCODINGS

_SAMPLES = 3


def readings_of_names(reading: Reading) -> dict[str, list[str]]:
    """By encoding, some accented names. An encoding that fails or adds nothing is left out."""
    source, event = reading.source, reading.event
    people = (*event.entrants, *(event.players.entrants if event.players else ()))
    texts = [*(who.name for who in people), *(who.club for who in people), event.name]
    samples, seen = list[bytes](), set[str]()
    while len(samples) < _SAMPLES:
        text = max(texts, key=lambda text: len(_accents(text) - seen))
        if not _accents(text) - seen:
            break
        samples.append(text.encode(source.encoding, "replace"))
        seen |= _accents(text)
    by_text: dict[str, tuple[str, list[str]]] = {}
    for encoding in ENCODINGS:
        with suppress(UnicodeError):
            names = [sample.decode(encoding) for sample in samples]
            if all(category(letter) != "Cc" for letter in "".join(names)):
                by_text.setdefault(source.data.decode(encoding), (encoding, names))
    return dict(by_text.values())


def _accents(text: str) -> set[str]:
    return {letter for letter in text if not letter.isascii()}
