import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.common.workbook import Sheet, write_sheets
from pairwatch.adapters.contract import Report
from pairwatch.core.errors import InputError, UnknownFormat
from pairwatch.core.model import GameStatus
from support.hosts import event_in


def results(*scores, number=1, unit="points"):
    rows = (f"{number},A{at},B{at},{score}\n" for at, score in enumerate(scores))
    return f"round,home,away,home_{unit},away_{unit}\n" + "".join(rows)


WINS = ("1,0", "0,1", "1,0")


def test_a_1_1_among_single_games_is_a_slip():
    with pytest.raises(InputError, match=r"(?s)file0.*A3 - B3 in round 1 is scored 1-1.*goals"):
        event_in(results(*WINS, "1,1"))
    with pytest.raises(InputError, match=r"file1.*A0 - B0 in round 2"):
        event_in(results(*WINS), results("1,1", number=2))


def test_a_0_0_among_single_games_is_lost_by_both():
    event, notices = event_in(results(*WINS, "0,0") + "1,C,bye,1,\n")
    assert list(event.points.values()) == [1, 0, 0, 1, 1, 0, 0, 0, 1]
    assert event.games[-1].status is GameStatus.FORFEIT and "loss for both" in notices


@pytest.mark.parametrize("level", ["0,0", "1,1"])
def test_a_low_scoring_round_is_part_of_its_league(level):
    event, notices = event_in(results("2,1", "3,0", "2,2", "0,4"), results(*WINS, level, number=2))
    assert (event.points[7], event.points[8], notices) == (1, 3, "")


@pytest.mark.parametrize("last", ["0,0", "1,1", "1,0"])
def test_the_heading_can_say_that_they_are_matches(last):
    event, notices = event_in(results(*WINS, last, unit="goals"))
    assert event.matches and event.points[1] == 2 and not notices
    assert event_in(registry.write(Report(event), "csv").data)[0].points == event.points


def test_a_lone_match_score_is_pointed_out():
    assert "scored 2-0, so all results count as matches" in event_in(results(*WINS, "2,0"))[1]


def test_a_score_far_above_the_boards():
    usual = ("2.5,1.5", "2,2", "1,3")
    with pytest.raises(InputError, match="25-15, but most matches add up to 4"):
        event_in(results(*usual, "25,15"))
    assert "add up to 4" in event_in(results(*usual, "4,3"))[1]
    assert "add up to 4" in event_in(results(*usual, "3,2"))[1]
    assert not event_in(results("3,1", "2,2", "1,3", "3,2"))[1]  # these may be goals


def test_a_column_of_points_is_harmless_until_somebody_has_any():
    assert len(event_in("name,rating,points\nAnn,2000,0\nBo,1900,\n")[0].entrants) == 2
    with pytest.raises(UnknownFormat, match="delete the column of points"):
        event_in("name,rating,points\nAnn,2000,0\nBo,1900,1\n")


def test_a_sheet_of_standings_is_passed_over():
    entries = Sheet("Entrants", [["name", "rating"], ["Ann", 2000], ["Bo", 1900]])
    table = Sheet("Table", [["name", "rating", "points"], ["Ann", 2000, 1]])
    event, notices = event_in(write_sheets([entries, table]))
    assert len(event.entrants) == 2 and '"Table" was not read' in notices
