import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.common.fide_ids import fide_id_of
from pairwatch.adapters.source import Source
from support.shared import ROOT


def test_zeros_are_no_fide_id():
    data = (ROOT / "tests/cases/fide-id-zeros/players.txt").read_bytes()
    entrants = registry.read(Source("players.txt", data)).event.entrants
    assert [entrant.fide_id for entrant in entrants] == ["", ""]


@pytest.mark.parametrize(
    "filler", ["0", "0.0", "0,00", "-1", "--", "n/a", "???", "99999999", "New"]
)
def test_two_entrants_may_share_a_filler(filler):
    data = f"name;fide id\nArnvik;{filler}\nBrisco;{filler}\nCalder;1503014.0\n".encode()
    entrants = registry.read(Source("entries.csv", data)).event.entrants
    assert [entrant.fide_id for entrant in entrants] == ["", "", "1503014"]


@pytest.mark.parametrize("text", ["1503014", "00400041", "100"])
def test_an_id_is_kept(text):
    assert fide_id_of(text) == text
