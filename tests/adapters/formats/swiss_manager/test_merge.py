import re
from contextlib import nullcontext
from dataclasses import replace

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.core.errors import InputError, NotReady
from pairwatch.core.model import Bye, ByeKind, Scoring
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.results import Standings
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.hosts import POINTS, event_in, example, read, without_lines
from support.shared import CORPUS, needs_shared
from support.trf import random_event

PLAYERS = example("swiss-manager/players.txt")
PAIRINGS = example("swiss-manager/pairings.txt")
WHOLE = read(example("sharly-chess/lakeside.trf")).event
ROUND_1, ROUND_2 = without_lines(PAIRINGS, "2;"), without_lines(PAIRINGS, "1;")


def players_of(event):
    return registry.write(Report(event, standings=Standings("", 0, ())), "swiss-manager").data


def written(event, name):
    return registry.write(Report(event), name).data


def test_the_points_show_a_half_point_bye():
    event, notices = event_in(PLAYERS, ROUND_1, ROUND_2)
    assert event.points == POINTS
    assert Bye(2, 7, ByeKind.HALF) in event.byes
    assert "Gallo, Remo in round 2" in notices
    assert pair(event).round == 3


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ((PLAYERS, ROUND_2), "No file has round 1"),
        ((PLAYERS, ROUND_1), "not those of rounds 1 to 1"),
        ((PLAYERS, without_lines(PAIRINGS, "2;2;")), "Dorn, Mila has a win's points but no game"),
        ((PAIRINGS,), "may have had a half-point bye"),
        ((PLAYERS,), "no file has the games"),
        ((players_of(WHOLE.after_round(1)), PAIRINGS), "Round 2 has no game or bye.*Gallo"),
        ((players_of(WHOLE.after_round(0)), PAIRINGS), "Round 2 has no game or bye.*Gallo"),
    ],
)
def test_scores_that_cannot_be_known_stop_the_pairing(files, words):
    event, notices = event_in(*files)
    with pytest.raises(NotReady, match=words):
        pair(event)
    assert "Daten Import/Export" in notices


@pytest.mark.parametrize(
    ("files", "ranked"),
    [
        ((PLAYERS, ROUND_2), False),
        ((PLAYERS, ROUND_1), False),
        ((PLAYERS, without_lines(PAIRINGS, "2;2;")), False),
        ((PAIRINGS,), True),
        ((PLAYERS,), True),
    ],
)
def test_files_that_do_not_fit_stop_the_standings_too(files, ranked):
    job = prepare([read(text) for text in files], Settings())
    with nullcontext() if ranked else pytest.raises(NotReady, match="Nothing is paired or ranked"):
        assert len(job.standings().rows) == 8


def test_a_player_file_saved_in_the_middle_of_a_round_is_no_obstacle():
    midway = replace(WHOLE, games=WHOLE.games[:-1])
    event, _ = event_in(players_of(midway), PAIRINGS, written(WHOLE, "trf"))
    assert (event.points, event.origin.gaps) == (POINTS, ())


@pytest.mark.parametrize("scoring", [Scoring(3, 1), Scoring(byes={ByeKind.PAIRING: 0.5})])
def test_the_points_show_the_scoring(scoring):
    true = replace(WHOLE, scoring=scoring)
    players = PLAYERS.splitlines()
    for who, points in true.points.items():
        cells = players[who].split(";")
        players[who] = ";".join([*cells[:15], f"{points:g}", *cells[16:]])
    event, notices = event_in("\n".join(players), PAIRINGS)
    assert event.points == true.points
    assert "fit only if" in notices


def test_a_round_exported_again_replaces_the_earlier_export():
    mistaken = PAIRINGS.replace("4;3;1;0;;1:0", "4;3;0;1;;0:1")
    event, notices = event_in(mistaken, PLAYERS, ROUND_2)
    assert event.points == POINTS
    assert "changes 1 result" in notices


def test_an_older_trf_follows_a_late_entry_that_changed_the_numbers():
    export = written(WHOLE.after_round(1), "trf").decode().replace("Brändli, Urs ", "Braendli,Urs ")
    players = re.sub(r"(?m)^\d", lambda number: str(int(number[0]) + 1), PLAYERS)
    players += "1;Zaugg Eva;;;0;2300;;;;;;;;0;;0;;;;;\n"
    boards = ["2;1;0;0;3;2;0,5;0,5", "2;2;0;0;5;4;1;0", "2;3;0;0;6;7;0;1", "2;4;0;0;9;-1;1;1"]
    pairings = "\n".join([PAIRINGS.splitlines()[0], *(f"{row};;;0;;" for row in boards)])
    event, notices = event_in(export, players, pairings)
    assert event.points == {1: 0, **{who + 1: points for who, points in POINTS.items()}}
    assert (event.name, event.planned_rounds, event.origin.gaps) == ("Lakeside Open", 5, ())
    assert "Absent from round 2, and paired again unless you say otherwise: Zaugg Eva" in notices


def test_a_trf_of_other_players_is_refused():
    with pytest.raises(InputError, match="lacks players"):
        event_in(written(random_event(1, rounds=1, size=12), "trf"), PLAYERS)


@pytest.mark.parametrize("seed", range(30))
def test_any_event_has_its_points_from_the_two_files(seed):
    event = random_event(seed, rounds=seed % 5 + 1)
    games = tuple(replace(game, awarded=None) for game in event.games)
    event = replace(event, games=games, scoring=Scoring(), adjustments=())
    joined, _ = event_in(players_of(event), written(event, "swiss-manager"))
    if joined.origin.gaps:  # a full-point bye beside an absence looks just like a lost board
        assert ByeKind.FULL in {bye.kind for bye in event.byes}
        assert "a board may be missing" in str(joined.origin.gaps[0])
    else:
        assert joined.points == event.points


@needs_shared
def test_the_public_trf_takes_its_results_from_the_public_pairing_file():
    names = (
        "trf/swissmanager15_round3_paired.trf",
        "swiss-manager-text/pairings_rounds3-4_played.txt",
    )
    event, _ = event_in(*((CORPUS / name).read_bytes() for name in names))
    assert event.points == {1: 3, 2: 1.5, 3: 2.5, 4: 3, 5: 1.5, 6: 1, 7: 2, 8: 1.5, 9: 2.5}
    assert pair(event).round == 5


def test_a_line_of_results_settles_a_full_point_bye_beside_an_absence():
    pairings = without_lines(PAIRINGS, "2;2;")
    assert '2,"Dorn, Mila",full-point bye' in event_in(PLAYERS, pairings)[1]
    line = 'round,white,black,result\n2,"Dorn, Mila",full-point bye\n'
    event, _ = event_in(PLAYERS, pairings, line)
    assert (event.points, event.origin.gaps) == (POINTS, ())


def test_the_results_xml_may_hide_the_pairings_bye():
    files = (written(one, "swiss-manager-xml") for one in (replace(WHOLE, games=()), WHOLE))
    assert "the pairing's or another bye" in event_in(*files)[1]


def test_a_player_renamed_since_the_trf_keeps_their_games_and_is_reported():
    renamed = PLAYERS.replace("Abara, Nia", "Keller, Nia")
    event, notices = event_in(written(WHOLE, "trf"), renamed)
    assert (event.by_id[1].name, event.points) == ("Keller, Nia", POINTS)
    assert '"Abara, Nia" is taken to be "Keller, Nia"' in notices
