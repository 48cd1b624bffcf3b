"""The tournament, its participants and its matches as separate files, in versions 1 and 2.1."""

import json
from itertools import permutations
from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.merge.events import combine
from pairwatch.core.errors import InputError, NothingToPair
from pairwatch.core.model import Structure
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.brackets import EXAMPLES, named_games, play, read
from support.shared import ROOT

ATTIC = json.loads((EXAMPLES / "challonge/attic-table-tennis.json").read_bytes())["tournament"]


def version_1(tournament):
    head = {key: value for key, value in tournament.items() if not isinstance(value, list)}
    return [{"tournament": head}, tournament["participants"], tournament["matches"]]


def match_2(match, linked):
    players = [match["player1_id"], match["player2_id"]]
    sets = [[*map(int, s.split("-"))] for s in (match.get("scores_csv") or "").split(",") if s]
    attributes = {
        "state": match["state"],
        "round": match["round"],
        "scores": "0 - 0",
        "score_in_sets": sets,
        "points_by_participant": [
            {"participant_id": who, "scores": [score[side] for score in sets]}
            for side, who in enumerate(players)
            if who
        ],
        "timestamps": {"underway_at": match.get("underway_at")},
        "winner_id": match.get("winner_id"),
        "tie": match["state"] == "complete" and not match.get("winner_id"),
    }
    if linked:
        attributes["points_by_participant"].reverse()
        attributes["relationships"] = {
            f"player{side}": {"data": who and {"id": str(who), "type": "participant"}}
            for side, who in enumerate(players, 1)
        }
    return {"id": str(match["id"]), "type": "match", "attributes": attributes}


def version_2(tournament, linked=False):
    head = {key: tournament[key] for key in ("name", "tournament_type", "state")}
    participants = [
        {
            "id": str(fields["id"]),
            "type": "participant",
            "attributes": {"name": fields["name"], "seed": fields["seed"], "states": {}},
        }
        for fields in (row["participant"] for row in tournament["participants"])
    ]
    matches = [match_2(row["match"], linked) for row in tournament["matches"]]
    return [
        {"data": {"id": str(tournament["id"]), "type": "tournament", "attributes": head}},
        *({"data": items, "meta": {"count": len(items)}} for items in (participants, matches)),
    ]


def event_of(*documents):
    return combine([read(document) for document in documents])[0]


def next_round(*documents):
    job = prepare([read(document) for document in documents], Settings())
    try:
        return job.pair()
    except NothingToPair:
        return None


def test_the_three_responses_are_one_event():
    event = event_of(*(ROOT / "tests/cases/challonge-three").iterdir())
    assert (event.name, len(event.entrants), len(event.games)) == ("Mill Lane Cup", 2, 1)


@pytest.mark.parametrize("split", [version_1, version_2, lambda whole: version_2(whole, True)])
def test_in_any_order_they_say_what_the_single_response_says(split):
    whole = event_of({"tournament": ATTIC})
    for documents in permutations(split(ATTIC)):
        event = event_of(*documents)
        assert (event.name, named_games(event)) == (whole.name, named_games(whole))
        assert event.entrants == whole.entrants


@pytest.mark.parametrize("size", [2, 3, 5, 6, 8, 11, 13, 16, 21])
def test_a_knockout_without_links_is_paired_as_one_with_them(size):
    names = "name,rating\n" + "".join(f"Player {n},{2000 - n}\n" for n in range(size))
    job = prepare([read(names)], Settings())
    job = prepare([read(registry.write(Report(job.event), "challonge-json").data)], Settings())
    data, dice = registry.write(job.report(job.pair()), "challonge-json").data, Random(size)
    while True:
        data, _ = play(data, "challonge-json", lambda *_: dice.random() < 0.5)
        tournament = json.loads(data)["tournament"]
        tournament.pop("pairwatch_round")
        for row in tournament["participants"]:
            row["participant"].pop("pairwatch_seed", None)
        wanted, (head, *lists) = next_round({"tournament": tournament}), version_2(tournament)
        for found in (next_round(head, *lists), next_round(*lists)):
            assert (found and {(b.home, b.away) for b in found.boards}) == (
                wanted and {(b.home, b.away) for b in wanted.boards}
            )
        if not wanted:
            break


@pytest.mark.parametrize("split", [version_1, version_2])
@pytest.mark.parametrize(("missing", "name"), [(1, "participants"), (2, "matches")])
def test_a_missing_response_is_named(split, missing, name):
    documents = split(ATTIC)
    del documents[missing]
    with pytest.raises(InputError, match=f"{name}.json"):
        event_of(*documents)


def test_pages_are_joined_and_a_missing_one_is_refused():
    head, participants, matches = version_2(ATTIC)
    pages = [matches | {"data": items} for items in (matches["data"][:2], matches["data"][2:])]
    assert event_of(head, participants, *pages) == event_of(head, participants, matches)
    with pytest.raises(InputError, match=r"2 of the tournament's \d+ matches.*per_page"):
        event_of(head, participants, pages[0])


def test_responses_of_two_tournaments_are_refused():
    head, participants, matches = version_1(ATTIC)
    head["tournament"]["id"] = 99
    with pytest.raises(InputError, match="is from 99"):
        event_of(head, participants, matches)


def tournament(kind, size, results):
    matches = [
        {"id": at, "round": number, "player1_id": home, "player2_id": away, "winner_id": winner}
        for at, (number, home, away, winner) in enumerate(results, 1)
    ]
    people = [{"id": who, "name": f"Player {who}", "seed": who} for who in range(1, size + 1)]
    return {
        **{"id": 1, "name": "Cup", "tournament_type": kind, "state": "underway"},
        "participants": [{"participant": fields} for fields in people],
        "matches": [{"match": fields | {"state": "complete"}} for fields in matches],
    }


def test_a_swiss_has_its_points_its_rounds_and_its_ties():
    head, *lists = version_2(tournament("swiss", 4, [(1, 1, 3, 1), (1, 2, 4, None)]))
    options = {"rounds": 3, "pts_for_match_win": "3.0", "pts_for_match_tie": "1.0"}
    head["data"]["attributes"]["swiss_options"] = options
    event = event_of(head, *lists)
    assert (event.planned_rounds, event.points) == (3, {1: 3, 2: 1, 3: 0, 4: 1})


def test_the_grand_final_comes_last_without_links():
    results = [(1, 1, 4, 1), (1, 2, 3, 2), (2, 1, 2, 1), (-1, 4, 3, 3), (-2, 2, 3, 2), (3, 1, 2, 2)]
    event = event_of(*version_2(tournament("double elimination", 4, results)))
    assert event.origin.declared.structure is Structure.DOUBLE_ELIMINATION
    last = max(event.games, key=lambda game: game.round)
    assert (last.home, last.away, last.away_points) == (1, 2, 1)


def test_version_2_0_is_named():
    head = {"data": {"id": "cup", "type": "tournament", "attributes": {"tournamentType": "swiss"}}}
    with pytest.raises(InputError, match=r"version 2\.0"):
        read(head)
