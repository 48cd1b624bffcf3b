"""What pairwatch does, says or asks when nothing is set."""

import shutil

import pytest

from pairwatch import api
from support.running import pairwatch
from support.shared import ROOT
from support.trf import player

CASES = ROOT / "tests" / "cases"


def saved(folder, text, name="entries.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize("system", ["schwenk", "random"])
def test_two_fields_of_one_size_draw_different_lots(tmp_path, system):
    def boards(word):
        path = saved(tmp_path, "\n".join(["team", *(f"{word} {row}" for row in range(1, 17))]))
        return [(board.home, board.away) for board in api.load(path, system=system).pair().boards]

    assert boards("Rovers") == boards("Rovers") != boards("United")


@pytest.mark.parametrize("command", ["pair", "standings", "odds", "prizes"])
def test_a_longer_tie_does_not_reopen_a_round_unasked(tmp_path, command):
    folder = shutil.copytree(CASES / "longer-final", tmp_path / "cup")
    settings = "system: knockout\nprizes: 10\n"
    saved(folder, f"{settings}games_per_tie: 5\n", "pairwatch.yaml")
    asked = pairwatch(command, folder)
    over, in_play = (line for line in asked.messages.splitlines() if "games_per_tie:" in line)
    assert (asked.code, asked.text) == (3, "")
    saved(folder, settings + over.strip(), "pairwatch.yaml")
    assert pairwatch(command, folder).code == 0
    assert pairwatch("pair", folder, "--to", "json").json["boards"][0]["games"] == 5
    saved(folder, settings + in_play.strip(), "pairwatch.yaml")
    assert "How long" not in pairwatch(command, folder).messages
    assert "2-0 after 2 of its 5 games" in pairwatch("pair", folder).messages


@pytest.mark.parametrize(
    "rows",
    [
        ["A,D,1-0", "D,A,0-1", "B,C,1-0", "C,B,0-1"],  # every tie is as far on
        ["A,D,1-0", "D,A,0-1", "A,D,1-0", "B,C,1-0", "C,B,0-1"],  # one went on after 2-0
        ["A,D,1-0", "D,A,0-1", "A,D,", "D,A,", "A,D,", "B,C,1-0", "C,B,1-0", "B,C,1-0"],
    ],
)
def test_a_series_in_play_is_ranked_without_a_question(tmp_path, rows):
    path = saved(tmp_path, "\n".join(["round,home,away,result", *(f"1,{row}" for row in rows)]))
    assert pairwatch("standings", path, "--system", "knockout", "--games-per-tie", "5").code == 0


@pytest.mark.parametrize("rows", [149, 150, 151])
def test_a_start_list_that_may_be_cut_is_asked_about(tmp_path, rows):
    lines = (f"{number}\t\tPlayer {number}\t{2400 - number}" for number in range(1, rows + 1))
    path = saved(tmp_path, "\n".join(["Starting rank", "No.\t\tName\tRtg", *lines]), "list.txt")
    settings = {"system": "swiss"}
    if rows == 150:
        with pytest.raises(api.Question, match="whole start list") as asked:
            api.load(path, **settings).pair()
        settings |= {answer.key: answer.value for answer in asked.value.answers}
    assert len(api.load(path, **settings).pair().boards) == rows // 2


def test_a_trf_s_mistakes_come_together(tmp_path):
    header = ["012 Open", "062 9", "XXR many", "XXC green", "XXS W=x", "XXP 1 7", "XXZ 8", "152 ?"]
    lines = [*header, player(1, 0), player(2, 0), player(3, 0, "   x w 1")]
    with pytest.raises(api.InputError) as raised:
        api.load(saved(tmp_path, "\n".join(lines) + "\n", "open.trf"))
    assert [notice.line for notice in raised.value.notices] == [2, 3, 4, 5, 6, 7, 8, 11]


def test_squads_lose_no_clubs_in_a_trf():
    ran = pairwatch("convert", CASES / "squads", "--to", "trf")
    assert (ran.code, "clubs" in ran.messages) == (0, False)


def test_nobody_has_a_place_before_round_1(tmp_path):
    ran = pairwatch(
        "prizes", saved(tmp_path, "name,rating\nAnn,1500\nBo,1600"), "--system", "swiss"
    )
    assert ("No game has been played" in ran.text, "Ann" in ran.text) == (True, False)


@pytest.mark.parametrize(
    ("heading", "cells", "resting"),
    [
        ("Status", ["paid", "Withdrawn", "", "waiting list"], {"B": 0, "D": 0}),
        ("Withdrawn", ["no", "x", "", ""], {"B": 0}),
        ("Byes", ["", '"1, 3"', "R2", "-"], {"B": 0.5}),
        ("Byes", ["0", "1", "0", "0"], {}),
        ("Notes", ["withdrew last year", "", "", ""], {}),
    ],
)
def test_withdrawals_and_byes_in_the_entry_list(tmp_path, heading, cells, resting):
    rows = map(",".join, zip("ABCDEF", [*cells, "", ""], strict=True))
    job = api.load(saved(tmp_path, "\n".join([f"Player,{heading}", *rows])), system="swiss")
    pairing, event = job.pair(), job.event
    paired = {*pairing.byes, *(who for board in pairing.boards for who in (board.home, board.away))}
    points = {bye.entrant: event.bye_points(bye) for bye in pairing.sitting_out}
    assert {e.name: points.get(e.id, 0) for e in event.entrants if e.id not in paired} == resting
    assert ("Columns not used" in str(job.notices[0])) == (not resting)


def test_a_league_s_assumed_scoring_is_named(tmp_path):
    path = saved(tmp_path, "round,home,away,result\n1,A,B,2-2\n1,C,D,3-0", "results.csv")
    assert "scoring: 3-1-0" in pairwatch("standings", path).messages
    assert not api.load(path, scoring="2-1-0").notices


def test_a_ranking_that_may_be_elo_is_asked_about(tmp_path):
    path = saved(tmp_path, "Player,Ranking\nA,1812\nB,1640\nC,2200")
    with pytest.raises(api.Question, match="as Elo ratings might") as asked:
        api.load(path)
    byes = {
        answer.value: api.load(path, system="standard", rating_scale=answer.value).pair().byes
        for answer in asked.value.answers
    }
    assert byes == {"elo": (3,), "rank": (2,)}
