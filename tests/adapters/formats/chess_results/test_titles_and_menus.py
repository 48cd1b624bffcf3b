"""What the lines above a table say: the event's name, and how far the event has got."""

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import NotReady
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.shared import ROOT

CASES = ROOT / "tests/cases"
BANNERS = [
    "Da base de dados do torneio do Chess-Results https://chess-results.com",
    "Aus der Turnierdatenbank von Chess-Results http://chess-results.com",
    "De la base de datos de torneos de Chess-Results https://s2.chess-results.com/",
    "Chess-Results.com",
    "",
]
DETAILS = "Organizador(es) : Clube Moinho\nTempo de reflexão (Rapid) : 10+0\nData : 2026/03/21\n"
LIST = "Ranking inicial\nNº.;;Nome;ID FIDE;FED;Elo\n1;;Arnvik;0;BRA;1700\n2;;Brisco;000;BRA;1600\n"


def read(data):
    return registry.read(Source("file", data if isinstance(data, bytes) else data.encode()))


def test_the_title_of_a_portuguese_workbook():
    assert read((CASES / "wrong-title/list.xlsx").read_bytes()).event.name == "Copa do Moinho"


@pytest.mark.parametrize("banner", BANNERS)
@pytest.mark.parametrize("title", ["Copa do Moinho", "Copa do Moinho: Sub 12"])
def test_a_detail_in_unknown_words_is_not_the_title(banner, title):
    assert read(f"{banner}\n{title}\n{DETAILS}{LIST}").event.name == title


def test_the_start_list_of_a_running_event_is_not_paired():
    page = (CASES / "running-event/e.html").read_bytes()
    with pytest.raises(NotReady, match="links to round 2"):
        prepare([read(page)], Settings()).pair()
    assert prepare([read(page.replace(b"Rd.", b""))], Settings()).pair().round == 1


def test_a_round_that_the_site_shows_is_not_paired_again():
    page = read((CASES / "running-event/e.html").read_bytes())
    results = "round,white,black,result\n1,Arnvik,Calder,1-0\n1,Dovell,Brisco,0-1\n"
    job = prepare([page, read(results)], Settings())
    assert job.standings().rows
    with pytest.raises(NotReady, match="reached round 2"):
        job.pair()
    results += "2,Brisco,Arnvik,1-0\n2,Calder,Dovell,0-1\n"
    assert prepare([page, read(results)], Settings()).pair().round == 3
