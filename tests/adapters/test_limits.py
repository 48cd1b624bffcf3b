"""A file past a limit is refused before its body is read, so damage further on goes unseen."""

import pytest

from pairwatch.adapters.common.workbook import Sheet, write_sheets
from pairwatch.core.errors import TooLarge
from support.hosts import read

BOARDS = "Runde;Brett;NrW;NrS;ErgW;ErgS\n"
RESULTS = "round,white,black,result\n"
ROUNDS = [f"{number}.Rd" for number in range(1, 102)]
PAST = {
    "csv": RESULTS + "1,Ada,Bo,damage\n101,Ada,Bo,1-0\n",
    "csv by date": "date,home,away,result\n" + "damage,Ada,Bo,1-0\n" * 101,
    "swiss-manager": BOARDS + "1;1;damage;2;1;0\n101;1;1;2;1;0\n",
    "swiss-manager-xml": '<Results><Result Round="101" PlayerWhiteSNo="1" damage',
    "bracket-xml": '<bracket><entrants/><round number="101"><damage',
    "challonge-xml": '<tournament><tournament-type/><round type="integer">101</round><damage',
    "challonge-json": '{"tournament": {"tournament_type": "swiss", "round": 101, damage',
    "chess-results-csv": f"No.,Name,{','.join(ROUNDS)}\n" + "1,Ada\n" * 200 + '"damage',
}


@pytest.mark.parametrize("case", PAST)
def test_round_101_is_refused_first(case):
    with pytest.raises(TooLarge, match="100 rounds"):
        read(PAST[case])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_rating_at_the_end_of_a_long_table_is_not_taken_for_a_round(newline):
    rows = [f"1,A{at},B{at},1-0,2222222" for at in range(300)]
    for last in ("1,Y,Z,1-0,1", "1,Y,Z,1-0,1234", '1,Y,Z,1-0,"a\n500,b,c"'):
        text = newline.join(["round,white,black,result,note", *rows, last])
        assert len(read(text).event.games) == 301


def test_a_workbook_past_10_000_entrants_is_refused():
    rows = [["name"], *([f"Player {number}"] for number in range(10_001))]
    with pytest.raises(TooLarge, match="10,000 entrants"):
        read(write_sheets([Sheet("Entrants", rows)]))
