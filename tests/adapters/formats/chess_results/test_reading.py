from itertools import combinations

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.formats.chess_results.crosstable import berger_round
from pairwatch.adapters.formats.chess_results.tiebreaks import code_of
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, TooLarge, UnknownFormat
from pairwatch.core.model import ByeKind, GameStatus
from support.chess_results import CROSSTABLE, pasted

POINTS = {1: 1.5, 2: 1.5, 3: 1, 4: 0.5, 5: 1}


def test_a_crosstable():
    event = pasted(CROSSTABLE).event
    assert (event.name, event.points) == ("Harbour Open", POINTS)
    assert [(game.home, game.away, game.status) for game in event.games[:2]] == [
        (1, 3, GameStatus.PLAYED),
        (4, 2, GameStatus.FORFEIT),
    ]
    assert [bye.kind for bye in event.byes] == [ByeKind.PAIRING, ByeKind.HALF]
    assert (event.by_id[1].title, event.by_id[5].rating) == ("IM", None)


@pytest.mark.parametrize(
    ("language", "header", "colours"),
    [
        ("de", "Nr.||Name|Elo|Land|1.Rd|2.Rd|Pkt.|Rg.", "ws"),
        ("es", "No.||Nombre|Elo|FED|1.Rd|2.Rd|Pts.|Rk.", "wb"),
        ("es", "No.||Nombre|Elo|FED|1.Rd|2.Rd|Pts.|Rk.", "bn"),
        ("pt", "Nº.||Nome|EloI|FED|1.Rd|2.Rd|Pts.|Rk.", "wb"),
        ("ru", "Ном.||Имя|Рейт.|ФЕД.|1.Тур|2.Тур|Очки|Место", "бч"),
    ],
)
def test_other_languages(language, header, colours):
    rows = [row.split("|") for row in CROSSTABLE.splitlines()[4:]]
    for row in rows:
        row[5:7] = (cell.translate(str.maketrans("wb", colours)) for cell in row[5:7])
    reading = pasted("\n".join([header, *map("|".join, rows)]))
    clean = pasted(CROSSTABLE).event
    assert reading.language == language
    assert (reading.event.entrants, reading.event.games) == (clean.entrants, clean.games)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("|", ";").encode("windows-1252"),
        lambda text: text.replace(",5", ".5").replace("|", ",").encode("utf-8-sig"),
        lambda text: text.replace("|", "\t").replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: text.replace("|", " ; ").replace("w", "W").replace("Rd", "RD").encode(),
        lambda text: ("Home;FAQ\nLogin\n" + text.replace("|", ";").replace("½", "0,5")).encode(),
    ],
)
def test_as_people_save_it(saved):
    assert registry.read(Source("a.csv", saved(CROSSTABLE))).event == pasted(CROSSTABLE).event


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1b0", "1b1", "two sides of a game disagree in round 1"),
        ("1b0", "1w0", "disagree"),
        ("1b0", "2b0", "disagree"),
        ("1b0", "1b", "disagree"),
        ("1b0", "1b-", "disagree"),
        ("3w1", "3w0", "add up to ½, but the table says 1½"),
        ("-½", "-1", "add up to 1"),
        ("-½", "lost", "neither a game nor a bye"),
        ("5||Gran Fay|0|ISL|-1|3b0|1|4\n", "", "Opponent 5 has no row"),
        ("5||Gran", "4||Gran", "Number 4 is also on line"),
        ("1.Rd", "3.Rd", "do not run from 1"),
    ],
)
def test_a_damaged_crosstable_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        pasted(CROSSTABLE.replace(old, new))


def swiss_round(size, rows):
    cells = (f"{each + 1}w1" if each % 2 else f"{each - 1}b0" for each in range(1, size + 1))
    table = [f"{at}|P {at}|{cell}" for at, cell in enumerate(cells, 1)]
    return table[:rows]


def test_150_rows_are_cut_only_if_something_is_missing():
    whole, notices = combine([pasted("\n".join(["No.|Name|1.Rd", *swiss_round(150, 150)]))])
    assert len(whole.games) == 75 and not whole.origin.gaps and not notices
    halves = [f"{at}|P {at}|{at + 150}w1" for at in range(1, 151)]
    cut, _ = combine([pasted("\n".join(["No.|Name|1.Rd", *halves]))])
    assert "cut at 150 rows" in str(cut.origin.gaps[0])
    listed = ["Alphabetical list", "No.|Name|Rtg", *(f"{2 * n}|P {n}|0" for n in range(1, 151))]
    assert "cut at 150 rows" in str(combine([pasted("\n".join(listed))])[0].origin.gaps[0])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["No.|Name|1.Rd", *swiss_round(10_002, 10_002)]),
        "\n".join(["No.|Name|1.Rd", *swiss_round(30_000, 30_000)]),
        "No.|Name|" + "|".join(f"{n}.Rd" for n in range(1, 102)) + "\n1|A",
        "Round 101\nBo.|White|Result|Black\n1|A||B",
    ],
    ids=["entrants", "lines", "columns", "round"],
)
def test_limits(text):
    with pytest.raises(TooLarge):
        pasted(text)


def test_a_crosstable_with_an_empty_round_is_only_a_part():
    event, _ = combine([pasted("No.|Name|1.Rd|2.Rd\n1|A||2w1\n2|B||1b0")])
    assert "games of round 1" in str(event.origin.gaps[0])


def test_the_scoring_is_learnt_from_the_totals():
    text = "No.|Name|1.Rd|2.Rd|Pts.\n1|A|2w1|2b½|4\n2|B|1b0|1w½|1"
    assert pasted(text).event.points == {1: 4, 2: 1}


def test_team_crosstables_are_marked_unverified():
    swiss = pasted("Rk.|Team|1.Rd|MP\n1|Rooks|2w2½|2\n2|Pawns|1b1½|0\n3|Kings|-2|1")
    assert swiss.event.points == {1: 2, 2: 0, 3: 1} and swiss.event.game_points[1] == 2.5
    assert "unverified" in swiss.notices[0].message
    grid = pasted("No.|Team|1|2|3\n1|A|*|2½|2\n2|B|1½|*|4\n3|C|2|0|*").event
    assert (grid.points, grid.rules.boards) == ({1: 3, 2: 2, 3: 1}, 4)


def test_a_double_round_robin():
    event = pasted("No.|Name|1|2|3|Pts.\n1|A|*|1 ½|1|2,5\n2|B|0 ½|*|+|1,5\n3|C|0|-|*|0").event
    assert len(event.games) == 4 and not any(game.sides_known for game in event.games)


def test_berger_rounds_are_fides():
    table = ["16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51"]
    rounds = {frozenset(map(int, p)): n for n, row in enumerate(table, 1) for p in row.split()}
    for pair in combinations(range(1, 7), 2):
        assert berger_round(*pair, 6) == rounds[frozenset(pair)]


def test_a_match_in_progress_is_no_result():
    page = "Round 1\nNo.|Team|Team|Res.|:|Res.\n1|A|B|3|:|1\n2|C|D|2|:|1\n3|E|bye|2|:|"
    reading = pasted(page)
    assert [game.status for game in reading.event.games] == [GameStatus.PLAYED, GameStatus.OPEN]
    assert reading.assumes_bye_value


def test_pairings_need_their_round_and_their_sides_in_order():
    with pytest.raises(InputError, match="before White"):
        pasted("Round 1\nBo.|Black|Result|White\n1|A|1 - 0|B")
    with pytest.raises(InputError, match="which round"):
        pasted("Bo.|White|Pts.|Result|Pts.|Black\n1|A|0|1 - 0|0|B")


@pytest.mark.parametrize(
    "text",
    [
        "No.,Name,Rtg\n1,Anna,2000",
        "Starting rank\nno,name,rating\n1,Anna,2000",
        "board,round,white,black,result\n1,1,A,B,1-0",
    ],
)
def test_plain_tables_are_left_to_their_reader(text):
    assert registry.read(Source("a.csv", text.encode())).format == "csv"


@pytest.mark.parametrize(
    "text",
    [
        "rank,id,name,points,played,value\n1,1,Anna,2,2,0.5",
        "rank,id,name,points,played,BH/C1,value\n1,1,Anna,2,2,3,0.5",
        "<html><a href='https://chess-results.com'>Results</a><table><tr><td>1</table></html>",
    ],
)
def test_other_files_are_not_claimed(text):
    with pytest.raises(UnknownFormat, match="not a tournament file"):
        registry.read(Source("a", text.encode()))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Buchholz Tie-Break Variable (2026) (Gamepoints, Cut1)", "BH/C1/V2026"),
        ("Sonneborn Berger Tie-Break Variable (2023) (Gamepoints)", "SB/S/V2023"),
        ("Number of wins including byes (WIN) (Gamepoints)", "WIN"),
        ("Buchholz Tie-Breaks (variabel with parameter)", None),
        ("Manually input", None),
    ],
)
def test_tiebreak_codes(name, code):
    assert code_of(name) == code


def test_a_ranking_crosstable_that_shows_start_numbers():
    reading = pasted("Rk.|SNo|Name|1.Rd\n1|7|A|2w1\n2|3|B|1b0")
    assert reading.numbered and reading.event.points == {3: 0, 7: 1}
