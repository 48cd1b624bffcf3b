"""Losses are derived from the model, so no field can vanish unannounced."""

import json
from dataclasses import dataclass, fields, is_dataclass, replace

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.common.losses import ABOUT_THE_FILES, FIELD_NAMES, NAMES
from pairwatch.adapters.contract import Report
from pairwatch.adapters.source import Source
from pairwatch.api import not_held
from pairwatch.core.model import Bye, Entrant, Game, Pin, Regulations, Tournament

PAIR = (Entrant(1, "Abel"), Entrant(2, "Baker"))
PLAYED = Tournament(entrants=PAIR, games=(Game(1, 1, 2, 1, 0),))
# These two list one round's pairs, and say that they hold nothing else.
WHOLE_EVENT_FORMATS = [
    name
    for name, entry in registry.FORMATS.items()
    if entry.writes and name not in ("engine", "lichess")
]
CUP = b"""<bracket version="1" type="knockout" games-per-tie="3" third-place="true">
<entrants><entrant name="Aa"/><entrant name="Bb"/><entrant name="Cc"/><entrant name="Dd"/>
</entrants><rules><pin round="1" home="Aa" away="Bb"/></rules></bracket>"""


def test_every_field_of_the_model_has_a_name_in_plain_words():
    groups = {
        field.name: field.default for field in fields(Tournament) if is_dataclass(field.default)
    }
    parents = {"entrants": Entrant, "games": Game, "byes": Bye, **groups}
    paths = {field.name for field in fields(Tournament)} - groups.keys()
    paths |= {f"{name}.{field.name}" for name, kind in parents.items() for field in fields(kind)}
    assert paths == FIELD_NAMES.keys() | ABOUT_THE_FILES


@pytest.mark.parametrize("name", WHOLE_EVENT_FORMATS)
def test_every_format_reports_fields_that_are_added_to_the_model(name):
    @dataclass(frozen=True)
    class LaterEntrant(Entrant):
        height: int = 0

    @dataclass(frozen=True)
    class LaterRegulations(Regulations):
        clock: str = ""

    @dataclass(frozen=True)
    class LaterTournament(Tournament):
        venue: str = ""

    entrants = (LaterEntrant(1, "Abel"), LaterEntrant(2, "Baker", height=180))
    rules = LaterRegulations(clock="90+30")
    event = LaterTournament(entrants=entrants, games=PLAYED.games, rules=rules, venue="Town Hall")
    said = " ".join(registry.write(Report(event), name).losses)
    assert all(path in said for path in ("entrants.height", "rules.clock", "venue"))


def test_a_list_that_is_not_held_at_all_is_named_once():
    assert not_held("A roster", PLAYED, NAMES) == ("A roster does not hold the games.",)
    assert not_held("A roster", replace(PLAYED, games=()), NAMES) == ()


def test_losses_are_joined_into_a_sentence():
    event = replace(PLAYED, name="Open")
    assert not_held("It", event, NAMES) == ("It does not hold the event's name or the games.",)
    (loss,) = not_held("It", replace(event, planned_rounds=5), NAMES)
    assert loss.endswith("name; the games; or the planned number of rounds.")


def test_a_variance_without_a_mu_is_read_back_from_a_workbook():
    cup = b"""<bracket><entrants><entrant name="Aa" rating="1800" variance="0.25"/>
    <entrant name="Bb" variance="1"/></entrants>
    <covariances><covariance of="Aa" with="Bb" value="0.1"/></covariances></bracket>"""
    written = registry.write(Report(registry.read(Source("cup.xml", cup)).event), "xlsx")
    event = registry.read(Source("cup.xlsx", written.data)).event
    assert [entrant.rd**2 / 80_000 for entrant in event.entrants] == pytest.approx([0.25, 1])


def test_a_pin_of_a_round_already_paired_is_no_loss():
    def said(number):
        event = PLAYED.with_constraints(pins=(Pin(number, 1, 2),))
        return " ".join(registry.write(Report(event), "csv").losses)

    assert "pinned boards" in said(2) and "pinned boards" not in said(1)


def test_bracket_xml_to_csv_names_pins_tie_length_and_third_place():
    reading = registry.read(Source("cup.xml", CUP))
    (loss,) = registry.write(Report(reading.event, (reading,)), "csv").losses
    assert all(words in loss for words in ("pinned boards", "length of a tie", "third place"))


def test_json_gives_the_winner_of_a_shoot_out():
    games = (Game(1, 1, 2, 2, 2, winner=2), Game(2, 2, 1, 3, 0))
    written = registry.write(Report(replace(PLAYED, games=games, matches=True)), "json")
    level, decided = json.loads(written.data)["games"]
    assert (level["winner"], "winner" in decided, written.losses) == (2, False, ())
