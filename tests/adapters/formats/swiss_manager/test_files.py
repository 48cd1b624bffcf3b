from dataclasses import replace

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.core.errors import InputError, TooLarge, UnknownFormat
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Tournament
from pairwatch.core.results import Board, Pairing
from support.hosts import POINTS, event_in, example, read
from support.shared import CORPUS, needs_shared

HEADER = "Runde;Brett;IdentW;IdentS;NrW;NrS;ErgW;ErgS;Kontumaz;Erg;Mnr;ErgEloW;ErgEloS\r\n"
PLAYERS_XML = """<Players><Tournament Key="1" Name="Cup"/>
<Player PlayerUniqueId="71" PlayerSno="2" Lastname="Dorn" Firstname="Mila" Rating="0"
 NatRating="1710" Club="Rook & Pawn &amp; Co" Birthday="19920000" FIDEId="0"/>
<Player PlayerUniqueId="9" PlayerSno="1" Lastname="Abara" Firstname="Nia" Rating="2155"/>
</Players>"""


def test_each_kind_of_row():
    rows = "2;1;0;0;3;1;0,5;0,5;;0,5:0,5;0;;\n2;2;0;0;2;5;0;0;K;0:0K;0;;\n2;3;0;0;7;6;0;0;;0:0;0;;"
    event = read(f"{HEADER}{rows}\n2;4;0;0;4;-1;0;0;;0:0;0;;").event
    assert event.games == (
        Game(2, 3, 1, 0.5, 0.5, board=1),
        Game(2, 2, 5, status=GameStatus.FORFEIT, board=2),
        Game(2, 7, 6, status=GameStatus.OPEN, board=3),
    )
    assert event.byes == (Bye(2, 4),)


def test_a_new_round_is_alone_in_its_file_and_has_its_bye_row():
    event, _ = event_in(example("swiss-manager/players.txt"), example("swiss-manager/pairings.txt"))
    out = (Bye(3, 8, ByeKind.HALF),)
    pairing = Pairing(3, "swiss", (Board(1, 4), Board(7, 2)), (5,), sitting_out=out)
    written = registry.write(Report(event, pairing=pairing), "swiss-manager")
    rows = ["3;1;0;0;1;4", "3;2;0;0;7;2", "3;3;0;0;5;-1"]
    assert written.data.decode() == HEADER + "".join(f"{row};0;0;;0:0;0;;\r\n" for row in rows)
    assert "Set that in Swiss-Manager for Haas, Lene" in " ".join(written.losses)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("1;1;0;0;1;2;1;1;;1:1;0;;", "not a game's result"),
        ("1;1;0;0;1;1;1;0;;1:0;0;;", "in round 1 twice"),
        ("1;1;0;0;x;2;1;0;;1:0;0;;", 'NrW is "x"'),
        ("1;1;0;0;1;2;1;0;;1:0;3;;", "team event"),
        ("1;1;0;0;1;2;0", "7 fields"),
    ],
)
def test_a_bad_row_is_named(row, words):
    with pytest.raises(InputError, match=f"line 2: .*{words}"):
        read(HEADER + row)


def test_too_many_rounds_are_refused():
    with pytest.raises(TooLarge):
        read(f"{HEADER}101;1;0;0;1;2;1;0;;1:0;0;;")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: (
            text.replace(";0;", ";0.0;").replace("EloInt", "Elo Int").replace("NrW", "Nr W")
        ),
        lambda text: text.replace("Nr", "No").replace("Erg", "Res").replace("Pkt", "Pts"),
        lambda text: text.upper().encode("utf-16"),
        lambda text: ("Lakeside\n\n" + text.replace(";", "\t")).encode("windows-1252"),
        lambda text: text.replace(";", " ; ").replace("0,5", "0.5").replace("\n", "\n;;;\n"),
    ],
)
def test_files_as_people_save_them(saved):
    files = (saved(example(f"swiss-manager/{name}.txt")) for name in ("players", "pairings"))
    event, _ = event_in(*files)
    assert (event.points, event.by_id[1].rating) == (POINTS, 2155)


def test_a_name_stays_text_in_a_spreadsheet():
    data = registry.write(Report(Tournament(entrants=(Entrant(1, "=A1;x"),))), "swiss-manager").data
    assert b'"\'=A1;x"' in data
    assert read(data).event.entrants[0].name == "=A1;x"


def test_xml_with_a_bare_ampersand_joins_its_results():
    results = '<Results><Result Round="1" PlayerWhiteSNo="2" PlayerBlackSNo="1" Res="0-1F"/>'
    event, _ = event_in(PLAYERS_XML, results + "</Results>")
    assert event.by_id[2] == Entrant(
        2, "Dorn, Mila", 1710, club="Rook & Pawn & Co", birth="19920000"
    )
    assert event.games == (Game(1, 2, 1, 0, 1, GameStatus.FORFEIT),)


def test_xml_that_cannot_be_used_says_why():
    with pytest.raises(InputError, match=r"line 4: .*no start number"):
        read(PLAYERS_XML.replace('PlayerSno="1"', ""))
    with pytest.raises(InputError, match="entities"):
        read('<!DOCTYPE Players [<!ENTITY a "b">]>' + PLAYERS_XML)
    with pytest.raises(UnknownFormat, match="neither players nor results"):
        read('<Teams><Team TeamUniqueId="1" TeamLongname="A"/></Teams>')
    with pytest.raises(InputError, match="no new round"):
        registry.write(Report(Tournament(), pairing=Pairing(1, "swiss", ())), "swiss-manager-xml")


@needs_shared
def test_the_public_player_file_has_its_own_points_but_is_not_paired():
    text = (CORPUS / "swiss-manager-text/players_round1.txt").read_text("utf-8")
    rows = [line.split(";") for line in text.splitlines()[1:]]
    event, _ = event_in(text)
    assert event.points == {int(row[0]): float(row[15].replace("½", ".5")) for row in rows}
    assert "no file has the games" in str(event.origin.gaps[0])


@needs_shared
def test_the_public_pairing_file_is_written_back_byte_for_byte():
    data = (CORPUS / "swiss-manager-text/pairings_rounds3-4_played.txt").read_bytes()
    event = read(data).event
    assert event.points == {1: 1.5, 2: 0, 3: 1, 4: 1, 5: 1, 6: 1, 7: 1, 8: 1, 9: 1.5}
    assert registry.write(Report(replace(event, name="x")), "swiss-manager").data == data
