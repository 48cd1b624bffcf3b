import json
from dataclasses import replace
from random import Random

import pytest

from pairwatch.adapters.common.brackets.matches import Empty
from pairwatch.adapters.formats.challonge.merge import joined
from pairwatch.adapters.formats.challonge.seeds import seeds_for
from pairwatch.adapters.merge.events import combine
from pairwatch.core.errors import InputError, NothingToPair, NotReady, TooLarge
from pairwatch.core.model import Bye, GameStatus, Structure
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.results import Board, Pairing
from support.brackets import EXAMPLES, check_challonge, read, written
from support.running import pairwatch

JSON = EXAMPLES / "challonge" / "attic-table-tennis.json"
XML = JSON.with_suffix(".xml")


def example(**first_match):
    document = json.loads(JSON.read_bytes())
    matches(document)[0].update(first_match)
    return document


def matches(document):
    return [row["match"] for row in document["tournament"]["matches"]]


def tournament(kind, size, *rows, **fields):
    """Each row is a round, two players, a winner and any other fields."""
    players = [
        {"participant": {"id": 10 * n, "name": f"P{n}", "seed": n}} for n in range(1, size + 1)
    ]
    listed = [
        {
            "match": {
                "id": id_,
                "round": number,
                "player1_id": home and 10 * home,
                "player2_id": away and 10 * away,
                "winner_id": winner and 10 * winner,
                "state": "complete" if winner else "open",
                **dict(*more),
            }
        }
        for id_, (number, home, away, winner, *more) in enumerate(rows, 1)
    ]
    return {
        "tournament": {
            "tournament_type": kind,
            "participants": players,
            "matches": listed,
            **fields,
        }
    }


def test_both_spellings_give_one_event_with_sets_and_byes():
    event = read(JSON).event
    assert event == read(XML).event
    [game] = event.games
    assert (game.home, game.away, game.home_points, game.away_points) == (4, 5, 1, 2)
    assert event.byes == (Bye(1, 1), Bye(1, 2), Bye(1, 3))


def test_once_play_has_begun_the_tree_is_kept_whatever_the_ratings(tmp_path):
    ratings = tmp_path / "ratings.csv"
    ratings.write_text("name,rating\nMika,2400\nQuentin,2390\nNoor,1500\nOskar,1400\nPriya,1300")
    boards = pairwatch("pair", JSON, ratings, "--to", "json").json["boards"]
    assert [(board["home"], board["away"]) for board in boards] == [(1, 5), (2, 3)]
    assert "cannot change" in boards[0]["reason"]
    assert matches(pairwatch("pair", JSON, ratings, "--to", "challonge-json").json) == matches(
        example()
    )


def test_a_winner_who_was_not_moved_on_is_filled_in():
    document = example()
    matches(document)[1].update(player2_id=None, state="pending")
    reading = read(document)
    file = written(reading.event, "challonge-json", reading, pairing=pair(reading.event))
    assert matches(json.loads(file.data)) == matches(example())


def test_seeds_alone_give_the_seeded_draw():
    document = tournament("single elimination", 6)
    document["tournament"]["participants"].reverse()
    event = read(document).event
    pairing = pair(event)
    assert [event.by_id[id_].name for id_ in pairing.byes] == ["P1", "P2"]
    assert {frozenset((b.home, b.away)) for b in pairing.boards} == {
        frozenset((3, 6)),
        frozenset((4, 5)),
    }


def test_a_whole_bracket_is_written_as_seeds_and_the_first_seeds_are_remembered():
    reading = read(tournament("single elimination", 6))
    tree = (3, None, 1, 2, 6, None, 4, 5)
    pairing = Pairing(1, "fixed", (Board(1, 2), Board(4, 5)), (3, 6), tree=tree)
    file = written(reading.event, "challonge-json", reading, pairing=pairing)
    document = json.loads(file.data)
    check_challonge(matches(document))
    seeds = [row["participant"]["seed"] for row in document["tournament"]["participants"]]
    assert seeds == [4, 5, 1, 3, 6, 2]  # the usual bracket is 1 and 4-5, then 2 and 3-6
    assert read(file.data).event.entrants == reading.event.entrants


def test_seeds_reproduce_any_evenly_filled_tree():
    def shape(slots):
        half = len(slots) // 2
        return frozenset([shape(slots[:half]), shape(slots[half:])]) if half else slots[0]

    usual = [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]
    for size in range(9, 17):
        dice = Random(size)
        order, flips = dice.sample(range(1, size + 1), size), dice.randrange(16)
        slots = [
            order[s - 1] if (s := usual[at ^ flips]) <= size else Empty.BYE for at in range(16)
        ]
        holder = {seed: id_ for id_, seed in seeds_for(slots, {n: n for n in order}).items()}
        assert shape([holder.get(seed, Empty.BYE) for seed in usual]) == shape(slots)
    assert seeds_for([1, Empty.BYE, 2, Empty.BYE, 3, 4, 5, 6], {n: n for n in range(7)}) is None


@pytest.mark.parametrize(
    ("fields", "result"),
    [
        ({"scores_csv": ""}, (0, 1, GameStatus.PLAYED)),
        ({"scores_csv": "2-5"}, (2, 5, GameStatus.PLAYED)),
        ({"scores_csv": "2-2"}, (0, 1, GameStatus.PLAYED)),
        ({"scores_csv": "80-71"}, (0, 1, GameStatus.PLAYED)),
        ({"scores_csv": "-1-0"}, (0, 1, GameStatus.FORFEIT)),
        ({"scores_csv": "0-0", "forfeited": True}, (0, 1, GameStatus.FORFEIT)),
    ],
)
def test_the_named_winner_wins_whatever_the_score(fields, result):
    [game] = read(example(**fields)).event.games
    assert (game.home_points, game.away_points, game.status) == result


def test_a_seat_that_waits_for_a_result_is_no_bye():
    document = example(state="open", winner_id=None, loser_id=None, scores_csv="")
    matches(document)[1].update(player2_id=None, state="pending")
    matches(document)[2].update(state="complete", winner_id=702)
    event = read(document).event
    assert Bye(2, 1) not in event.byes
    with pytest.raises(NotReady, match="Priya"):
        pair(event)


def test_a_third_place_match_in_round_0_goes_with_the_final():
    links = {"player1_prereq_match_id": 1, "player2_prereq_match_id": 2}
    losers = links | {"player1_is_prereq_match_loser": True, "player2_is_prereq_match_loser": True}
    rows = (1, 1, 4, 1), (1, 2, 3, 2), (2, 1, 2, None, links), (0, 4, 3, None, losers)
    boards = pair(read(tournament("single elimination", 4, *rows)).event).boards
    assert [(board.home, board.away) for board in boards] == [(1, 2), (4, 3)]


def test_a_swiss_has_its_own_points_and_gets_its_next_round():
    rows = (1, 1, 3, 1), (1, 2, 4, None, {"state": "complete", "scores_csv": "1-1"})
    points = {"pts_for_match_win": "3.0", "pts_for_match_tie": "1.0", "pts_for_bye": "2.0"}
    reading = read(tournament("swiss", 5, *rows, swiss_rounds=3, **points))
    assert reading.event.points == {1: 3, 2: 1, 3: 0, 4: 1, 5: 2}
    pairing = pair(reading.event)
    file = written(reading.event, "challonge-json", reading, pairing=pairing)
    back = read(file.data).event
    assert [(g.home, g.away) for g in back.games[2:]] == [(b.home, b.away) for b in pairing.boards]
    assert matches(json.loads(file.data))[1]["scores_csv"] == "1-1"
    assert any("will not show this round" in loss for loss in file.losses)


def test_double_elimination_is_declared_and_nobody_plays_twice_in_a_round():
    back = {"player2_prereq_match_id": 5}
    rows = (
        (1, 1, 4, 1),
        (1, 2, 3, 2),
        (2, 1, 2, 1),
        (-1, 4, 3, 3),
        (-2, 2, 3, 2),
        (3, 1, 2, 1, back),
    )
    event = read(tournament("double elimination", 4, *rows)).event
    assert [game.round for game in event.games] == [1, 1, 2, 2, 3, 4]
    with pytest.raises(NothingToPair, match="double elimination"):
        pair(event)


def test_a_group_stage_is_read_through_its_own_player_ids():
    document = tournament("single elimination", 2, (1, 7, 8, 8, {"group_id": 5}))
    for row, key in zip(document["tournament"]["participants"], (70, 80), strict=True):
        row["participant"]["group_player_ids"] = [key]
    event = read(document).event
    assert (event.origin.declared.structure, event.points) == (Structure.ROUND_ROBIN, {1: 0, 2: 1})


def test_the_separate_lists_make_one_event():
    whole = example()["tournament"]
    [reading] = joined([read(whole["matches"]), read(whole["participants"])])
    expected = read(JSON).event
    assert (
        replace(reading.event, name=expected.name).with_origin(declared=expected.origin.declared)
        == expected
    )


def test_the_commands_pair_from_the_separate_lists(tmp_path):
    files = [tmp_path / f"{name}.json" for name in ("participants", "matches")]
    for path in files:
        path.write_text(json.dumps(example()["tournament"][path.stem]))
    assert matches(pairwatch("pair", *files, "--to", "challonge-json").json) == matches(example())
    assert "Quentin" in pairwatch("pair", *files).text


def test_unknown_fields_survive_and_standings_become_final_ranks(tmp_path):
    extra = '<made-at type="datetime">2027-01-02</made-at><tag>a</tag><tag>b</tag>'
    (path := tmp_path / "cup.xml").write_text(XML.read_text().replace("<misc", extra + "<misc", 1))
    text = "".join(
        line.strip()
        for line in pairwatch("standings", path, "--to", "challonge-xml").text.splitlines()
    )
    assert extra in text
    assert text.count('<final-rank type="integer">') == 5


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"round": 1.5}, "a whole number"),
        ({"round": [1]}, "a number"),
        ({"round": 2}, "does not fit"),
        ({"player1_id": 99}, "not in the list"),
        ({"winner_id": 701}, "not one of its two"),
        ({"scores_csv": "won"}, "a score such as"),
        ({"id": 9002}, "listed twice"),
        ({"player1_id": 705}, "twice"),
    ],
)
def test_a_broken_match_is_named(fields, words):
    with pytest.raises(InputError, match=words):
        read(example(**fields))


def test_a_tree_that_contradicts_its_results_is_refused():
    document = example(winner_id=704)
    matches(document)[1].update(state="complete", winner_id=705)
    with pytest.raises(InputError, match="contradicts"):
        read(document)


def test_a_response_without_its_lists_says_what_to_ask_for():
    with pytest.raises(InputError, match="include_participants"):
        combine([read({"tournament": {"tournament_type": "swiss"}})])


def test_the_limits_hold():
    for document in (tournament("swiss", 10_001), example(round=101)):
        with pytest.raises(TooLarge):
            read(document)


def test_a_bracket_that_the_site_cannot_draw_keeps_its_first_round_and_can_be_seeded():
    reading = read(tournament("single elimination", 6))
    tree = (1, None, 2, None, 3, 4, 5, 6)
    pairing = Pairing(1, "fixed", (Board(3, 4), Board(5, 6)), (1, 2), tree=tree)
    file = written(reading.event, "challonge-json", reading, pairing=pairing)
    document = json.loads(file.data)
    seed = {
        row["participant"]["id"]: row["participant"]["seed"]
        for row in document["tournament"]["participants"]
    }
    first = [(m["player1_id"], m["player2_id"]) for m in matches(document) if m["round"] == 1]
    assert sorted(first) == [(30, 40), (50, 60)]
    assert [seed[home] + seed[away] for home, away in first] == [9, 9]
    assert any("only its first round" in loss for loss in file.losses)


def test_sets_that_were_not_needed_do_not_count():
    document = tournament("swiss", 2, (1, 1, 2, 1, {"scores_csv": "11-4,11-6,0-0"}))
    [game] = read(document).event.games
    assert (game.home_points, game.away_points) == (2, 0)


def test_each_group_is_kept_apart():
    rows = (1, 1, 4, 1, {"group_id": 10}), (1, 2, 3, 3, {"group_id": 9})
    event = read(tournament("single elimination", 4, *rows)).event
    assert [entrant.group for entrant in event.entrants] == ["B", "A", "A", "B"]


def test_a_group_may_be_a_double_elimination():
    rows = (1, 1, 4, 1), (1, 2, 3, 2), (-1, 4, 3, 3)
    document = tournament("single elimination", 4, *((*row, {"group_id": 9}) for row in rows))
    event = read(document).event
    assert event.origin.declared.structure is Structure.DOUBLE_ELIMINATION
    assert [game.round for game in event.games] == [1, 1, 2]


@pytest.mark.parametrize(("order", "told"), [("match wins", False), ("points scored", True)])
def test_another_order_of_ranking_is_named(order, told):
    reading = read(tournament("round robin", 2, (1, 1, 2, 1), ranked_by=order))
    assert any(order in notice.message for notice in reading.notices) == told
