import pytest

from pairwatch.core.errors import Answer, InputError, Question, TooLarge
from pairwatch.core.mistakes import MOST_SHOWN, collecting, read_all


def even(line):
    if line % 2:
        raise InputError(f"{line} is odd.", "Add one.", "a.csv", line)
    return line


def test_sound_items_are_returned():
    assert read_all(even, [2, 4]) == [2, 4]


def test_every_mistake_is_reported_once_in_the_order_of_the_lines():
    with pytest.raises(InputError) as caught:
        read_all(even, [5, 2, 3, 5])
    assert str(caught.value).splitlines() == [
        "a.csv, line 3: 3 is odd. Add one.",
        "a.csv, line 5: 5 is odd. Add one.",
    ]
    assert caught.value.notice.line == 3


@pytest.mark.parametrize("nested", [False, True])
def test_reading_stops_when_the_list_is_full(nested):
    lines = iter(range(10_000))
    with pytest.raises(InputError) as caught:
        read_all(lambda part: read_all(even, part), [lines]) if nested else read_all(even, lines)
    assert len(caught.value.notices) == MOST_SHOWN + 1
    assert "more than 20 mistakes" in str(caught.value.notices[-1])
    assert next(lines) < 50


def test_a_question_waits_until_the_mistakes_are_corrected():
    def ask(line):
        if line == 0:
            raise Question("Which?", [Answer("this", "system", "swiss")])
        return even(line)

    with pytest.raises(InputError, match="1 is odd") as caught:
        read_all(ask, [0, 1])
    assert len(caught.value.notices) == 1
    with pytest.raises(Question):
        read_all(ask, [0, 2])


def test_a_limit_is_not_collected():
    with pytest.raises(TooLarge), collecting() as mistakes, mistakes:
        raise TooLarge("Too many.")
