"""Tables as clubs, schools and leagues lay them out, in their own languages."""

import pytest

from pairwatch import api
from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.model import GameStatus
from support.chess_results import workbook_of
from support.shared import ROOT
from support.tables import games_by_name, points_by_name


def read(text, name="table.csv"):
    return registry.read(Source(name, text.encode()))


def names(reading):
    return [entrant.name for entrant in reading.event.entrants]


def sections(reading):
    return {name: names(part) for name, part in reading.sections.items()}


@pytest.mark.parametrize(
    "text",
    [
        "Startnr.;Teilnehmer;Verein/Ort;TWZ\n1;Au;X;1876\n2;Berg;Y;1650",
        "Name;DWZ\nAu;1876-45\nBerg;1650 - 3",
        "Name;Elo;DWZ\nAu;1876;1700\nBerg;;1650",
        "N°;Nom;Classement;Cat.\n1;Au;1876 F;SenM\n2;Berg;1650 N;VetF",
        "Joueur;Elo\nAu;1 876\nBerg;1650",
        "Nº;Jugador;Elo FIDE\n1;Au;1876\n2;Berg;1650",
        "Name,Grade\nAu,1876\nBerg,1650",
    ],
)
def test_ratings_under_other_headings(text):
    event = read(text).event
    assert [(who.name, who.rating) for who in event.entrants] == [("Au", 1876), ("Berg", 1650)]
    assert event.priors.scale is None


def test_a_school_grade_is_no_rating():
    reading = read(
        "Child's first name,Child's surname,Grade,Parent name\nAnn,Lee,5,Mo\nBo,Ray,6,Jo"
    )
    assert [(who.name, who.rating) for who in reading.event.entrants] == [
        ("Lee, Ann", None),
        ("Ray, Bo", None),
    ]


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("Player\nAu [2]\nBerg (Q)\nCamp [1]", [2, None, 1]),
        ("Player\n(1) Au\nBerg\n(2) Camp", [1, None, 2]),
        ("Player\nAu (9)\nBerg (10)\nCamp (11)", [None] * 3),
        ("Player\nAu (1)\nAu (2)\nCamp", [None] * 3),
    ],
)
def test_seeds_beside_the_names(text, seeds):
    assert [who.seed for who in read(text).event.entrants] == seeds


@pytest.mark.parametrize(
    "text",
    [
        "Spieltag;Heimmannschaft;Gastmannschaft;Ergebnis\n1. Spieltag;Au;Berg;2:1 (1:0)",
        "Spieltag;Heim;Gast;Tore Heim;Tore Gast\n1;Au;Berg;2;1",
        "Journée;Domicile;Score;Extérieur\n1;Au;2 - 1;Berg",
        "Round,Home,Score,Score,Away\n1,Au,2,1,Berg",
        "Round,Home Team,Goals,Away Team,Goals\n1,Au,2,Berg,1",
        "Round,Away,Goals,Home,Goals\n1,Berg,1,Au,2",
        "Round,Home,Score,,,Away\n1,Au,2,-,1,Berg",
        "Round,Home,,,Away\n1,Au,2,1,Berg",
        "Round,Winner,Loser,Score\n1,Au,Berg,6-4 3-6 7-6(2)",
    ],
)
def test_ways_to_lay_out_a_match(text):
    assert games_by_name(read(text).event) == [(1, "Au", "Berg", 2, 1)]


def test_french_results_and_a_german_fixture():
    event = read("Ronde;Blancs;Résultat;Noirs\n1;A;1 - F;B\n1;C;X - X;D\n1;E;F - F;G").event
    assert [(game.home_points, game.played) for game in event.games] == [
        (1, False),
        (0.5, True),
        (0, False),
    ]
    assert read("Spieltag;Heim;Gast;Ergebnis\n1;A;B;-:-").event.games[0].is_open
    assert read("Runde;Weiß;Schwarz;Erg.\n1;A;B;-:-").event.games[0].status is GameStatus.FORFEIT


@pytest.mark.parametrize(
    "text",
    [
        "Club\n\nRound 1\nWhite,Black,Result\nA,B,1-0\nC,D,0-1\n\nRound 2\nWhite,Black,Result\n"
        "D,A,1-0",
        "White,Black,Result\nRound 1,3 May\nA,B,1-0\nC,D,0-1\n2nd round - 10/05/2027\nD,A,1-0",
        "Round,White,Black,Result\n1,A,B,1-0\n,C,D,0-1\n2,D,A,1-0",
        "Round,White,Black,Result\nRound 1\n,A,B,1-0\n,C,D,0-1\nRound 2\n,D,A,1-0",
    ],
)
def test_rounds_that_are_named_once(text):
    games = [(1, "A", "B", 1, 0), (1, "C", "D", 0, 1), (2, "D", "A", 1, 0)]
    assert games_by_name(read(text).event) == games


def test_a_round_in_the_name_of_a_file_or_a_sheet():
    text = "White,Black,Result\nA,B,1-0"
    for name in ("round3.csv", "out/R3.csv", "open_2027_rd_03.csv", "3. Runde.csv"):
        reading = read(text, name)
        assert (reading.event.last_round, "from the name" in str(reading.notices[0])) == (3, True)
    for name in ("after round 3.csv", "round 1-3.csv", "winter3.csv", "f.csv"):
        with pytest.raises(InputError, match="no column for the round"):
            read(text, name)
    rows = [line.split(",") for line in text.splitlines()]
    assert registry.read(workbook_of(**{"Round 2": rows})).event.last_round == 2
    with pytest.raises(InputError, match="line 4: The round is missing"):
        read("Round,White,Black,Result\n1,A,B,1-0\n1,C,D,1-0\n,E,F,1-0")


def test_a_column_for_each_leg(tmp_path):
    text = (
        "Round,Team 1,Agg.,Team 2,1st leg,2nd leg\nSF,Au,2-1,Berg,2-0,0-1\n"
        "SF,Camp,1-1,Dorf,1-0,0-1 (3-4 p)\n"
    )
    assert games_by_name(read(text).event)[:2] == [(1, "Au", "Berg", 2, 0), (1, "Berg", "Au", 1, 0)]
    cup = tmp_path / "cup.csv"
    cup.write_text(text + "Final,Dorf,,Au,1-0,\n")
    table = api.load(cup, system="knockout").standings()
    assert [(row.rank, row.name) for row in table.rows[:2]] == [(1, "Dorf"), (2, "Au")]
    with pytest.raises(InputError, match="line 2: The legs add up to 3-0"):
        read(text.replace("2-0,0-1", "2-0,1-0"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating\nOpen,\nA,1800\nB,1700\nUnder 1400,\nC,1300\nD,",
        "Open\nName,Rating\nA,1800\nB\n\nUnder 1400\nName,Club,Rating\nC,X,1300\nD",
        "No,Name,Elo,Paid\n1,Open,,no\n2,A,1800,no\n3,B,1700,no\n4,Under 1400,,no\n5,C,1300,no\n"
        "6,D,,no",
        "Name\nOpen:\nA\nB\n\nUnder 1400 (2 players)\nC\nD",
    ],
)
def test_headings_name_sections(text):
    assert sections(read(text)) == {"Open": ["A", "B"], "Under 1400": ["C", "D"]}


def test_other_headings_in_an_entry_list():
    waiting = read("Name,Rating\nA,1800\nB,1700\n\nWaiting list\nC,1300")
    assert (names(waiting), "left out: C." in str(waiting.notices[0])) == (["A", "B"], True)
    late = read("Name,Rating\nA,1800\nB,1700\n\nLate entries\nC,1300")
    assert (names(late), late.sections) == (["A", "B", "C"], {})
    pasted = read("Name,Rating\nA,1800\nB\nName,Rating\nC,1300")
    assert (names(pasted), pasted.sections) == (["A", "B", "C"], {})
    teams = ["Class 5a", "Class 5b", "Teachers", "Juniors", "Parents", "Reserves", "Year 6"]
    assert names(read("\n".join(["Team", *teams]))) == teams
    groups = read("Team\nGroup A\nAu\nBerg\n\nGroup B\nCamp\nDorf").event.entrants
    assert [who.group for who in groups] == ["Group A"] * 2 + ["Group B"] * 2


def test_us_chess_sections_of_different_lengths():
    [path] = (ROOT / "tests" / "cases" / "uscf").iterdir()
    text = (
        f"Spring Open\nSection 1 - OPEN\nStats 2 Rounds, 4 Players\n{path.read_text()}\n"
        "Section 2 - U1400\nStats 1 Round, 2 Players\n"
        "-----\n Pair | Player Name |Total|Round|\n Num | USCF ID / Rtg | Pts | 1 |\n-----\n"
        "1 | ED ESKIN |1.0 |W 2|\nXX | 10000011 / R: 1200 ->1212 | |W |\n-----\n"
        "2 | FAY FOLD |0.0 |L 1|\nXX | 10000012 / R: 1100 ->1092 | |B |\n-----\n"
    )
    first, second = read(text, "open.txt").sections.items()
    assert first[1].event == read(path.read_text()).event
    assert (first[0], second[0]) == ("OPEN", "U1400")
    assert games_by_name(second[1].event) == [(1, "ED ESKIN", "FAY FOLD", 1, 0)]


def scores(event):
    return {
        frozenset({(home, first), (away, second)})
        for _, home, away, first, second in games_by_name(event)
    }


@pytest.mark.parametrize(
    "rows",
    [
        "No,Team,R1|1,Au,W3 3-1|2,Berg,D4 2-2|3,Camp,L1 1-3|4,Dorf,D2 2-2",
        "No,Team,R1|1,Au,W3 3-1|2,Berg,D4 2-2|3,Camp,L1 3-1|4,Dorf,D2",
        "No,Team,R1|1,Au,3w3|2,Berg,4b2|3,Camp,1b1|4,Dorf,2w2",
        "No,Team,R1|1,Au,3:1 (3)|2,Berg,2-2 v 4|3,Camp,1 (1:3)|4,Dorf,2: 2-2",
        "No,Team,R1 Opp,R1 Result|1,Au,Camp,3-1|2,Berg,4,2:2|3,Camp,Au,1-3|4,Dorf,2,2:2",
        "No,Team,1,2,3,4|1,Au,X,,3:1,|2,Berg,,X,,2:2|3,Camp,1:3,,X,|4,Dorf,,2:2,,X",
        ",AU,BER,CAM,DOR|Au,X,,3,|Berg,,X,,2|Camp,1,,X,|Dorf,,2,,X",
        ",Au,Berg,Camp,Dorf|Au,X,,3,|Berg,,X,,2|Camp,1,,X,|Dorf,,2,,X",
    ],
)
def test_wall_charts_with_match_scores(rows):
    event = read(rows.replace("|", "\n")).event
    assert scores(event) == {
        frozenset({("Au", 3), ("Camp", 1)}),
        frozenset({("Berg", 2), ("Dorf", 2)}),
    }
    assert points_by_name(event) == {"Au": 2, "Berg": 1, "Camp": 0, "Dorf": 1}


@pytest.mark.parametrize("reply", ["L1 0-2", "W1 1-2", "D1"])
def test_the_two_cells_of_a_match_must_agree(reply):
    with pytest.raises(InputError, match="Correct one of the two cells"):
        read(f"No,Team,R1\n1,Au,W2 2-1\n2,Berg,{reply}")


def test_a_chart_s_totals_may_be_game_points():
    event = read("No;Team;R1;Total\n1;Au;2w2½;2,5\n2;Berg;1b1½;1,5").event
    assert event.rules.game_points_first


def test_a_grid_of_home_and_away_matches():
    event = read("Home \\ Away,Au,Berg,Camp\nAu,—,2–1,0–0\nBerg,1–1,—,3–0\nCamp,0–2,,—").event
    assert {game[1:] for game in games_by_name(event)} == {
        ("Au", "Berg", 2, 1),
        ("Au", "Camp", 0, 0),
        ("Berg", "Au", 1, 1),
        ("Berg", "Camp", 3, 0),
        ("Camp", "Au", 0, 2),
    }


def test_b_is_white_in_a_french_chart():
    event = read("Pl;Nom;Elo;R 1;Pts\n1;Au;1800;+ 3N;1\n2;Berg;1700;EXE;1\n3;Camp;;- 1B;0").event
    assert games_by_name(event) == [(1, "Camp", "Au", 0, 1)]
    assert points_by_name(event)["Berg"] == 1


def test_entry_lists_that_differ_in_one_workbook(tmp_path):
    members = [["Name", "Rating"], *([f"Al {letter}x", 1500] for letter in "abcdefghij")]
    book = tmp_path / "club.xlsx"
    for entrants in (members[:6], members[:9]):
        book.write_bytes(workbook_of(Sheet1=members, Tonight=entrants).data)
        with pytest.raises(api.Question, match="Who plays") as asked:
            api.load(book)
        sizes = {
            answer.value: len(api.load(book, entry_list=answer.value).event.entrants)
            for answer in asked.value.answers
        }
        assert sizes == {"Tonight": len(entrants) - 1, "Sheet1": 10, "all": 10}


def test_sheets_of_groups_and_of_reserves():
    sheets = {"Group A": "AB", "Group B": "CD", "Reserves": "E"}
    book = workbook_of(**{name: [["Team"], *map(list, own)] for name, own in sheets.items()})
    entrants = registry.read(book).event.entrants
    assert [who.name + who.group[-1] for who in entrants] == ["AA", "BA", "CB", "DB"]


def test_a_section_of_a_file_keeps_its_question(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text(
        "date,white,black,result,section\n01/02/2027,A,B,1-0,Open\n02/01/2027,A,C,1-0,Open\n"
        "01/02/2027,D,E,1-0,Minor\n"
    )
    with pytest.raises(api.Question, match="day or the month"):
        api.load(path, event="Open")
    event = api.load(path, event="Open", date_order="month-first").event
    assert [game[2] for game in games_by_name(event)] == ["B", "C"]


@pytest.mark.parametrize(
    "text",
    [
        "Round,Match,Score\n1,Au - Berg,2-1\n1,Camp v Dorf,0-0\n2,Berg - Camp,3-0",
        "Date,Home,Away,Result\n5 Dec,Au,Berg,2-1\n,Camp,Dorf,0-0\nSat 9 Jan,Berg,Camp,3-0",
        "Round,Home,Pts,Away,Pts\n1,Au,2,Berg,1\n1,Camp,0,Dorf,0\n2,Berg,3,Camp,0",
        "Round,Home,Away,Result\n1,Au,Berg,2-1\n1,Camp,Dorf,0-0\n2,Berg,Camp,3-0\n"
        "Semi-final,Winner Group A,2nd Group B,\nFinal,TBD,Winner SF2,",
        "round,home,away,home_points,away_points\n1,Au,Berg,6-4 4-6 6-0,\n1,Camp,Dorf,0,0\n"
        "2,Berg,Camp,3-0,",
        "Round,Player,Opponent,Result\n1,Au,Berg,2-1\n1,Berg,Au,1-2\n1,Camp,Dorf,0-0\n"
        "2,Berg,Camp,3-0",
    ],
)
def test_ways_to_lay_out_a_fixture_list(text):
    reading = read(text)
    games = [(1, "Au", "Berg", 2, 1), (1, "Camp", "Dorf", 0, 0), (2, "Berg", "Camp", 3, 0)]
    assert (games_by_name(reading.event), len(names(reading))) == (games, 4)


def test_results_in_words_and_lines_still_to_be_filled_in():
    cells = ["White won", "Drawn", "Bo", "Al wins", "0-1 (def)", "1:0 kampflos"]
    rows = [f"{number},Al,Bo,{cell}" for number, cell in enumerate(cells, 1)]
    games = read("\n".join(["Round,White,Black,Result", *rows, "7,,,-"])).event.games
    assert [game.home_points for game in games] == [1, 0.5, 0, 1, 0, 1]
    assert [game.played for game in games] == [True] * 4 + [False] * 2
    assert names(read("No,Name,Rating\n1,Al,1500\n2,,0")) == ["Al"]


def test_a_sheet_for_each_leg():
    first, second = (
        [["Home", "Away", "Score"], row] for row in (["A", "B", "2-0"], ["B", "A", "3-0"])
    )
    book = workbook_of(**{"Final 1st leg": first, "Final 2nd leg": second})
    assert games_by_name(registry.read(book).event) == [(1, "A", "B", 2, 0), (1, "B", "A", 3, 0)]


def test_a_line_for_each_player_and_round():
    text = "Round,Player,Opponent,Colour,Result\n1,Ann,Bob,B,1\n1,Bob,Ann,W,0"
    assert games_by_name(read(text).event) == [(1, "Bob", "Ann", 0, 1)]
    for wrong in ("W,1", "B,0"):
        with pytest.raises(InputError, match="Line 2 tells this game differently"):
            read(text.replace("W,0", wrong))


def test_opponents_by_name_in_a_wall_chart():
    event = read("Name,Round 1\nAnn,W v Cy\nBob,D v Di\nCy,L v Ann\nDi,D v Bob").event
    assert games_by_name(event) == [(1, "Ann", "Cy", 1, 0), (1, "Bob", "Di", 0.5, 0.5)]


def test_remarks_and_sums_below_a_list_are_no_entrants():
    text = "Name,Rating\nA,1800\nB,1700\nAverage rating,1750\n\nLate Lu\nFee: 5\nPay on the night"
    reading = read(text + " please")
    assert (names(reading), len(reading.notices)) == (["A", "B", "Late Lu"], 4)


def test_clubs_may_be_the_entrants():
    assert names(read("Club,Ground\nAu,Park\nBerg,Field")) == ["Au", "Berg"]
    assert names(read("Club,Rooks\nName\nAnn\nBob")) == ["Ann", "Bob"]


def test_a_division_is_a_section_only_if_it_is_named_like_one():
    assert sections(read("Name,Division\nA,Open\nB,U1400")) == {"Open": ["A"], "U1400": ["B"]}
    assert not read("Team,Division\nA,Premier\nB,Division 1").sections


def test_results_need_not_repeat_a_seed_or_a_rating(tmp_path):
    entries, results = tmp_path / "entries.csv", tmp_path / "results.csv"
    entries.write_text("Player\nAnn [1]\nBob [2]\nCy\nLi (3)\n")
    results.write_text("round,home,away,winner\n1,Ann,Cy (1600),Cy\n1,Bob,Li (3),Bob [2]\n")
    games = games_by_name(api.load(entries, results).event)
    assert games == [(1, "Ann [1]", "Cy", 0, 1), (1, "Bob [2]", "Li (3)", 1, 0)]
    results.write_text("round,home,away,winner\n1,Anne,Cy,Cy\n1,Bob,Li (4),Bob\n")
    with pytest.raises(InputError) as raised:
        api.load(entries, results)
    assert [notice.line for notice in raised.value.notices] == [2, 3]


def test_an_initial_is_not_taken_for_a_newcomer(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("round,white,black,result\n1,Bob Ray,Al,1-0\n2,Al,B. Ray,1-0\n")
    assert 'Did you mean "Bob Ray"' in str(api.load(path).notices[0])
