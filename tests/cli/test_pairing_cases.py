"""Small fields, no-shows, seeds and Baku's group, through the commands and the engine."""

import shutil
from pathlib import Path
from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.cli.engine.main import main
from pairwatch.core.seeding import seeding
from pairwatch.daemon.selection import Selection
from pairwatch.job.load import job_from
from support.running import pairwatch
from support.trf import player, source

CASES = Path(__file__).parents[1] / "cases"
SWISS_SYSTEMS = ["dutch", "swiss", "ladder"]


def engine(*arguments):
    return pairwatch(*arguments, entry=main)


def copy(case, tmp_path):
    return shutil.copytree(CASES / case, tmp_path / case)


def saved(tmp_path, *lines):
    (tmp_path / "event.trf").write_bytes(source(*lines).data)
    return tmp_path / "event.trf"


def after_one_round(tmp_path, plan, cells):
    games = {1: "3 w 1", 2: "4 b 1", 3: "1 b 0", 4: "2 w 0"}
    return saved(tmp_path, plan, *(player(n, float(n < 3), games[n], *cells) for n in games))


@pytest.mark.parametrize("system", SWISS_SYSTEMS)
@pytest.mark.parametrize("name", ["lichess.trf", "xxz.trf"])
def test_nobody_is_paired_when_all_have_withdrawn(name, system):
    ran = pairwatch("pair", CASES / "all-withdrawn" / name, "--system", system)
    assert (ran.code, ran.data) == (1, b"")
    assert "Nobody is left" in ran.messages


def test_lichess_marks_withdrawals_in_the_last_round_too(tmp_path):
    text = (CASES / "all-withdrawn/lichess.trf").read_text().replace("XXR 3", "XXR 2")
    (tmp_path / "in.trf").write_text(text)
    ran = engine("--dutch", tmp_path / "in.trf", "-p")
    assert (ran.code, ran.messages[:23]) == (1, "No valid pairing exists")


@pytest.mark.parametrize(("plan", "filled", "code"), [(3, 1, 1), (3, 2, 0), (2, 1, 0)])
def test_cells_filled_to_the_last_round_withdraw_nobody(tmp_path, plan, filled, code):
    path = after_one_round(tmp_path, f"XXR {plan}", ["0000 - Z"] * filled)
    assert pairwatch("pair", path).code == code


@pytest.mark.parametrize("system", SWISS_SYSTEMS)
def test_a_lone_entrant_gets_the_bye(system, monkeypatch):
    monkeypatch.setenv("PAIRWATCH_SYSTEM", system)
    ran = engine("--dutch", CASES / "one-present/e.trf", "-p")
    assert (ran.code, ran.data) == (0, b"1\n1 0\n")


def test_the_event_goes_on_after_a_round_of_one(tmp_path):
    pairwatch("pair", CASES / "one-present/e.trf", "-o", tmp_path / "after.trf")
    second = pairwatch("pair", tmp_path / "after.trf", "--system", "dutch", "--to", "json").json
    assert (second["round"], len(second["boards"])) == (2, 1)
    lines = player(1, 2.0, "0000 - U", "2 b 1"), player(2, 0.0, "0000 - Z", "1 w 0")
    table = pairwatch("standings", saved(tmp_path, "XXR 3", *lines), "--to", "json").json
    assert [row["points"] for row in table["rows"]] == [2, 0]


def test_a_host_s_only_entrant_gets_the_bye(tmp_path):
    assert engine(saved(tmp_path, "XXR 3", player(1, 0.0)), "-p").data == b"1\n1 0\n"


def test_a_knockout_that_everyone_has_left_is_not_paired(tmp_path):
    (tmp_path / "entries.csv").write_text("name,rating\nAnn,1500\nBob,1600\n")
    (tmp_path / "pairwatch.yaml").write_text("system: knockout\nwithdrawn: [Ann, Bob]")
    assert pairwatch("pair", tmp_path).code == 1


def test_a_lone_entrant_gets_no_second_bye(tmp_path):
    lines = player(1, 1.0, "2 w 1"), player(2, 0.0, "1 b 0"), player(3, 1.0, "0000 - U")
    ran = pairwatch("pair", saved(tmp_path, "XXR 3", "XXZ 1 2", *lines))
    assert ran.code == 1
    assert "had the bye in round 1" in ran.messages


def test_a_draft_names_who_forfeited_and_its_advice_withdraws_them(tmp_path):
    folder = copy("no-show", tmp_path)
    ran = pairwatch("pair", folder)
    assert "Baker,Ned forfeited round 1" in ran.messages
    (found,) = pairwatch("pair", folder, "--to", "json").json["no_shows"]
    assert (found["id"], found["round"]) == (4, 1)
    assert pairwatch("watch", folder, "--once").code == 0
    status = next(folder.glob("out/*/status.txt"))
    assert "Baker,Ned forfeited round 1" in "".join(status.read_text("utf-8").splitlines()[:6])
    with (folder / "pairwatch.yaml").open("a") as settings:
        settings.write(ran.messages[ran.messages.index("withdrawn:") :])
    again = pairwatch("pair", folder, "--to", "json").json
    assert (again["no_shows"], [out["id"] for out in again["sitting_out"]]) == ([], [4])


def test_a_locked_round_is_past_the_warning(tmp_path):
    folder = copy("no-show", tmp_path)
    pairwatch("watch", folder, "--once")
    (status,) = Selection([folder], None).publish(every=False)
    assert status.shown
    assert not status.no_shows
    assert "forfeited round" not in pairwatch("pair", folder).messages


def test_both_sides_of_a_double_forfeit_are_named(tmp_path):
    cells = {1: "3 w -", 2: "4 b 1", 3: "1 b -", 4: "2 w 0"}
    path = saved(tmp_path, "XXR 3", *(player(n, float(n == 2), cells[n]) for n in cells))
    found = pairwatch("pair", path, "--to", "json").json["no_shows"]
    assert {who["id"] for who in found} == {1, 3}


@pytest.mark.parametrize("ids", [False, True])
def test_an_engine_finds_no_difference_in_a_trf_made_of_tables(tmp_path, ids):
    folder = copy("trf-seeds", tmp_path)
    if ids:
        lines = (folder / "entries.csv").read_text().splitlines()
        rows = (f"{number or 'id'},{line}\n" for number, line in enumerate(lines))
        (folder / "entries.csv").write_text("".join(rows))
    assert pairwatch("convert", folder, "-o", tmp_path / "x.trf").code == 0
    assert engine("--dutch", tmp_path / "x.trf", "-c").text == "x: Round #1\n"
    assert (b"XXC rank" in (tmp_path / "x.trf").read_bytes()) == ids


NAMING_WRITERS = "trf trf-vega trf-sharly swiss-manager swiss-manager-xml bracket-xml xlsx csv"
NAMING_WRITERS += " challonge-json challonge-xml chess-results-html chess-results-xlsx"


@pytest.mark.parametrize("name", NAMING_WRITERS.split())
def test_every_writer_keeps_the_seeding(tmp_path, name):
    dice = Random(name)
    rows = (f"P{letter},{dice.choice([1500, 1700, 1900, ''])}\n" for letter in "qwertyuio")
    (tmp_path / "entries.csv").write_text("name,rating\n" + "".join(rows))
    (tmp_path / "pairwatch.yaml").write_text("system: dutch\nrounds: 5\n")
    output = tmp_path / f"written{registry.FORMATS[name].suffix}"
    assert pairwatch("convert", tmp_path / "entries.csv", "--to", name, "-o", output).code == 0
    before, after = (job_from([path]).event for path in (tmp_path / "entries.csv", output))
    seeds = [before.by_id[who].name for who in seeding(before)]
    assert [after.by_id[who].name for who in seeding(after)] == seeds
    if name not in ("csv", "xlsx"):
        assert [after.by_id[who].name for who in sorted(after.by_id)] == seeds


def test_a_list_of_pairs_has_the_numbers_of_the_trf(tmp_path):
    folder = copy("trf-seeds", tmp_path)
    pairwatch("convert", folder, "-o", tmp_path / "x.trf")
    listed = pairwatch("pair", folder, "--to", "engine")
    assert listed.data == engine("--dutch", tmp_path / "x.trf", "-p").data
    assert "numbered by seed" in listed.messages


@pytest.mark.parametrize("to", [None, "trf-vega"])
def test_xxc_rank_seeds_by_the_order_of_the_lines(tmp_path, to):
    path = CASES / "xxc-rank/e.trf"
    if to:
        pairwatch("convert", path, "--to", to, "-o", path := tmp_path / "copy.trf")
    assert engine("--dutch", path, "-p").text == "4\n3 5\n4 1\n8 7\n6 2\n"


def test_a_late_entry_does_not_move_the_last_of_group_a():
    late, explicit = (CASES / f"baku-late/r2-late{end}.trf" for end in ("", "-explicit"))
    assert engine(late, "-p").data == engine(explicit, "-p").data != b""
    assert accelerated(late) == accelerated(explicit) == set(range(1, 9))


def accelerated(path):
    return {bonus.entrant for bonus in job_from([path]).event.constraints.accelerations}


def test_a_late_entry_above_the_last_of_group_a_joins_it(tmp_path):
    cells = {1: "3 w 1", 2: "0000 - H", 3: "1 b 0", 4: "5 w 1", 5: "4 b 0"}
    points = {"1": 1.0, "H": 0.5, "0": 0.0}
    lines = (player(n, points[cell[-1]], cell) for n, cell in cells.items())
    assert accelerated(saved(tmp_path, "142 5", "192 FIDE_DUTCH_BAKU", *lines)) == {1, 2, 3}


def test_group_a_is_taken_from_those_whom_the_settings_leave_in_round_1(tmp_path):
    path = saved(tmp_path, "142 5", "192 FIDE_DUTCH_BAKU", *(player(n, 0.0) for n in range(1, 6)))
    assert accelerated(path) == {1, 2, 3, 4}
    (tmp_path / "pairwatch.yaml").write_text("withdrawn: [5]")
    assert accelerated(path) == {1, 2}
