"""Which files make one event."""

from dataclasses import replace

from pairwatch.daemon.folder import Folder
from support.day import Day
from support.events import field, output, played, trf

EVENT = played(field(12), 2)
ROUND_ONE = (
    "Runde;Brett;IdentW;IdentS;NrW;NrS;ErgW;ErgS;Kontumaz;Erg;Mnr;ErgEloW;ErgEloS\r\n"
    "1;1;0;0;1;3;1;0;;1:0;0;;\r\n1;2;0;0;4;2;0;1;;0:1;0;;\r\n"
)


def refresh(folder):
    return list(Folder(folder, quiet=0).refresh())


def players_file(*names):
    rows = (
        f"{number};{name};;;;2000{';' * 13}{name};;\r\n" for number, name in enumerate(names, 1)
    )
    labels = "Nr;Name;Titel;Identnr;EloNat;EloInt;Geburt;Fed;Sex;Typ;Gr;KlubNr;Klub;FideIdent;"
    return f"{labels}Quelle;Pkt;Wtg1;Rang;Nachname;Vorname;Atitel\r\n" + "".join(rows)


def test_two_sections_under_one_name_are_not_mixed(tmp_path):
    (tmp_path / "a.trf").write_bytes(trf(EVENT))
    refresh(tmp_path)
    (tmp_path / "b.trf").write_bytes(trf(field(12, seed=1)))
    refresh(tmp_path)
    (tmp_path / "a.trf").write_bytes(trf(played(EVENT, 1)))
    refresh(tmp_path)
    assert output(tmp_path, "pairings.json")["round"] == 4
    assert output(tmp_path, "pairings.json", "spring-open-2")["round"] == 1


def test_a_nameless_export_of_other_people_is_another_event(tmp_path):
    (tmp_path / "a.trf").write_bytes(trf(EVENT))
    (tmp_path / "b.trf").write_bytes(
        trf(played(field(12, "", seed=1), 3)).replace(b"012 ", b"### ")
    )
    refresh(tmp_path)
    assert output(tmp_path, "pairings.json")["round"] == 3
    assert len(list(tmp_path.glob("out/*/pairings.json"))) == 2


def test_a_table_that_fits_two_events_holds_both(day):
    day.export(replace(EVENT, name="Spring Blitz"), "blitz.trf")
    day.save("more.csv", "name,rating\nPlayer 0-0001,2000\n")
    assert "could belong to any of these" in day.status


def test_an_entry_list_that_joins_an_export_leaves_no_event_behind(tmp_path):
    day = Day(tmp_path / "club", "club")
    day.set("system: swiss")
    day.save("entries.csv", "name\n" + "".join(f"{one.name}\n" for one in EVENT.entrants))
    day.export(EVENT)
    assert [path.parent.name for path in day.root.glob("out/*/pairings.json")] == ["club"]
    assert (day.pairing["round"], day.status.splitlines()[0]) == (3, "Spring Open")


def test_two_sections_entry_lists_are_not_paired_as_one_event(tmp_path):
    day = Day(tmp_path / "congress", "congress")
    day.save("pairwatch.yaml", "system: swiss", refresh=False)
    day.save("open.csv", "name\nA\nB\nC\nD\n", refresh=False)
    day.save("minor.csv", "name\nE\nF\nG\nH\n")
    assert (day.imports, "Who plays?" in day.status) == ([], True)


def test_swiss_managers_text_files_make_their_own_event_beside_finished_ones(tmp_path):
    day = Day(tmp_path / "listen", "listen")
    for year in (2024, 2025):
        day.export(played(field(8, f"Club {year}", rounds=3), 3), f"FIDE_Export_{year}.TXT")
    day.save("players.txt", players_file("Player 0-0001", "Player 0-0002", "Curlew", "Dunlin"))
    day.save("pairings.txt", ROUND_ONE)
    assert day.pairing["round"] == 2


def test_a_pairing_file_is_not_read_against_a_renumbered_list(tmp_path):
    day = Day(tmp_path / "listen", "listen")
    day.save("players.txt", players_file("Avocet", "Bittern", "Curlew", "Dunlin"))
    day.save("pairings.txt", ROUND_ONE)
    points = day.points
    day.save("players.txt", players_file("Curlew", "Bittern", "Avocet", "Dunlin"))
    assert (day.points, day.imports) == (points, [])
    assert "start numbers have changed" in day.status
    day.save("pairings.txt", ROUND_ONE.replace(";1;3;1;", ";3;1;1;"))
    assert (day.points, len(day.imports)) == (points, 1)


def test_renumbered_games_are_not_read_against_the_old_list(tmp_path):
    day = Day(tmp_path / "listen", "listen")
    day.save("players.txt", players_file("Avocet", "Bittern", "Curlew", "Dunlin"))
    day.save("pairings.txt", ROUND_ONE)
    points = day.points
    day.save("pairings.txt", ROUND_ONE.replace(";1;3;1;", ";2;3;1;").replace(";4;2;", ";4;1;"))
    assert (day.points, day.imports) == (points, [])
    assert "Export the players again" in day.status
    day.save("players.txt", players_file("Bittern", "Avocet", "Curlew", "Dunlin"))
    assert (day.points, len(day.imports)) == (points, 1)


def test_a_file_that_is_exported_again_unchanged_is_up_to_date(tmp_path):
    day = Day(tmp_path / "listen", "listen")
    day.save("players.txt", players_file("Avocet", "Bittern", "Curlew", "Dunlin"))
    day.save("pairings.txt", ROUND_ONE)
    day.save("players.txt", players_file("Bittern", "Avocet", "Curlew", "Dunlin"))
    assert not day.imports
    day.save("pairings.txt", ROUND_ONE)
    assert day.imports
