"""Random events, written and read back."""

import json
from dataclasses import replace
from random import Random

import pytest
from lxml import etree

from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    Declaration,
    Entrant,
    Game,
    GameStatus,
    Origin,
    Regulations,
    Structure,
    Tournament,
)
from pairwatch.core.pairing.knockout.state import byes_owed
from support.brackets import (
    FORMATS,
    HOSTS,
    SCHEMA,
    check_challonge,
    check_manager,
    named_games,
    read,
    written,
)
from support.events import field, played

NAMES = ['<b>&"x"', "=1+1", "Ünal, Çağrı", "李雷", "bye", "]]>", "007", "true"]


def random_knockout(seed, leavers=False):
    """Paired by lot each round, and stopped at a random point."""
    dice = Random(seed)
    size, matches = dice.randint(2, 40), dice.random() < 0.5
    entrants = {n: Entrant(n, NAMES[n] if n < len(NAMES) else f"E{n}") for n in range(1, size + 1)}
    alive, beaten, games, byes, third_place = list(entrants), [], [], [], False
    for number in range(1, dice.randint(2, 8)):
        while leavers and len(alive) > 2 and dice.random() < 0.5:
            gone = alive.pop(dice.randrange(len(alive)))
            entrants[gone] = replace(entrants[gone], withdrawn_from=number)
        if len(alive) < 2:
            break
        if len(alive) == len(beaten) == 2 and not leavers and dice.random() < 0.5:
            games.append(Game(number, *beaten, 1, 0))
            third_place = True
        dice.shuffle(alive)
        owed = byes_owed(len(alive))
        playing, alive, beaten = alive[owed:], alive[:owed], []
        byes += [Bye(number, entrant) for entrant in alive]
        for pair in zip(playing[::2], playing[1::2], strict=True):
            status = GameStatus.FORFEIT if dice.random() < 0.1 else GameStatus.PLAYED
            if leavers and len(playing) > 2 and dice.random() < 0.1:
                games.append(Game(number, *pair, 0, 0, GameStatus.FORFEIT))
                continue
            score = [dice.randint(3, 5), dice.randint(0, 2)] if matches else [1, 0]
            dice.shuffle(score)
            games.append(Game(number, *pair, *score, status))
            alive.append(pair[score[1] > score[0]])
            beaten.append(pair[score[1] < score[0]])
    return Tournament(
        "Cup <&>",
        tuple(entrants.values()),
        tuple(games),
        tuple(byes),
        **{"matches": True, "scoring": MATCH_SCORING} if matches else {},
        rules=Regulations(third_place=third_place),
        origin=Origin(declared=Declaration(Structure.KNOCKOUT, "the bracket file says so")),
    )


def check(data, name):
    if name == "bracket-xml":
        etree.XMLSchema(file=str(SCHEMA)).assertValid(etree.fromstring(data))
    elif name == "brackets-manager":
        check_manager(json.loads(data))
    elif name == "challonge-json":
        check_challonge([row["match"] for row in json.loads(data)["tournament"]["matches"]])


def sideless(event):
    return sorted((g[0], *sorted([(g[1], g[3]), (g[2], g[4])]), g[5]) for g in named_games(event))


@pytest.mark.parametrize("name", FORMATS)
def test_a_knockout_paired_afresh_each_round_becomes_a_sound_tree(name):
    for seed in range(60):
        event = random_knockout(seed)
        file = written(event, name)
        check(file.data, name)
        back = read(file.data)
        assert back.format == name
        turned = any("changed round" in loss for loss in file.losses)
        games = sideless if turned else named_games
        assert games(back.event) == games(event), seed
        assert set(back.event.byes) == set(event.byes), seed
        assert (back.event.name, back.event.entrants) == (event.name, event.entrants)
        assert back.event.rules.third_place == event.rules.third_place
        assert written(back.event, name, back).data == file.data


@pytest.mark.parametrize("name", HOSTS)
def test_withdrawals_and_double_forfeits_leave_the_tree_sound(name):
    for seed in range(80):
        event = random_knockout(seed, leavers=True)
        file = written(event, name)
        check(file.data, name)
        before, after = named_games(event), named_games(read(file.data).event)
        assert set(before) <= set(after), seed
        added = set(after) - set(before)
        assert all(game[-1] is GameStatus.FORFEIT for game in added)
        assert not added or any("lose by forfeit" in loss for loss in file.losses)


@pytest.mark.parametrize("name", HOSTS)
def test_a_round_half_played_stays_half_played(name):
    for seed in range(40):
        event = random_knockout(seed)
        games = (
            replace(game, home_points=0, away_points=0, status=GameStatus.OPEN)
            if game.round == event.last_round and at % 2
            else game
            for at, game in enumerate(event.games)
        )
        event = replace(event, games=tuple(games))
        file = written(event, name)
        check(file.data, name)
        assert sideless(read(file.data).event) == sideless(event), seed


def test_our_own_xml_gives_back_the_very_same_event():
    for seed in range(60):
        event = random_knockout(seed, leavers=seed % 2)
        file = written(event, "bracket-xml")
        assert (read(file.data).event, file.losses) == (event, ())


@pytest.mark.parametrize("name", FORMATS)
def test_a_swiss_keeps_its_games_and_is_not_called_a_knockout(name):
    event = played(field(9), 3)
    file = written(event, name)
    back = read(file.data).event
    assert named_games(back) == named_games(event)
    if name == "brackets-manager":
        assert back.origin.declared.structure is Structure.ROUND_ROBIN
        assert any("round-robin stage" in loss for loss in file.losses)
    else:
        assert back.origin.declared.structure is Structure.SWISS
        assert (back.points, back.planned_rounds) == (event.points, 7)


@pytest.mark.parametrize("name", FORMATS)
def test_characters_that_xml_cannot_hold_do_not_break_a_file(name):
    names = ["a\x00b", "a\x0bb\x1b", "\ud800", "\uffff z"]
    event = Tournament("x\x01", tuple(Entrant(n, each) for n, each in enumerate(names, 1)))
    file = written(event, name)
    assert len(read(file.data).event.entrants) == 4
    assert any("control characters" in loss for loss in file.losses) == name.endswith("xml")


@pytest.mark.parametrize("name", FORMATS)
def test_two_games_of_one_pair_in_a_swiss_round_stay_two(name):
    swiss = played(field(4), 2)
    first = swiss.games[0]
    event = replace(swiss, games=(replace(first, home_points=0.5, away_points=0.5), *swiss.games))
    back = read(written(event, name).data)
    assert named_games(back.event) == named_games(event)
    rewound = back.event.after_round(1)
    assert named_games(read(written(rewound, name, back).data).event) == named_games(rewound)


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_is_wound_back_to_an_earlier_round(name):
    for seed in range(20):
        back = read(written(random_knockout(seed), name).data)
        rewound = back.event.after_round(max(back.event.last_round - 1, 0))
        file = written(rewound, name, back)
        check(file.data, name)
        assert named_games(read(file.data).event) == named_games(rewound), seed


def test_challonge_names_the_loss_exactly_when_a_bye_cannot_be_told():
    swiss = played(field(5), 2).with_origin(declared=Declaration(Structure.SWISS, "it says so"))
    for event, lost in (
        (swiss, False),
        (replace(swiss, byes=()), True),
        (replace(swiss, games=swiss.games[1:]), True),
    ):
        file = written(event, "challonge-json")
        assert (read(file.data).event.points != event.points) == lost
        assert any("points may differ" in loss for loss in file.losses) == lost
