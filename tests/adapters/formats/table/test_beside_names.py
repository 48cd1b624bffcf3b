"""Lists without a heading, and what stands beside a name in its cell."""

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.common import workbook
from pairwatch.adapters.formats.table import typed
from pairwatch.adapters.source import Source
from pairwatch.api import load
from pairwatch.core.errors import InputError, Question, UnknownFormat
from support.tables import RESULTS, games_by_name, table

FIELD = {"Anna Berg": 2150, "Carl Ode": 1900, "Dora Lind": 1480}


def lines(pattern):
    rows = enumerate(FIELD.items(), 1)
    return "".join(pattern.format(no=no, name=name, elo=elo) + "\n" for no, (name, elo) in rows)


def ratings(event):
    return {entrant.name: entrant.rating for entrant in event.entrants}


def given(tmp_path, text, name="saturday.txt"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return load(tmp_path / name, system="swiss")


@pytest.mark.parametrize("top", ["", "Player\n", "Autumn rapid\n\n", "Club championship 2026\n"])
@pytest.mark.parametrize(
    "pattern",
    [
        "{name}",
        "{no}. {name}",
        "- {name}",
        "{name} {elo}",
        "{no}) {name} ({elo})",
        "{name},{elo}",
        "{no};{name};{elo}",
        "{no}\t{name}\t{elo}",
        "* {name} - {elo}",
    ],
)
def test_a_list_that_is_given_to_a_command_needs_no_columns(tmp_path, top, pattern):
    if top == "Player\n" and (";" in pattern or "\t" in pattern):
        top = "No;Player;Elo\n".replace(";", pattern[4])
    job = given(tmp_path, top + lines(pattern))
    assert ratings(job.event) == (FIELD if "elo" in pattern else dict.fromkeys(FIELD))
    said = " ".join(map(str, job.notices))
    assert ("There is no heading" in said) == ("Player" not in top)


def test_a_comma_and_a_space_are_part_of_a_name(tmp_path):
    event = given(tmp_path, "Berg, Anna, 2150\nOde, Carl\nLind, Dora, 1480\n").event
    assert ratings(event) == {"Berg, Anna": 2150, "Ode, Carl": None, "Lind, Dora": 1480}


def test_an_empty_line_does_not_make_a_title_of_an_entrant(tmp_path):
    text = lines("{name},{elo}.0").replace("\n", "\n\n", 1).replace(" ", "\xa0")
    assert ratings(given(tmp_path, text).event) == FIELD


def test_headings_that_are_lined_up_with_spaces_are_no_entrant(tmp_path):
    assert ratings(given(tmp_path, "Name        Rating\n" + lines("{name:12}{elo}")).event) == FIELD


def test_a_sheet_needs_no_heading():
    data = workbook.write_sheets([workbook.Sheet("Sheet1", [*map(list, FIELD.items())])])
    assert ratings(registry.read(Source("players.xlsx", data)).event) == FIELD


@pytest.mark.parametrize(
    "text",
    [
        "Anna Berg - Carl Ode\nDora Lind - Eli Roux\n",
        "Anna Berg,Carl Ode\nDora Lind,Eli Roux\n",
        "Anna Berg, Carl Ode\nDora Lind, Eli Roux\n",
        "Anna 1-0 Carl\nDora 0-1 Eli\n",
        "1,Anna,Carl,1-0\n1,Dora,Eli,0-1\n",
        "Anna,2150,Rooks\nCarl,1900,Pawns\n",
        "Anna anna@example.org\nCarl carl@example.org\n",
        "Remember to ask the caretaker for the key\nThanks\n",
        "rounds: 5\nsystem: swiss\n",
        "Anna Berg\n",
        "Name Club\nAnna Rooks\nCarl Pawns\n",
        "Anna Berg     Rooks\nCarl Ode      Pawns\n",
        "Anna Berg\n\nCarl Ode\nDora Lind\n",  # the first line may be a title
    ],
)
def test_other_text_is_no_list(tmp_path, text):
    with pytest.raises(UnknownFormat):
        given(tmp_path, text)


def test_a_list_that_is_only_found_must_be_called_one():
    data = lines("{name}").encode()
    assert len(registry.read(Source("Players.txt", data)).event.entrants) == 3
    for name in ("shopping.txt", "players to ring.txt"):
        with pytest.raises(UnknownFormat, match="not a tournament file"):
            registry.read(Source(name, data))


@pytest.mark.parametrize(
    "names",
    [
        ["1. FC Köln", "1. FC Union", "1. FC Nürnberg"],
        ["Team 1204", "Team 1310", "Team 877"],
        ["TSV 1860", "Hannover 96", "Schalke 04", "Au", "Berg"],
        ["Anna (2012)", "Carl (2014)", "Dora (2013)"],
    ],
)
def test_numbers_that_belong_to_names_stay(names):
    assert ratings(table("\n".join(["Team", *names])).event) == dict.fromkeys(names)


def test_an_empty_rating_column_keeps_the_brackets():
    event = table("name,rating\n" + lines("{name} ({elo})")).event
    assert list(ratings(event)) == lines("{name} ({elo})").splitlines()


@pytest.mark.parametrize(
    ("marks", "rating"),
    [
        (["(2150 0.0)", "(1900 0.0)", "(1900 0.0)", "(2150 1.0)"], 2150),
        (["(2150)", "(1900)", "(1892)", "(2158)"], 2150),
        (["[0]", "[0]", "[0]", "[1]"], None),
    ],
)
def test_a_changing_rating_or_score_makes_no_new_entrant(marks, rating):
    text = RESULTS + "1,Anna {},Carl {},1-0\n2,Carl {},Anna {},0-1\n".format(*marks)
    event = table(text).event
    assert games_by_name(event) == [(1, "Anna", "Carl", 1, 0), (2, "Carl", "Anna", 0, 1)]
    assert event.entrants[0].rating == rating


def test_a_clubs_numbered_teams_stay_apart():
    event = table(RESULTS + "1,Rooks (1),Pawns (1),1-0\n1,Rooks (2),Pawns (2),1-0\n").event
    assert len(event.entrants) == 4


def test_the_consoles_own_table_keeps_its_names():
    rows = [typed.TypedRow(1, "1", "Anna (2150)", "Carl (1900)", "1-0")]
    source = Source("console-results.csv", typed.write_rows(typed.TypedTable(rows, True, "")))
    assert list(ratings(typed.read(source).event)) == ["Anna (2150)", "Carl (1900)"]
    assert typed.read_rows(source).rows == rows


def test_a_number_before_a_name_is_the_start_number():
    event = table(RESULTS + "1,3. Anna,1. Carl,1-0\n1,2. Dora,bye,\n2,2. Dora,3. Anna,0-1\n").event
    assert {own.name: own.id for own in event.entrants} == {"Carl": 1, "Dora": 2, "Anna": 3}


@pytest.mark.parametrize("names", [("1. FC Köln", "1. FC Union"), ("1. Herren", "2. Herren")])
def test_a_shared_number_or_name_keeps_the_number(names):
    assert tuple(ratings(table(RESULTS + "1,{},{},1-0\n".format(*names)).event)) == names


def test_a_charts_pairing_numbers_are_no_part_of_the_names():
    event = table("No,Name,R1\n1,Carl (2),W2\n2,Anna (1),L1\n").event
    assert games_by_name(event) == [(1, "Carl", "Anna", 1, 0)]


def test_colours_may_follow_the_names():
    rows = "1,Anna (W),Carl (B),1-0\n1,Dora (W),bye,\n2,Carl (W),Anna (B),0-1\n"
    event = table("Round,Player 1,Player 2,Result\n" + rows).event
    assert list(ratings(event)) == ["Anna", "Carl", "Dora"]
    assert event.chess
    assert all(game.sides_known for game in event.games)


def test_a_result_with_black_first_is_refused():
    with pytest.raises(InputError, match="Black is named first"):
        table("Round,Player 1,Player 2,Result\n1,Anna (B),Carl (W),1-0\n")


def test_womens_and_second_teams_keep_their_letters():
    event = table("Round,Home,Away,Result\n1,Au (W),Berg (W),2-1\n1,Au (B),bye,\n").event
    assert list(ratings(event)) == ["Au (W)", "Berg (W)", "Au (B)"]


@pytest.mark.parametrize("title", ["Autumn rapid", "Thursday night", "Hillside 2027"])
def test_a_title_without_a_gap_is_asked_about(tmp_path, title):
    with pytest.raises(Question, match=f'Is "{title}" an entrant or a heading'):
        given(tmp_path, f"{title}\n" + lines("{name}"))
    for answer, names in (("headings", [*FIELD]), ("entrants", [title, *FIELD])):
        job = load(tmp_path / "saturday.txt", system="swiss", lone_names=answer)
        assert list(ratings(job.event)) == names


def test_a_club_among_clubs_is_no_title(tmp_path):
    names = ["Hull Chess Club", "York Chess Club", "Rooks"]
    assert list(ratings(given(tmp_path, "\n".join(names)).event)) == names
