"""A round is a draft until it is locked, and then it stands."""

import json
import shutil
from dataclasses import replace

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.model import Entrant, GameStatus
from support.day import Day, corrected, imported, renumbered
from support.events import field, pairs, played, with_results
from support.running import pairwatch

EVENT = played(field(16), 2)
CORRECTED = corrected(EVENT, 8)  # the top board of round 2


@pytest.fixture
def day(tmp_path):
    day = Day(tmp_path)
    day.export(EVENT)
    return day


@pytest.fixture
def locked(day):
    assert day.run("publish").code == 0
    return day


def boards_to_import(day):
    (path,) = day.imports
    event = registry.read(Source(path.name, path.read_bytes())).event
    games = (game for game in event.games if game.status is GameStatus.OPEN)
    return {(event.by_id[game.home].name, event.by_id[game.away].name) for game in games}


def test_a_draft_follows_a_correction_and_lists_the_changed_boards(day):
    first = day.boards
    assert (day.pairing["draft"], day.pairing["provisional"]) == (1, True)
    day.export(CORRECTED)
    assert day.pairing["draft"] == 2
    assert [path.name for path in day.imports] == [
        "pairings-round-3-bayesian-swiss-provisional-draft-2.trf"
    ]
    changed = set(day.boards) - set(first)
    assert changed
    assert all(f"{home} - {away} (before" in day.status for home, away in changed)


def test_a_save_that_changes_nothing_makes_no_new_draft(day):
    day.export(EVENT)
    day.restart()
    day.refresh()
    assert day.pairing["draft"] == 1


def test_a_published_round_stands_while_the_standings_follow(locked):
    boards, points = locked.boards, locked.points
    locked.export(CORRECTED)
    locked.restart()
    locked.refresh()
    assert (locked.boards, locked.pairing["state"]) == (boards, "locked")
    assert boards_to_import(locked) == set(boards)
    assert locked.points != points
    assert "Pairing again would change" in locked.status
    shown = pairwatch("pair", locked.root / "open.trf", "--to", "json").json
    assert pairs(shown) == pairs(locked.pairing)


def test_publish_locks_what_was_on_offer_and_not_a_later_change(day):
    boards = day.boards
    day.save("open.trf", registry.write(registry.Report(CORRECTED), "trf").data, refresh=False)
    day.run("publish")
    assert day.boards == boards


def test_redo_replaces_and_undo_brings_back(locked):
    old = locked.boards
    locked.export(CORRECTED)
    assert locked.run("pair", "--redo").code == 0
    assert locked.boards != old
    assert boards_to_import(locked) == set(locked.boards)
    assert locked.run("pair", "--undo").code == 0
    assert locked.boards == old
    assert locked.run("pair", "--undo").code == 3


@pytest.mark.parametrize("command", ["--redo", "--repair", "--undo"])
@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("open.trf", "one of the inputs"),
        ("round.pdf", "no .pdf files"),
        ("out/filled.csv", "holds 1 result"),
    ],
)
def test_a_refused_output_changes_nothing(locked, command, name, refusal):
    locked.export(CORRECTED)
    assert locked.run("pair", "--redo", "--to", "csv").code == 0
    (locked.root / "out/filled.csv").write_text("round,white,black,result\n3,Ann,Bo,1-0\n")

    def files():
        return {path: path.read_bytes() for path in locked.root.rglob("*") if path.is_file()}

    before = files()
    ran = locked.run("pair", command, "-o", locked.root / name)
    assert (ran.code, refusal in ran.messages) == (3, True)
    assert files() == before


def test_an_output_that_fails_late_says_that_the_round_has_changed(locked):
    old = locked.boards
    locked.export(CORRECTED)
    ran = locked.run("pair", "--redo", "-o", locked.root / "out")
    assert (ran.code, "--redo was carried out" in ran.messages) == (5, True)
    assert locked.boards != old


def test_a_locked_round_follows_new_start_numbers(locked):
    boards, numbers = locked.boards, pairs(locked.pairing)
    locked.export(renumbered(EVENT))
    assert locked.boards == boards
    assert pairs(locked.pairing) == [(17 - home, 17 - away) for home, away in numbers]
    assert boards_to_import(locked) == set(boards)


def test_a_lock_outlives_a_corrected_name_of_a_player_or_of_the_event(locked):
    numbers = pairs(locked.pairing)
    entrants = (replace(CORRECTED.entrants[0], name="Playr 0-0001"), *CORRECTED.entrants[1:])
    locked.export(replace(CORRECTED, entrants=entrants))
    assert pairs(locked.pairing) == numbers
    locked.export(replace(CORRECTED, entrants=entrants, name="Spring Open 2027"))
    assert (pairs(locked.pairing), locked.pairing["event"]) == (numbers, "Spring Open 2027")


def test_a_late_entry_does_not_disturb_a_locked_round(locked):
    boards = locked.boards
    locked.export(replace(EVENT, entrants=(*EVENT.entrants, Entrant(17, "Latecomer", 1500))))
    assert locked.boards == boards
    assert "Without a board in the locked round: Latecomer" in locked.status


def test_a_withdrawal_from_a_locked_round_withdraws_the_file_and_proposes_a_repair(locked):
    old = locked.boards
    leavers = old[1][0], old[5][1]
    locked.set("withdrawn:\n" + "".join(f"  - {name}\n" for name in leavers))
    assert (locked.imports, locked.pairing) == ([], None)
    assert "ACT NOW" in locked.status
    assert "The smallest repair" in locked.status
    assert pairwatch("pair", locked.root / "open.trf").code == 1
    assert locked.run("pair", "--repair").code == 0
    assert len(set(old) & set(locked.boards)) >= 5
    assert not set(leavers) & {name for board in locked.boards for name in board}
    assert boards_to_import(locked) == set(locked.boards)


def test_when_the_other_player_won_the_tie_only_that_board_changes(tmp_path):
    day = Day(tmp_path / "cup", "cup")
    day.save("pairwatch.yaml", "system: knockout")
    day.save("entries.csv", "name,rating\n" + "".join(f"P{n},{2400 - 40 * n}\n" for n in range(16)))
    rows = [f"1,{home},{away},1-0\n" for home, away in day.boards]
    beaten, winner = day.boards[3]
    day.save("results.csv", "round,white,black,result\n" + "".join(rows))
    day.run("publish")
    old = day.boards
    rows[3] = rows[3].replace("1-0", "0-1")
    day.save("results.csv", "round,white,black,result\n" + "".join(rows))
    assert day.imports == []
    assert f"{beaten} is out of the knockout" in day.status
    day.run("pair", "--repair")
    assert set(map(frozenset, day.boards)) == {
        frozenset(winner if name == beaten else name for name in board) for board in old
    }


def test_the_import_file_is_retired_once_the_host_shows_the_round(day):
    boards = day.boards
    day.export(imported(EVENT, day.pairing))
    assert (day.imports, day.boards, day.pairing["state"]) == ([], boards, "playing")
    day.export(EVENT)  # an export from before the import
    assert day.imports == []


def test_it_is_retired_even_while_the_settings_are_broken(day):
    pairing = day.pairing
    day.set("sytem: swiss")
    assert day.imports
    day.export(imported(EVENT, pairing))
    assert day.imports == []


def test_the_hosts_own_pairing_wins(locked):
    pairing = locked.pairing
    top = pairing["boards"][0]
    top["home"], top["away"] = top["away"], top["home"]
    locked.export(imported(EVENT, pairing))
    assert set(pairs(locked.pairing)) == set(pairs(pairing))


def test_a_correction_during_play_says_what_it_would_change(day):
    pairing = day.pairing
    day.export(imported(EVENT, pairing))
    assert "would change" not in day.status
    day.export(imported(CORRECTED, pairing))
    assert "would change" in day.status
    assert (pairs(day.pairing), day.imports) == (pairs(pairing), [])


def test_a_round_that_the_host_shows_can_be_redone_until_it_has_a_result(day):
    old = day.pairing
    day.export(imported(CORRECTED, old))
    assert day.run("pair", "--redo").code == 0
    new = day.pairing
    assert pairs(new) != pairs(old)
    assert boards_to_import(day) == set(day.boards)
    day.export(imported(CORRECTED, new))
    assert day.imports == []
    assert day.run("pair", "--undo").code == 0
    assert (pairs(day.pairing), len(day.imports)) == (pairs(old), 1)
    started = imported(CORRECTED, new)
    games = (*started.games[:-1], with_results(started).games[-1])
    day.export(replace(started, games=games))
    assert (day.imports, day.run("pair", "--redo").code) == ([], 3)


def test_one_result_locks_the_round_and_the_other_boards_are_awaited(tmp_path):
    day = Day(tmp_path / "club", "club")
    day.save("pairwatch.yaml", "system: swiss")
    day.save(
        "r1.csv", "round,white,black,result\n" + "".join(f"1,A{n},B{n},1-0\n" for n in range(6))
    )
    boards = day.boards
    rows = [f"2,{home},{away},1-0\n" for home, away in boards]
    day.save("r2.csv", "round,white,black,result\n" + "".join(rows[:-1]))
    assert (day.boards, day.imports) == (boards, [])
    assert f"board 6: {boards[-1][0]} - {boards[-1][1]} has no result" in day.status
    day.save("r2.csv", "round,white,black,result\n" + "".join(rows))
    assert day.pairing["round"] == 3


@pytest.mark.parametrize("name", ["open.trf", "open_r1.trf"])
def test_an_older_export_dropped_late_costs_nothing(day, name):
    boards, points = day.boards, day.points
    day.export(EVENT.after_round(1), name)
    assert (day.boards, day.points) == (boards, points)


def test_rounds_can_be_taken_back_on_purpose(day):
    day.export(EVENT.after_round(1))
    assert "--redo" in day.status
    assert day.run("pair", "--redo").code == 0
    assert (day.pairing["round"], len(day.imports)) == (2, 1)


def test_every_pairing_is_reproduced_from_the_journal_alone(day):
    issued = [pairs(day.pairing)]
    day.export(CORRECTED)
    issued.append(pairs(day.pairing))
    day.run("publish")
    day.set(f"withdrawn: {day.boards[0][0]}")
    day.run("pair", "--repair")
    issued.append(pairs(day.pairing))
    (day.root / "open.trf").unlink()
    (day.root / "pairwatch.yaml").unlink()
    shutil.rmtree(day.root / "out")
    assert len(pairwatch("replay", day.root).text.splitlines()) == 4
    again = [pairwatch("replay", day.root, "--entry", n, "--to", "json").json for n in (1, 2, 3)]
    assert list(map(pairs, again)) == issued


def test_the_journal_only_grows_and_survives_a_torn_line(locked):
    (path,) = locked.root.glob(".pairwatch/events/*/journal.jsonl")
    boards, before = locked.boards, path.read_bytes() + b'\n{"version": 1, "kind": "dra'
    path.write_bytes(before)
    locked.restart()
    locked.export(CORRECTED)
    assert locked.boards == boards
    assert path.read_bytes().startswith(before)
    last = json.loads(path.read_bytes().splitlines()[-1])
    assert {"product", "inputs", "settings"} <= last["made_from"].keys()


def test_a_journal_from_a_later_release_is_refused_and_left_alone(locked):
    (path,) = locked.root.glob(".pairwatch/events/*/journal.jsonl")
    path.write_bytes(later := path.read_bytes() + b'\n{"version": 2}')
    locked.restart()
    locked.export(CORRECTED)
    assert "Upgrade pairwatch" in locked.status
    assert path.read_bytes() == later


def test_a_lock_follows_an_event_that_is_moved_to_a_subfolder(locked):
    boards = locked.boards
    locked.export(CORRECTED)
    (locked.root / "A").mkdir()
    (locked.root / "open.trf").rename(locked.root / "A" / "open.trf")
    locked.refresh()
    assert (locked.boards, len(list(locked.root.glob("out/*/pairings-*")))) == (boards, 1)


def test_a_name_corrected_in_a_later_export_does_not_fork_the_event(locked):
    boards = locked.boards
    locked.export(replace(CORRECTED, name="Springs Open"), "open_b.trf")
    assert (locked.boards, len(list(locked.root.glob("out/*/")))) == (boards, 1)
    locked.export(replace(EVENT, name="Spring Open 2"), "second.trf")
    assert len(list(locked.root.glob("out/*/"))) == 2


def test_rounds_can_be_taken_back_while_there_is_nothing_to_pair(day):
    day.set("pairing: off")
    day.export(EVENT.after_round(1))
    assert day.run("pair", "--redo").code == 0
    assert max(day.points.values()) == 1


def test_a_redo_with_options_is_not_undone_by_the_daemon(day):
    day.run("pair", "--redo", "--system", "dutch")
    assert (day.pairing["system"], day.pairing["state"]) == ("dutch", "locked")


def test_a_ban_against_a_locked_board_is_told_and_fails_the_check(locked):
    locked.set("bans:\n  - {}; {}".format(*locked.boards[0]))
    assert "may not meet" in locked.status
    assert locked.run("check").code == 1


def test_a_tie_corrected_to_level_stops_the_locked_round(tmp_path):
    day = Day(tmp_path / "cup", "cup")
    day.save("pairwatch.yaml", "system: knockout")
    day.save("results.csv", "round,white,black,result\n1,A,D,1-0\n1,B,C,1-0\n")
    day.run("publish")
    day.save("results.csv", "round,white,black,result\n1,A,D,1-0\n1,B,C,½-½\n")
    assert (day.imports, "ACT NOW" in day.status) == ([], True)


def test_a_repair_leaves_the_sound_boards_their_numbers(locked):
    old = locked.boards
    locked.set(f"withdrawn: [{old[7][0]}, {old[2][0]}]")
    locked.run("pair", "--repair")
    kept = [board for board in locked.boards if board in old]
    assert all(old.index(board) == locked.boards.index(board) for board in kept)


def test_a_change_by_hand_is_listed_and_moves_no_other_board(locked):
    boards, pairing = locked.boards, locked.pairing
    last = pairing["boards"][-1]
    last["home"], last["away"] = last["away"], last["home"]
    locked.export(imported(EVENT, pairing))
    assert locked.boards == [*boards[:-1], boards[-1][::-1]]
    assert "the sides were reversed" in locked.status


def test_pairing_again_is_not_suggested_once_the_round_has_a_result(locked):
    event = imported(CORRECTED, locked.pairing)
    locked.export(event)
    assert "--redo" in locked.status
    first = next(game for game in event.games if game.is_open)
    won = replace(first, home_points=1.0, away_points=0.0, status=GameStatus.PLAYED)
    locked.export(replace(event, games=tuple(won if g is first else g for g in event.games)))
    assert "--redo" not in locked.status
    assert "already has results" in locked.run("pair", "--redo").messages


def test_an_import_file_is_retired_although_the_journal_is_lost(day):
    shutil.rmtree(day.root / ".pairwatch")
    day.restart()
    day.export(played(EVENT, 1))
    assert [path.name[:16] for path in day.imports] == ["pairings-round-4"]


def test_the_daemon_never_looks_back(day):
    day.set("after_round: 1")
    assert day.pairing["round"] == 3


def test_a_command_takes_a_folder_for_its_event(locked):
    locked.export(CORRECTED)
    assert pairs(locked.run("pair", "--to", "json").json) == pairs(locked.pairing)
    assert locked.run("standings", "-o", locked.root / "open.trf").code == 3


def test_a_locked_board_is_not_handed_to_another_team_of_the_club(tmp_path):
    day = Day(tmp_path)
    entries = "name\nRooks Team {}\nKnights\nBishops\nPawns\n"
    day.set("system: swiss\n")
    (status,) = day.save("entrants.csv", entries.format(1))
    day.event = status.folder
    assert day.run("publish").code == 0
    day.save("entrants.csv", entries.format(2))
    assert "ACT NOW" in day.status
    assert "Rooks Team 1 is no longer in the files." in day.status
    assert "ROUND 1 CANNOT BE PLAYED AS ANNOUNCED." in day.status
    assert not day.imports


def test_a_corrected_name_on_a_locked_board_is_reported(locked):
    entrants = (replace(EVENT.entrants[0], name="Playr 0-0001"), *EVENT.entrants[1:])
    locked.export(replace(EVENT, entrants=entrants))
    report = '"Player 0-0001" is taken to be "Playr 0-0001"'
    assert report in locked.status
    assert report in " ".join(locked.run("pair", "--to", "json").json["notes"])
