from itertools import permutations

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.core.errors import InputError, NotReady, UnknownFormat
from pairwatch.core.model import Game, GameStatus
from pairwatch.core.pairing.next_round import pair
from support.hosts import POINTS, event_in, example, read, without_lines
from support.shared import CORPUS, needs_shared

EXPORT, TABLE, BOARDS = (
    example(f"vega/{name}") for name in ("engine26.trf", "crosstable.txt", "SortedPairs.txt")
)
NEXT_BOARDS = BOARDS.replace("round 2", "round 3")


@pytest.mark.parametrize("files", list(permutations([EXPORT, TABLE, BOARDS])), ids=range(6))
def test_the_folder_is_one_event_in_any_order(files):
    event, notices = event_in(*files)
    assert (event.points, event.planned_rounds, notices) == (POINTS, 5, "")
    assert (event.by_id[2].name, event.by_id[2].birth) == ("Brändli, Urs", "1986/04/12")
    assert Game(1, 8, 4, 0, 1, GameStatus.FORFEIT) in event.games  # its colours are only in the TRF
    assert event.origin.start_date is None
    assert pair(event).round == 3


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ((EXPORT, BOARDS), "Round 2, board 1: Brändli, Urs - Abara, Nia has no result"),
        ((EXPORT, TABLE, NEXT_BOARDS), "Round 3, board 1"),
    ],
)
def test_a_round_that_vega_has_paired_is_not_paired_again(files, words):
    with pytest.raises(NotReady, match=words):
        pair(event_in(*files)[0])


@pytest.mark.parametrize(("white", "black"), [("W3 ", "B4 "), ("-W3", "-B4"), ("-- ", "-- ")])
def test_a_game_still_running_is_awaited_however_it_is_shown(white, black):
    changes = ("+W3", white), ("-B4", black), ("2.0 |", "1.0 |")
    event, _ = event_in(EXPORT, BOARDS, example("vega/crosstable.txt", *changes))
    assert [game for game in event.games if game.status is GameStatus.OPEN] == [
        Game(2, 4, 3, status=GameStatus.OPEN, board=2)
    ]


def test_missing_results_and_players_are_named():
    assert "end with round 1" in str(event_in(EXPORT, NEXT_BOARDS)[0].origin.gaps[0])
    late = BOARDS.replace("Haas, Lene", "Zaugg, Eva")
    assert "Zaugg, Eva" in str(event_in(EXPORT, late)[0].origin.gaps[0])


def test_namesakes_and_cut_names_find_their_players():
    def renamed(text, long):
        return text.replace("Dorn, Mila", "Abara, Nia").replace("Farrow, Gil", long)

    table = renamed(TABLE, "Farrow-Montgomery, G")
    event, _ = event_in(table, renamed(BOARDS, "Farrow-Montgomery, Gil").replace("Gil   ", "Gi", 1))
    assert (event.points, event.origin.gaps) == (POINTS, ())
    assert event.by_id[6].name == "Farrow-Montgomery, Gil"
    assert {game.board: game.home for game in event.games if game.round == 2} == {1: 2, 2: 4, 3: 5}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TABLE.replace("+W5", "+W6"), "line 7: In round 1 Abara, Nia has"),
        (TABLE.replace("-B1", "+B1"), "line 7: In round 1"),
        (TABLE.replace("2.0 |", "2.5 |"), "line 10: Dorn, Mila has 2½"),
        (without_lines(TABLE, "  8 "), "no game against a player"),
        (TABLE.replace("+PAB", ""), "line 14: This is not a number"),
        (without_lines(BOARDS, "Abara"), "Board 1 is not listed alike"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_named(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_the_standings_say_which_files_to_use():
    with pytest.raises(UnknownFormat, match=r"Use crosstable\.txt"):
        read("Standings at round 2\n\nPos   N     NAME      g | FRtg  NRtg  Fed |  Pts      BH\n")


def test_vegas_trf_is_padded_by_bytes_even_from_one_padded_by_letters():
    reading = read(example("sharly-chess/lakeside.trf"))
    data = registry.write(Report(reading.event, (reading,)), "trf-vega").data
    lines = [line for line in data.splitlines() if line.startswith(b"001")]
    assert [int(line[48:52]) for line in lines] == [one.rating for one in reading.event.entrants]
    assert b"\n142 5\r" in data
    assert "Brändli".encode() in data


@needs_shared
def test_the_public_folder_has_the_points_of_its_table_and_its_trf():
    names = ("trf/vega12_engine26.trf", "vega-text/SortedPairs.txt", "vega-text/crosstable.txt")
    export, boards, table = ((CORPUS / name).read_bytes() for name in names)
    rows = (line.split("|")[0].split() for line in table.decode().splitlines()[7:16])
    points = {int(row[0]): float(row[-1]) for row in rows}
    for files in ([table], [table, boards], [export, boards], [export, boards, table]):
        event, _ = event_in(*files)
        assert (event.points, event.by_id[1].name) == (points, "Baumann, Lukas")
        assert pair(event).round == 4
