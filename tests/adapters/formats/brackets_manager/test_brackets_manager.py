import json
from dataclasses import replace

import pytest

from pairwatch.core.errors import InputError, NotReady, TooLarge
from pairwatch.core.model import Game, GameStatus, Structure
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.results import Board, Pairing
from support.brackets import EXAMPLES, check_manager, named_games, play, read, written
from support.knockouts import seeded
from support.running import pairwatch
from support.shared import CORPUS, needs_shared

NAME = "brackets-manager"
EXAMPLE = EXAMPLES / NAME / "rooftop-darts.json"


def example():
    return json.loads(EXAMPLE.read_bytes())


@needs_shared
def test_the_viewers_double_elimination_gets_standings_and_no_pairings():
    path = CORPUS / "brackets-json" / "viewer_db.json"
    event = read(path).event
    assert (len(event.entrants), event.origin.declared.structure) == (
        15,
        Structure.DOUBLE_ELIMINATION,
    )
    assert [(g.home_points, g.away_points) for g in event.games if g.played] == [(16, 12)]
    assert "double elimination" in pairwatch("pair", path).messages
    out = pairwatch("standings", path, "--to", NAME).json
    assert out["participant"][0]["pairwatch"]["rank"] == 1
    assert out["match"] == json.loads(path.read_bytes())["match"]


def test_a_new_round_moves_finished_matches_with_all_their_fields():
    document = example()
    document["match"][1]["stream"] = "board camera"
    document["match"][6]["venue"] = "main hall"
    document["sponsors"] = []
    reading = read(document)
    pairing = Pairing(2, "knockout", (Board(1, 6), Board(2, 5)))
    file = written(reading.event, NAME, reading, pairing=pairing)
    out = json.loads(file.data)
    check_manager(out)
    [moved] = [match for match in out["match"] if "stream" in match]
    assert (moved["number"], moved["opponent1"]) == (4, document["match"][1]["opponent1"])
    assert (out["match"][6]["venue"], out["sponsors"]) == ("main hall", [])
    assert read(file.data).event.entrants == reading.event.entrants
    assert any("rewired" in loss for loss in file.losses)


def test_a_round_that_the_tree_already_gives_moves_nothing():
    reading = read(EXAMPLE)
    file = written(
        reading.event, NAME, reading, pairing=Pairing(2, "knockout", (Board(1, 5), Board(2, 6)))
    )
    assert (json.loads(file.data)["match"], file.losses) == (example()["match"], ())


def test_a_whole_bracket_is_the_seeding_and_is_kept_in_later_rounds():
    tree = (1, None, 2, None, 3, 4, 5, 6)
    pairing = Pairing(1, "fixed", (Board(3, 4), Board(5, 6)), (1, 2), tree=tree)
    data = written(seeded(6), NAME, pairing=pairing).data
    assert json.loads(data)["stage"][0]["settings"]["manualOrdering"] == [[1, 8, 2, 7, 3, 4, 5, 6]]
    boards = pair(read(play(data, NAME, lambda: True)[0]).event).boards
    assert [(board.home, board.away) for board in boards] == [(1, 2), (3, 5)]


def test_a_place_not_yet_known_is_no_bye():
    document = example()
    document["match"][0].update(
        opponent2={"id": None, "position": 8}, opponent1={"id": 0, "position": 1}
    )
    event = read(document).event
    assert [bye.entrant for bye in event.byes] == [2]
    with pytest.raises(NotReady, match="opponent of Otters in round 1 is not yet known"):
        pair(event)


def test_a_series_is_held_game_by_game():
    games = Game(1, 1, 2, 1, 0), Game(1, 1, 2, 0, 1, GameStatus.FORFEIT), Game(1, 1, 2, 1, 0)
    for count in (1, 3):
        event = seeded(2, *games[:count], games_per_tie=3)
        data = written(event, NAME).data
        assert len(json.loads(data)["match_game"]) == 3
        waiting = (Game(1, 1, 2, status=GameStatus.OPEN),) if count == 1 else ()
        back = read(data).event
        assert (back.games, back.rules.games_per_tie) == ((*event.games, *waiting), 3)


def test_a_series_entered_as_one_score_is_decided():
    document = example()
    for match in document["match"]:
        match["child_count"] = 5
    assert pair(read(document).event).round == 2


def test_only_the_stage_in_play_is_read_and_rewritten():
    document = example()
    document["stage"].append({"id": 1, "tournament_id": 0, "number": 0, "type": "round_robin"})
    document["participant"].append({"id": 6, "tournament_id": 0, "name": "Out in the groups"})
    document["match"].append(
        {"id": 7, "stage_id": 1, "opponent1": {"id": 6}, "opponent2": {"id": 0}}
    )
    reading = read(document)
    assert named_games(reading.event) == named_games(read(EXAMPLE).event)
    assert "several stages" in reading.notices[0].message
    pairing = Pairing(2, "knockout", (Board(1, 6), Board(2, 5)))
    out = json.loads(written(reading.event, NAME, reading, pairing=pairing).data)
    assert (out["match"][7], out["participant"]) == (document["match"][7], document["participant"])


def test_ratings_become_the_seeding_and_their_loss_is_named():
    event = seeded(4)
    event = replace(event, entrants=(replace(event.entrants[0], rating=1000), *event.entrants[1:]))
    file = written(event, NAME)
    assert [each.name for each in read(file.data).event.entrants] == ["P2", "P3", "P4", "P1"]
    assert "does not hold ratings" in file.losses[0]


@pytest.mark.parametrize(
    ("table", "fields", "words"),
    [
        ("stage", {"type": "single_elimnation"}, "Did you mean"),
        ("stage", {"settings": 3}, "a record"),
        ("match", {"opponent2": {"id": 44}}, "not in the file"),
        (
            "match",
            {"opponent1": {"id": 0, "result": "win"}, "opponent2": {"id": 1, "result": "win"}},
            "contradict",
        ),
        ("match", {"number": 2}, "already taken"),
        ("match", {"number": 9}, "should lead to it"),
        ("participant", {"name": {}}, "text"),
    ],
)
def test_a_broken_record_is_named(table, fields, words):
    document = example()
    document[table][0].update(fields)
    with pytest.raises(InputError, match=words):
        read(document)


def test_the_limits_hold():
    crowded, long = example(), example()
    crowded["participant"] *= 1_700
    long["round"][0]["number"] = 101
    for document in (crowded, long):
        with pytest.raises(TooLarge):
            read(document)
