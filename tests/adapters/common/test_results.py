import pytest

from pairwatch.adapters.common.cells import BadCell, guard, parse_elo, parse_number, unguard
from pairwatch.adapters.common.results import parse_both, parse_result
from pairwatch.core.model import GameStatus

SPELLINGS = {
    (
        1,
        0,
        GameStatus.PLAYED,
    ): "1-0|1 – 0|1:0|1|'1-0|01:00|01:00:00|Jan-00|janv.-00|01.01.2000|White",
    (0.5, 0.5, GameStatus.PLAYED): "½-½|1/2-1/2|0,5:0,5|.5 - .5|½|1/2|=|Draw|0.5",
    (0, 1, GameStatus.PLAYED): "0-1|0—1|00:01|0",
    (2.5, 1.5, GameStatus.PLAYED): "2½-1½|2,5 : 1,5|2 1/2 - 1 1/2",
    (1, 0, GameStatus.FORFEIT): "+-|+/-|+ : -|'+-|=+-|+--|1F-0F|1-0 ff|1-0 (forfeit)",
    (0, 1, GameStatus.FORFEIT): "-+|-/+|--+|0F-1F",
    (0, 0, GameStatus.FORFEIT): "--|-:-|---|0F-0F",
    (0, 0, GameStatus.OPEN): "|*|?|-",
}


@pytest.mark.parametrize(("result", "spellings"), SPELLINGS.items())
def test_spellings_of_a_result(result, spellings):
    for text in spellings.split("|"):
        assert parse_result(text) == result, text


@pytest.mark.parametrize("text", ["2", "1-", "++", "nan-0", "inf-0", "-1-0", "1e99-0", "won"])
def test_what_is_not_a_result(text):
    with pytest.raises(BadCell, match="is not a result"):
        parse_result(text)


@pytest.mark.parametrize("text", ["03-Jan", "1-Mar", "01. Mai", "3/1/2026", "2026-03-01"])
def test_a_score_that_became_a_date_is_not_guessed(text):
    with pytest.raises(BadCell, match="into a date"):
        parse_result(text)
    with pytest.raises(BadCell, match="into a date"):
        parse_both(text, "1")


def test_numbers():
    assert [parse_number(text) for text in ("1,5", "−2", "3½", "1E+00")] == [1.5, -2, 3.5, 1]
    assert {parse_number(text) for text in ("nan", "inf", "1_0", "1,2,3", "")} == {None}
    assert {parse_elo(text) for text in ("2.450", "2,450", "2 450", "2,450.0")} == {2450}


@pytest.mark.parametrize("name", ["=1+1", "+A", "-A", "@A", "'=A", "'t Hart", "A=B"])
def test_guarded_text_is_no_formula_and_reads_back(name):
    assert guard(name)[0] not in "=+-@"
    assert unguard(guard(name)) == name
