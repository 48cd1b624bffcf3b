"""Tables in which the first column that fits is not the one that is meant."""

import pytest

from pairwatch.core.errors import InputError
from support.tables import games_by_name, points_by_name, table

TWO_GAMES = [(1, "Anna", "Carl", 1, 0), (2, "Carl", "Anna", 0.5, 0.5)]


@pytest.mark.parametrize(
    ("header", "row", "name"),
    [
        ("Name,Child's name,Rating", "Pat Berg,Anna Berg,2150", "Anna Berg"),
        ("Name,Your full name,ECF rating", ",Anna Berg,2150", "Anna Berg"),
        ("What is your name?,What is your rating?", "Anna Berg,2150", "Anna Berg"),
        (
            "First name,Last name,Student first name,Student last name,Rating",
            "Pat,Ode,Anna,Berg,2150",
            "Berg, Anna",
        ),
        ("Name,Player first name,Player surname,Elo", "Pat Ode,Anna,Berg,2150", "Berg, Anna"),
        ("First name(s),Surname,Rating", "Anna,Berg,2150", "Berg, Anna"),
        ("Nome,Sobrenome,Rating", "Anna,Berg,2150", "Berg, Anna"),
        ("Name (First),Name (Last),Rating", "Anna,Berg,2150", "Berg, Anna"),
        ("Name,,Rating", "Anna,Berg,2150", "Berg, Anna"),
        ("No,Name,,Rating,\n,First,Last,FIDE,National", "1,Anna,Berg,,2150", "Berg, Anna"),
        ("Name,ECF rating code,ECF rating", "Anna,123456,2150", "Anna"),
        ("Name,FIDE rating,USCF rating", "Anna,0,2150", "Anna"),
        ("Name,Rating (FIDE),Rating (ECF)", "Anna,,2150", "Anna"),
        ("Name,Elo,ECF", "Anna,,2150", "Anna"),
        ("Name,USCF ID,Regular,Quick", "Anna,12345678,2150/12,1900", "Anna"),
        ("ФИО,Рейтинг", "Анна,2150", "Анна"),
    ],
)
def test_the_entrants_own_name_and_rating_are_found(header, row, name):
    [entrant] = table(f"{header}\n{row}\n").event.entrants
    assert (entrant.name, entrant.rating) == (name, 2150)


def test_a_column_of_clubs_without_a_heading_is_no_surname():
    event = table("Name,,Rating\nAnna,Rooks,2150\nCarl,Rooks,1900\n").event
    assert [entrant.name for entrant in event.entrants] == ["Anna", "Carl"]


@pytest.mark.parametrize(
    "text",
    [
        "Round,White,White Pts,Black,Black Pts,Result\n1,Anna,0,Carl,0,1-0\n2,Carl,0,Anna,1,½-½",
        "Round,White,White Pts,White Result,Black,Black Pts,Black Result\n"
        "1,Anna,0,W,Carl,0,L\n2,Carl,0,D,Anna,1,D",
        "Round,White #,White,Black #,Black,Result\n1,1,Anna,2,Carl,1-0\n2,2,Carl,1,Anna,Tie",
        "Round,No,Name,Result,Name,No\n1,1,Anna,1-0,Carl,2\n2,2,Carl,½-½,Anna,1",
        "Round,White,,Black,,Result\n,Name,Elo,Name,Elo\n1,Anna,,Carl,,1-0\n2,Carl,,Anna,,½-½",
        "Round 1,White,Black,Result\n1,Anna,Carl,1-0\nRound 2,White,Black,Result\n1,Carl,Anna,D",
        "Round,1\nWhite,Black,Result\nAnna,Carl,1-0\nRound,2\nWhite,Black,Result\nCarl,Anna,D",
        "Round,White,Black,Result\nRound 1 (3 May),Anna,Carl,1-0\n2ª ronda,Carl,Anna,½-½",
    ],
)
def test_the_games_own_result_is_found(text):
    assert games_by_name(table(text).event) == TWO_GAMES


def test_the_points_so_far_are_no_result_of_an_open_game():
    event = table("Round,White,White Pts,Black,Black Pts,Result\n3,Anna,2,Carl,2,\n").event
    assert [game.is_open for game in event.games] == [True]


@pytest.mark.parametrize(("columns", "cells"), [("Home goals,Away goals", "2,1"), ("Score", "2-1")])
def test_a_leagues_points_are_not_the_score(columns, cells):
    event = table(
        f"Week,Home,Away,Home points,Away points,{columns}\nGW1,Au,Berg,3,0,{cells}"
    ).event
    assert games_by_name(event) == [(1, "Au", "Berg", 2, 1)]


@pytest.mark.parametrize(
    ("played", "later", "is_open"),
    [("2-1", "15:00", True), ("2:1", "18:30", True), ("27:24", "18:30", False)],
)
def test_a_kick_off_time_is_no_score(played, later, is_open):
    reading = table(f"Week,Home,Score,Away\n1,Au,{played},Berg\n2,Berg,{later},Au\n")
    assert [game.is_open for game in reading.event.games] == [False, is_open]
    assert any("time of an open game" in notice.message for notice in reading.notices) == is_open


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,R1,R2\n1,Anna,+ 2,= 3\n2,Carl,- 1,bye\n3,Dora,bye,= 1",
        "No,Name,R1,R2\n1,Anna,2w1,3b½\n2,Carl,1b0,-1\n3,Dora,-1,1w½",
        "No,Name,R1,R2\n1,Anna,1 (W2),½ (B3)\n2,Carl,0 (B1),bye\n3,Dora,bye,½ (W1)",
        "No,Name,R1,R2\n1,Anna,w2:1,b3:½\n2,Carl,b1:0,bye\n3,Dora,bye,w1:½",
        "No,Name,R1,R2\n1,Anna,Carl (1),Dora (½)\n2,Carl,Anna (0),bye\n3,Dora,bye,Anna (½)",
        "No,Name,R1,,R2,\n1,Anna,W2,1,B3,1.5\n2,Carl,B1,0,bye,1\n3,Dora,bye,1,W1,1.5",
        "No,Name,Rounds,\n,,1,2\n1,Anna,W2,T3\n2,Carl,L1,bye\n3,Dora,bye,T1",
        "|#|Name|R1|R2|\n|--|--|--|--|\n|1|Anna|W2|D3|\n|2|Carl|L1|bye|\n|3|Dora|bye|D1|",
    ],
)
def test_more_spellings_of_one_chart(text):
    event = table(text).event
    assert points_by_name(event) == {"Anna": 1.5, "Carl": 1, "Dora": 1.5}
    assert [(game.round, {game.home, game.away}) for game in event.games] == [
        (1, {1, 2}),
        (2, {1, 3}),
    ]


def test_a_grid_may_go_by_letters():
    event = table(",Name,A,B,C\nA,Anna,x,1,½\nB,Carl,0,x,1\nC,Dora,½,0,x\n").event
    assert points_by_name(event) == {"Anna": 1.5, "Carl": 1, "Dora": 0.5}


def test_a_chart_with_odd_headings_is_not_called_standings():
    with pytest.raises(InputError, match='"3 May" seems to hold games'):
        table("No,Player,3 May,Total\n1,Anna,W2,1\n2,Carl,L1,0\n")


def test_colours_may_head_the_start_numbers():
    rows = "1,2,Anna,1,Carl,1-0\n2,1,Carl,2,Anna,½-½\n"
    event = table("Round,White,Name,Black,Name,Result\n" + rows).event
    assert games_by_name(event) == TWO_GAMES
    assert event.by_id[2].name == "Anna"


@pytest.mark.parametrize(
    ("first", "known", "said"), [("SNo", True, "taken for White"), ("Club", False, "not known")]
)
def test_two_columns_of_names_give_colours_only_in_a_pairing_list(first, known, said):
    reading = table(
        f"Round,{first},Name,Elo,Result,{first},Name,Elo\n1,1,Anna,2150,½-½,2,Carl,1900\n"
    )
    assert [game.sides_known for game in reading.event.games] == [known]
    assert said in str(*reading.notices)


@pytest.mark.parametrize("rating", ["2150 FIDE", "FIDE 2150", "Elo 2150"])
def test_a_rating_may_name_its_list(rating):
    assert table(f"Name,Rating\nAnna,{rating}\n").event.entrants[0].rating == 2150


def test_a_squads_team_name_is_not_reported_as_passed_over():
    reading = table("Team Name,Board,Player Name\nRooks,1,Anna\nPawns,1,Carl\n")
    assert [team.name for team in reading.event.entrants] == ["Rooks", "Pawns"]
    assert not reading.notices
