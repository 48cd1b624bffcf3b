"""What `benchmarks/fuzz.py` found, and its near relations, each as a small invented file."""

import codecs
from dataclasses import replace

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Reading, Report
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.model import Bye, Entrant, Game, Scoring, Tournament
from support.fields import with_fields
from support.hosts import event_in, example, read

PAIR = Tournament(entrants=(Entrant(1, "Ada"), Entrant(2, "Bo")))
PAIRINGS = "Round 1\nBo.\tWhite\tResult\tBlack\n"
CUT_CROSSTABLE = "No.\tName\t1.Rd\n" + "".join(f"{n}\tP {n}\t{n + 150}w1\n" for n in range(1, 151))
CHALLONGE = '{"tournament_type": "swiss", "pts_for_match_win": 1e14, "participants": []}'
SQUADS = "Team-Composition\n1. Rooks (RtgAvg:{})\nBo.\t\tName\tRtg\n1\t\tAda\t1500\n"


def bracket(attributes="", entrant=""):
    entrants = f'<entrant name="Ada" {entrant}/><entrant name="Bo"/>'
    return f"<bracket {attributes}><entrants>{entrants}</entrants></bracket>"


REFUSED = {
    "two points in a cut crosstable": (CUT_CROSSTABLE.replace("175w1", "175w2"), "of one game"),
    "quarter points": (PAIRINGS + "1\tAda\t0.25 - 0.25\tBo\n", "of one game"),
    "two columns for Black": (PAIRINGS.replace("White", "Black") + "1\tAda\t1 - 0\tBo\n", "not a"),
    "an infinite team rating": (SQUADS.format("9" * 400), "rating of Rooks"),
    "a vast rating": ("Nr;Name;EloInt;EloNat\n1;Ada;1e99;0\n", "line 2: The rating of Ada"),
    "a vast mean": (bracket(entrant='mu="1e99"'), "mu of Ada"),
    "a vast win": (
        bracket().replace("<entrants>", '<scoring win="1e99"/><entrants>'),
        "1e.99 points",
    ),
    "a vast win on Challonge": (CHALLONGE, "1e.14 points"),
    "a vast advantage": (bracket('home-advantage="1e99"'), "home advantage"),
    "a vast number of boards": (bracket('boards="999999999"'), "boards"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_cause_is_named(case):
    text, words = REFUSED[case]
    with pytest.raises(InputError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"entrants": (Entrant(1, "Ada"), Entrant(1, "Bo"))}, "both have number 1"),
        ({"entrants": (Entrant(1, "Ada", float("nan")),)}, "rating of Ada"),
        ({"games": (Game(1, 1, 3, 1, 0),)}, "Number 3"),
        ({"games": (Game(1, 1, 1, 1, 0),)}, "both sides"),
        ({"games": (Game(1, 1, 2, 1, 1),)}, "of one game"),
        ({"byes": (Bye(0, 1),)}, "round 0"),
        ({"players": replace(PAIR, byes=(Bye(1, 7),))}, "Number 7"),
    ],
)
def test_no_reader_can_hand_on_nonsense(changes, words):
    with pytest.raises(InputError, match=words):
        Reading(with_fields(PAIR, **changes), Source("file", b""), "plugin")


def test_a_table_with_a_byte_order_mark_but_older_letters_is_written_back():
    reading = read(codecs.BOM_UTF8 + "name,rating\nRené,1500\n".encode("windows-1252"))
    written = registry.write(Report(reading.event, (reading,)), "csv")
    assert read(written.data).event.entrants[0].name == "René"


def test_swiss_managers_points_are_checked_where_a_draw_is_worth_nothing():
    event = replace(read(example("sharly-chess/lakeside.trf")).event, scoring=Scoring(draw=0))
    rows = (f"{one.id};{one.name};0;0;{event.points[one.id]}\n" for one in event.entrants)
    players = "Nr;Name;EloInt;EloNat;Pkt\n" + "".join(rows)
    joined, _ = event_in(registry.write(Report(event), "trf").data, players)
    assert (joined.points, joined.origin.gaps) == (event.points, ())
