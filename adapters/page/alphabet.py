"""The plain letters by which names are sorted and searched."""

import unicodedata

from pairwatch.core.model import name_key

# Those that Unicode does not take apart into a letter and an accent.
PLAIN_LETTERS = {
    **dict(zip("øłđðħıŧ", "olddhit", strict=True)),
    **{"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"},
    **dict.fromkeys("'’‘`ʼ.", ""),
}
_PLAIN = str.maketrans(PLAIN_LETTERS)


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key by which Émile stands among the Es, and Łukasiewicz among the Ls."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name
