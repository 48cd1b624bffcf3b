import pytest

from pairwatch.adapters.page.privacy import public


@pytest.mark.parametrize(
    "folder",
    [
        "/home/jo/",
        "/Users/Jo Bloggs/Spring Open/",
        "/jo/",
        "C:\\Users\\Jo Bloggs\\Desktop\\",
        "C:\\\\Users\\\\jo\\\\",
        "C:/Users/jo/",
        "\\\\server\\jo\\",
        "~/jo/",
        "../jo/",
        "jo/events/",
        "file:///home/jo/",
    ],
)
@pytest.mark.parametrize(
    "message", ["{}a.trf, line 3: Wrong.", 'It lacks "{}a.trf".', "('{}a.trf')"]
)
def test_a_path_becomes_its_file_name(folder, message):
    assert public(message.format(folder)) == message.format("")


def test_a_known_path_goes_even_where_it_looks_like_words():
    assert public("Jo Bloggs/entries: Wrong.", ["Jo Bloggs/entries"]) == "entries: Wrong."


@pytest.mark.parametrize(
    "cell", ["2011/03/14", "14.03.2011", "3/4/11", "14 Mar 2011", "2011", "40616", "4-Mar-11"]
)
def test_a_quoted_cell_that_may_be_a_birth_date_is_hidden(cell):
    assert public(f'"{cell}" is not a rating.') == '"…" is not a rating.'


def test_a_date_outside_quotes_is_hidden():
    assert public("Born 2011-03-14 or 14/3/2011.") == "Born … or …."


@pytest.mark.parametrize(
    "message",
    [
        "The order is the official one: points, BH/C1, SB/C1.",
        'Write "1/2-1/2" or "+/-" for board 12.',
        "Round 3, board 14: Ann / Bo - Cy / Di has no result.",
        'Run "pairwatch pair --redo" on this event.',
    ],
)
def test_other_messages_are_left_alone(message):
    assert public(message) == message
