import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.identity import find_entrant
from pairwatch.core.model import Entrant, Tournament

NAMES = ["Li, Anna", "Lind, Anna", "Okafor, Ben", "1"]
FIELD = Tournament(entrants=tuple(Entrant(n, name) for n, name in enumerate(NAMES, 1)))


@pytest.mark.parametrize(
    ("text", "id_"), [("anna li", 1), ("LI", 1), ("okaf", 3), ("2", 2), ("#1", 1), ("1", 4)]
)
def test_finding_an_entrant(text, id_):
    assert find_entrant(FIELD, text).id == id_


@pytest.mark.parametrize(
    ("text", "hint"), [("anna", "Lind, Anna"), ("Okafur", "Okafor"), ("", "start number")]
)
def test_a_miss_gets_suggestions(text, hint):
    with pytest.raises(InputError, match=hint):
        find_entrant(FIELD, text)
