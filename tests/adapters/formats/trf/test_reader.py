import unicodedata
from datetime import date

import pytest

from pairwatch.adapters.common.dates import possible_dates
from pairwatch.adapters.formats import trf
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, TooLarge
from pairwatch.core.model import Acceleration, Ban, Bye, ByeKind, Game, GameStatus, Side, Structure
from support.trf import FOUR, player, read, source


@pytest.mark.parametrize(
    ("white", "black", "game"),
    [
        ("2 w 1", "1 b 0", Game(1, 1, 2, 1, 0)),
        ("2 B =", "1 W 0", Game(1, 2, 1, 0, 0.5)),
        ("2 w d", "1 b D", Game(1, 1, 2, 0.5, 0.5, rated=False)),
        ("2 w -", "1 b -", Game(1, 1, 2, status=GameStatus.FORFEIT)),
        ("2 - -", "1 - +", Game(1, 1, 2, 0, 1, GameStatus.FORFEIT, sides_known=False)),
        ("2 w  ", "1 b  ", Game(1, 1, 2, status=GameStatus.OPEN)),
        ("2 w Z", "1 b Z", Game(1, 1, 2, status=GameStatus.OPEN)),
    ],
)
def test_results(white, black, game):
    assert read(player(1, "", white), player(2, "", black)).event.games == (game,)


@pytest.mark.parametrize(
    ("cell", "kind"),
    [
        ("0000 - U", ByeKind.PAIRING),
        ("       U", ByeKind.PAIRING),
        ("0000 - +", ByeKind.PAIRING),
        ("0000 - F", ByeKind.FULL),
        ("0000 - h", ByeKind.HALF),
        ("0000 - =", ByeKind.HALF),
        ("0000 - Z", ByeKind.ZERO),
        ("0000 - -", ByeKind.ABSENT),
        ("", ByeKind.ABSENT),
    ],
)
def test_byes(cell, kind):
    assert read(*FOUR, player(5, "", cell)).event.byes[0] == Bye(1, 5, kind)


@pytest.mark.parametrize("points", [0.0, 0.5])
def test_requests_for_the_next_round_are_unscored(points):
    event = read(*FOUR, player(5, points, "", "", "0000 - H"), "XXZ 1", "240 F   3    2").event
    kinds = [(bye.entrant, bye.kind) for bye in event.sitting_out(3)]
    assert kinds == [(1, ByeKind.ABSENT), (2, ByeKind.FULL), (5, ByeKind.HALF)]
    assert (event.last_round, event.points[5], event.points[2]) == (2, 0, 1.5)


def test_filler_in_everyones_next_round_asks_for_nothing():
    assert read(*(f"{line}  0000 -  " for line in FOUR)).event.byes == ()


def test_header_and_pairing_records():
    event = read(
        *("012 Spring  Open", "042 May 29, 2020", "XXR 5", "XXC black1", "212 PTS,BH/C1,SB"),
        *FOUR,
        *("XXP 1 4", "260   3   4    2    3", "XXA    1  1.0  0.0  0.5"),
        "250       1.0   2   2    2    3",
    ).event
    assert (event.name, event.origin.start_date) == ("Spring Open", date(2020, 5, 29))
    assert (event.planned_rounds, event.rules.first_side) == (5, Side.AWAY)
    assert event.rules.tiebreaks == ("BH/C1", "SB")
    assert event.constraints.bans == (Ban(frozenset({1, 4})), Ban(frozenset({2, 3}), range(3, 5)))
    bonuses = [(1, 1, 1), (2, 2, 1), (3, 2, 1), (1, 3, 0.5)]
    assert event.constraints.accelerations == tuple(Acceleration(*bonus) for bonus in bonuses)


def test_baku_acceleration_is_worked_out():
    event = read("142 9", "192 FIDE_DUTCH_BAKU", *(player(n, 0.0) for n in range(1, 10))).event
    assert {item.entrant for item in event.constraints.accelerations} == set(range(1, 7))
    assert [item.points for item in event.constraints.accelerations if item.entrant == 1] == [
        1,
        1,
        1,
        0.5,
        0.5,
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("192 FIDE_DUTCH", (Structure.SWISS, "FIDE_DUTCH", False)),
        ("092 Individual FIDE Dubov", (Structure.SWISS, "", False)),
        ("192 FIDE_ROUNDROBIN", (Structure.ROUND_ROBIN, "", False)),
        ("192 CUSTOM_KNOCKOUT", (Structure.KNOCKOUT, "", False)),
        ("092 Rapid", (Structure.SWISS, "", True)),
    ],
)
def test_declarations(line, expected):
    declared = read(line, *FOUR).event.origin.declared
    assert (declared.structure, declared.fide_system, declared.assumed) == expected


def test_national_ratings_follow_record_172():
    national = "FRA" + player(1, "", rating=2200)[3:]
    assert read("172 FRA NIDOF", *FOUR, national).event.by_id[1].rating == 2200
    assert read("172 FRA FIDON", *FOUR, national).event.by_id[1].rating == 2000


def with_points(*points):
    return [f"{line[:80]}{each:4.1f}{line[84:]}" for line, each in zip(FOUR, points, strict=True)]


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["162  W 3.0    D 1.0"], (4, 4, 3, 0)),
        (["XXS W=3 D=1 FW=2"], (4, 4, 2, 0)),
        (["XXS BW=1.5"], (1.5, 2, 1, 0)),
        (["BBW  2.0", "BBL  0.5"], (2.5, 2.5, 2.5, 0.5)),
        (["299          -1.0  002    1"], (0.5, 1.5, 1, 0)),
        (["299 +       0.5   2    3"], (1.5, 1.5, 0.5, 0)),
    ],
)
def test_declared_scoring(lines, points):
    reading = read(*lines, *with_points(*points))
    assert (tuple(reading.event.points.values()), reading.notices) == (points, ())


@pytest.mark.parametrize(
    ("lines", "points", "notice"),
    [
        (with_points(4, 4, 3, 0), (4, 4, 3, 0), "a win is worth 3"),
        (with_points(1, 1, 0, 0), (1.5, 1.5, 1, 0), "leave out the latest"),
        ([*FOUR, player(5, 0.5, "0000 - U")], (1.5, 1.5, 1, 0, 0.5), "pairing's bye 0.5"),
        ([*FOUR, player(5, 0.5, "-  ")], (1.5, 1.5, 1, 0, 0.5), "byes that no round shows"),
    ],
)
def test_points_fields_that_can_be_explained(lines, points, notice):
    reading = read(*lines)
    assert tuple(reading.event.points.values()) == points
    assert notice in reading.notices[0].message


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (["012 Open", "062 4"], None, "unfinished"),
        (["062 5", *FOUR], 1, "cut short"),
        (FOUR[:3], 2, "not in the file"),
        ([*FOUR, FOUR[0]], 5, "also used on line 1"),
        (with_points(1.5, 1.5, 0.5, 0), 3, "cannot be known"),
        ([player(1, 1.0, "2 w 1"), player(2, 1.0, "1 b 1")], 1, "disagree on the result"),
        ([player(1, 1.0, "2 w 1"), player(2, 0.0, "1 b  ")], 1, "disagree on the result"),
        ([player(1, 1.0, "2 w 1"), player(2, 0.0, "1 w 0")], 1, "disagree on the colours"),
        ([player(1, 1.0, "2 w 1"), player(2, 0.0)], 1, "no opponent"),
        ([player(1, 1.0, "2 w 7"), player(2, 0.0, "1 b 0")], 1, "Round 1 reads"),
        ([player(1, 0.0, name="x" * 35)], 1, "not in their columns"),
        ([*FOUR, "XXZ 9"], 5, "number 9"),
        ([*FOUR, "142 5", "XXR 7"], 6, "both 5 and 7"),
    ],
)
def test_faults_are_named(lines, line, words):
    assert trf.recognises(source(*lines))
    with pytest.raises(InputError, match=words) as caught:
        read(*lines)
    assert caught.value.notice.line == line


@pytest.mark.parametrize("kept", [30, -4, -2])
def test_a_last_line_cut_short_is_refused(kept):
    text = "\n".join([*FOUR, player(5, 0.0, "0000 - Z", "0000 - Z", "0000 - H")[:kept]])
    with pytest.raises(InputError, match="cut short"):
        trf.read(Source("cut.trf", text.encode()))


def test_too_many_rounds_are_refused():
    with pytest.raises(TooLarge):
        read(player(1, 0.0, *["0000 - Z"] * 101))


@pytest.mark.parametrize("name", ["Żółć, Łucja", "Дубровская, Анна", "Öz, Jo", "Müllerßé, Zoë Éa"])
def test_columns_may_count_characters_bytes_or_letters(name):
    clean = player(1, 1.5, "3 w 1", "2 b =", name=name)
    in_bytes = clean[:14] + name + clean[14 + len(name.encode()) :]
    for line in (in_bytes, unicodedata.normalize("NFD", clean)):
        assert read(line, *FOUR[1:]).event == read(clean, *FOUR[1:]).event


@pytest.mark.parametrize(
    "text", ["2005/07/28", "2005-07-28", "28. 07. 2005", "7/28/2005", "28 July 2005", "20050728"]
)
def test_date_spellings(text):
    assert possible_dates(text) == [date(2005, 7, 28)]


def test_an_ambiguous_date_is_settled_by_the_last_day_or_reported():
    settled = read("042 04/05/2025", "052 04/07/2025", *FOUR)
    assert (settled.event.origin.start_date, settled.notices) == (date(2025, 4, 5), ())
    assert "two ways" in read("042 04/05/2025", *FOUR).notices[0].message
