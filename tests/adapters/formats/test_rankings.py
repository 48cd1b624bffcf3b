from dataclasses import replace

import pytest

from pairwatch.adapters.formats.rankings import read_rankings
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.model import Entrant, Game
from support.ranked import event_of

NAMES = ["Berg, Åsa", "Li", "Okafor", "Absent"]
EVENT = replace(
    event_of(4, Game(1, 1, 2, 1, 0), Game(2, 2, 3, 1, 0)),
    entrants=tuple(Entrant(id_, name) for id_, name in enumerate(NAMES, 1)),
)


def read(text):
    return read_rankings(Source("jury.csv", text.encode()), EVENT)


@pytest.mark.parametrize(
    "text",
    [
        'name,jury\n"Berg, Åsa",2\nLi,1\nOkafor,3\n',
        "Prize list\n\nNo.;jury;Who;club\n1;2.;BERG ÅSA;A\n2;1.;li;B\n;;;\n3;3.;Okafor;C\n;6;Total",
        "team\tjury\nOkafor\t3rd\nLi\t1st\nBerg, Åsa\t2nd\nAbsent\t4th\n",
        "name;jury\n-;-\nLi;1\nname;jury\nBerg, Åsa;2\nOkafor;3\n",
        "Li\nBerg, Åsa\nOkafor\n",
        "name\nLi\nBerg, Åsa\nOkafor\n",
    ],
)
def test_one_ranking_as_people_save_it(text):
    assert read(text).ranks == {"jury": {1: 2, 2: 1, 3: 3, 4: 4}}


def test_ties_and_columns_that_are_not_ranks():
    found = read("name;rank;jury;points\nLi;1;1-2;5\nOkafor;1;1-2;5\nBerg, Åsa;2;3;4,5\n")
    assert found.ranks == {"rank": {1: 2, 2: 1, 3: 1, 4: 4}, "jury": {1: 3, 2: 1, 3: 1, 4: 4}}
    assert '"points" is left out' in found.notices[0].message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No entrant"),
        ("name;a\nLi;1\nOkafor;2\n", "no line for 1 entrant: Berg"),
        ("name;a\nOkafur;1\nLi;2\nBerg Åsa;3\n", 'line 2.*mean "Okafor"'),
        ("name;a\nLi;1\nZed;2\nOkafor;3\nBerg Åsa;4\n", "line 3.*not an entrant"),
        ("name;a\nLi;1\nOkafor;2\nLi;3\n", "line 4.*twice"),
        ("name;a\nLi;1\nOkafor;x\nBerg Åsa;3\n", "line 3.*not a rank"),
        ("name;a;a\nLi;1;1\nOkafor;2;2\nBerg Åsa;3;3\n", "Two columns"),
        ("Li;1\nOkafor;2\nBerg Åsa;3\n", "no names"),
        ("name;elo\nLi;1500\nOkafor;1600\nBerg Åsa;1700\n", "No column"),
    ],
)
def test_the_cause_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
