import pytest

from pairwatch.adapters.common.cells import BadCell
from pairwatch.adapters.common.score_details import format_score, parse_score
from pairwatch.core.model import Game

SIDES = "Northfield Town", "Westbury"
SPELLINGS = {
    "1-1 (3-4 pens)": [
        *("1-1 (3-4 pens)", "1–1 (3–4 p)", "1:1 (3:4 i.E.)", "1-1 (pens 3-4)", "1-1 pens 3-4"),
        *("1-1, 3-4 on penalties", "1-1 (3-4)", "1(3)-1(4)", "(3) 1–1 (4)", "1 (3) - (4) 1"),
        *("1-1 (3-4 PSO)", "1-1 (Westbury won 4-3 on pens)", "1-1 (3-4 t.a.b.)", "1-1 p3-4"),
        *("1-1 (3-4p)", "1-1 [3-4 pen.]", "1-1 (0-1) (3-4 pens)", "1-1 (pen: 3-4)"),
    ],
    "1-1 aet (3-4 pens)": [
        *("1-1 aet (3-4 pens)", "1-1 (a.e.t.) (3-4 p)", "1-1 (AET, 3-4 on pens)"),
        "3-4 pen. 1-1 a.e.t. (1-1, 0-0)",
    ],
    "2-1 (3-4 pens)": ["2-1 (3-4 pens)", "2-1 pens 3-4", "2-1 (agg 2-2, 3-4 pens)", "2-1 (3-4)"],
    "1/2-1/2 aet (3-4 pens)": ["½-½ aet (3-4 pens)", "0.5-0.5 (a.e.t.) (3-4 p)"],
    "2.5-1.5 replay": ["2½-1½ (replay)"],
    "2-1 aet": ["2-1 aet", "2-1 (a.e.t.)", "2:1 n.V.", "2-1 OT", "2-1 after extra time"],
    "2-1": ["2-1 (1-0)", "2-1 (HT 0-1)", "2-1 (3-2 agg)", "2-1 (agg. 3-2)"],
    "2-0 replay": ["2-0 (replay)", "Replay: 2-0"],
    "2-1 (11-7, 9-11, 11-3)": [
        *("11-7, 9-11, 11-3", "11-7 9-11 11-3", "11:7 9:11 11:3", "11/7 9/11 11/3", "7, -9, 3"),
        *("11-7;9-11;11-3", "2-1 (11-7, 9-11, 11-3)", "2:1 (7,-9,3)", "11-7/9-11/11-3"),
        *("11-7,9-11,11-3", "2-1 11-7 9-11 11-3", "11 - 7, 9 - 11, 11 - 3"),
    ],
    "1-2 (7-6(7-5), 6-7(10-12), 4-6)": ["7-6(5) 6-7(10) 4-6", "7-6 (7-5), 6-7 (12-10), 4-6"],
    "2-1 (6-4, 3-6, 10-8)": ["6-4 3-6 [10-8]", "6-4 3-6 (10-8)", "6-4 3-6 1-0(10-8)"],
    "1-3 (25-20, 23-25, 18-25, 24-26)": ["25-20, 23-25, 18-25, 24-26"],
    "1-0 (6-4, 2-1) away ret.": ["6-4 2-1 ret.", "6-4, 2-1 (Westbury retired)", "6-4 2-1 RET"],
    "1-2 (6-4, 2-1) home ret.": ["6-4 2-1 Northfield ret.", "6-4 2-1 (Northfield Town rtd)"],
    "2-0 (11-7, 11-5) away ret.": ["11-7 11-5 ret"],
    "2-3 home ret.": ["2-1 home retired"],
    "1-0 w/o": ["1-0 w/o", "Northfield w/o", "w/o Northfield Town", "Westbury scr", "+- W.O."],
    "0-1 w/o": ["0-1 (walkover)", "Westbury won by walkover", "Northfield withdrew", "away w/o"],
}


@pytest.mark.parametrize(
    ("text", "usual"), [(text, usual) for usual, texts in SPELLINGS.items() for text in texts]
)
def test_each_spelling_is_read_and_written_in_the_usual_one(text, usual):
    score = parse_score(text, *SIDES)
    assert format_score(Game(1, 1, 2, *score.result, detail=score.detail)) == usual
    assert parse_score(usual, *SIDES)[:3] == score[:3]


def test_who_goes_through():
    texts = "1-1 (3-4 pens)", "1-1 (Northfield won on pens)", "2-1 (Westbury on away goals)", "1-1"
    assert [parse_score(text, *SIDES).through for text in texts] == [-1, 1, -1, 0]


def test_another_cell_may_say_who_won_and_only_otherwise_is_it_assumed():
    assert parse_score("w/o", *SIDES, winner=-1).result[:2] == (0, 1)
    named, bare = (parse_score("6-4 2-1 ret.", *SIDES, winner) for winner in (-1, 0))
    assert (named.result[:2], named.assumed, bare.assumed) == ((1, 2), False, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("w/o", "does not say who goes through"),
        ("6-4 4-6 2-2 ret.", "does not say who retired"),
        ("1-1 (4-4 pens)", "is level"),
        ("5-3 pens", "only one score"),
        ("3-0 (11-7, 9-11, 11-3)", "do not give its score"),
        ("1-0, 1-2", "each leg a row"),
        ("11-7 5-5", "not a whole set"),
        ("2-1 maybe", "not a result"),
        ("2-1 Westbury", "not a result"),
        ("02-Jan", "into a date"),
        ("2027-02-01", "into a date"),
        ("02/01/2027", "into a date"),
    ],
)
def test_what_is_unclear_is_refused(text, words):
    with pytest.raises(BadCell, match=words):
        parse_score(text, *SIDES)
