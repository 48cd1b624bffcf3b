from dataclasses import replace
from datetime import date

import pytest
from lxml import etree

from pairwatch.adapters.formats.bracket_xml.vocabulary import ATTRIBUTES, CHILDREN
from pairwatch.core import model
from pairwatch.core.errors import InputError, TooLarge
from pairwatch.core.model import ByeKind, Entrant, Game, GameStatus, Side
from pairwatch.core.pairing.next_round import pair
from support.brackets import EXAMPLES, SCHEMA, read, written
from support.fields import with_fields
from support.running import pairwatch

EXAMPLE = EXAMPLES / "bracket-xml" / "harbour-cup.xml"
TEXT = EXAMPLE.read_text("utf-8")


def assert_valid(data):
    etree.XMLSchema(file=str(SCHEMA)).assertValid(etree.fromstring(data))


def test_the_schema_and_the_reader_know_the_same_words():
    types = {each.get("name"): each for each in etree.parse(SCHEMA).iterfind("{*}complexType")}
    assert set(types) == set(ATTRIBUTES) | set(CHILDREN)
    for tag, kind in types.items():
        assert {a.get("name") for a in kind.iter("{*}attribute")} == set(ATTRIBUTES.get(tag, ()))
        assert {e.get("name") for e in kind.iter("{*}element")} == set(CHILDREN.get(tag, ()))


def test_the_schema_accepts_the_example_and_catches_an_unknown_name():
    assert_valid(TEXT.encode())
    with pytest.raises(etree.DocumentInvalid):
        assert_valid(TEXT.replace('away="Finn Reyes"', 'away="Fin"').encode())


def test_every_part_of_an_event_is_held():
    event = model.Tournament(
        "All in",
        (
            Entrant(7, "A", 2000, 50, 0.1, 0.5, "Club", "NOR", "123", "GM", "w", "1990"),
            Entrant(3, "B", mu=-1e-9, variance=0.25, withdrawn_from=2),
            Entrant(5, "C", mu=0, variance=1),
        ),
        (Game(1, 7, 3, 2.5, 1.5, sides_known=False, rated=False, board=4, awarded=(3, -1)),),
        (model.Bye(1, 5, ByeKind.HALF, 0.25, 2),),
        (model.Adjustment(7, -1, 0.5, 1),),
        model.Scoring(3, 1, 0, 2, -1, {ByeKind.PAIRING: 1}),
    )
    event = with_fields(
        event,
        matches=True,
        boards=4,
        game_points_first=True,
        chess=True,
        planned_rounds=3,
        declared=model.Declaration(model.Structure.SWISS, "the bracket file says so"),
        start_date=date(2027, 3, 14),
        tiebreaks=("BH/C1", "SB"),
        first_side=Side.AWAY,
        bans=(model.Ban(frozenset({7, 5}), range(2, 4), hard=False),),
        accelerations=(model.Acceleration(7, 1, 1),),
        forced_sides=(model.ForcedSide(5, Side.AWAY, range(2, 3)),),
        pins=(model.Pin(2, 7, None), model.Pin(3, 5, 7, "television asked")),
        games_per_tie=2,
        third_place=True,
        covariance=((0.5, 0.1, 0), (0.1, 0.25, -0.05), (0, -0.05, 1)),
        advantage=(0.2, 0.01),
    )
    file = written(event, "bracket-xml")
    assert_valid(file.data)
    assert (read(file.data).event, file.losses) == (event, ())


@pytest.mark.parametrize("text", [TEXT, TEXT.replace("\n", "\r\n").replace("  <", "\t<")])
def test_the_next_round_is_added_and_not_a_character_else_changes(text):
    reading = read(text)
    out = written(reading.event, "bracket-xml", reading, pairing=pair(reading.event)).data.decode()
    before, after = text.split("</bracket>")
    assert out.startswith(before)
    assert out.endswith("</bracket>" + after)
    assert out.count("\r\n") in (0, out.count("\n"))
    assert [g.status for g in read(out).event.games if g.round == 2] == [GameStatus.OPEN] * 2


def test_a_version_1_file_opens_whole_and_stays_of_version_1_when_a_round_is_added():
    first = etree.XMLSchema(file=str(SCHEMA.with_name("bracket-1.xsd")))
    first.assertValid(etree.fromstring(TEXT.encode()))
    reading = read(TEXT)
    fresh = written(reading.event, "bracket-xml")
    assert b'<bracket version="2"' in fresh.data
    assert (read(fresh.data).event, fresh.losses) == (reading.event, ())
    data = written(reading.event, "bracket-xml", reading, pairing=pair(reading.event)).data
    first.assertValid(etree.fromstring(data))


def test_a_changed_section_keeps_its_comments_and_the_others_their_layout():
    reading = read(TEXT.replace("UTF-8", "UTF-16").encode("utf-16"))
    first, *others = reading.event.entrants
    event = replace(reading.event, entrants=(replace(first, withdrawn_from=2), *others))
    data = written(event, "bracket-xml", reading).data
    assert_valid(data)
    assert read(data).event == event
    assert "<!-- a fast-rising junior -->" in data.decode()
    assert TEXT[TEXT.index("  <round") :] in data.decode()


def test_new_standings_replace_the_old(tmp_path):
    once = pairwatch("standings", EXAMPLE, "--to", "bracket-xml").data
    assert_valid(once)
    assert once.count(b"<place ") == 6
    (tmp_path / "cup.xml").write_bytes(once)
    assert pairwatch("standings", tmp_path / "cup.xml", "--to", "bracket-xml").data == once


def test_a_series_gets_a_line_a_game_and_needs_only_those_that_decide_it():
    entrants = "".join(f'<entrant name="{name}"/>' for name in "ABCD")
    reading = read(
        f'<bracket version="1" games-per-tie="3"><entrants>{entrants}</entrants></bracket>'
    )
    root = etree.fromstring(
        written(reading.event, "bracket-xml", reading, pairing=pair(reading.event)).data
    )
    games = root.findall("round/game")
    assert len(games) == 6
    assert games[0].get("home") == games[1].get("away") == games[2].get("home")
    for game, result in zip(games, ["1-0", "0-1", "", "1-0", "1-0", "1-0"], strict=True):
        game.set("result", result)
    [final] = pair(read(etree.tostring(root)).event).boards
    names = {"ABCD"[final.home - 1], "ABCD"[final.away - 1]}
    assert names == {games[0].get("home"), games[3].get("home")}


def test_a_home_constraint_reaches_the_pairing():
    rule = '<rules><force entrant="ada quill" side="away" from-round="2"/></rules></bracket>'
    assert 1 in [board.away for board in pair(read(TEXT.replace("</bracket>", rule)).event).boards]


def test_loose_typing_gives_the_same_event():
    loose = (
        TEXT.replace("<game home", "<Game Home")
        .replace("½-½", " 0,5 : 0,5")
        .replace('"true"', '"Yes"')
    )
    assert (
        read("\n" + loose.replace('entrant="Ada Quill"', 'entrant=" ADA  quill"')).event
        == read(TEXT).event
    )


@pytest.mark.parametrize(
    ("old", "new", "words", "line"),
    [
        ('away="Finn Reyes"', 'away="Fin Reyes"', 'Did you mean "Finn Reyes"', 13),
        ('rating="2140"', 'ratng="2140"', 'Did you mean "rating"', 6),
        ('rating="2140"', 'rating="high"', "should be a number", 6),
        ("½-½", "maybe", "not a result", 14),
        ("½-½", "10-0", "match score among single games", 14),
        ('<bye entrant="Ada', '<by entrant="Ada', 'Did you mean "bye"', 17),
        ('<bye entrant="Ada Quill"', '<bye entrant="Finn Reyes"', "in round 1 twice", 17),
        ('<bye entrant="Ada Quill"/>', "<bye>Ada Quill</bye>", "stray text", 17),
        ('<bye entrant="Ada Quill"/>', '<entrant name="X"/>', "inside <entrants>", 17),
        (' away="Finn Reyes"', "", 'lacks its "away"', 13),
        ('name="Bruno Tarn"', 'name="ada quill"', "listed twice", 6),
        ('version="1" ', 'version="3" ', "Update pairwatch", 3),
        ("Harbour Cup", "Rock & Roll", "&amp;", 3),
        (
            "</bracket>",
            '<covariances><covariance of="Ada Quill" with="Dev Okoro" value="1"/>'
            "</covariances></bracket>",
            "has no variance",
            5,
        ),
    ],
)
def test_a_slip_is_named_with_its_line(old, new, words, line):
    with pytest.raises(InputError, match=words) as caught:
        read(TEXT.replace(old, new))
    assert caught.value.notice.line == line


def test_the_limits_hold():
    many = "".join(f'<entrant name="E{n}"/>' for n in range(10_001))
    for text in (
        f"<bracket><entrants>{many}</entrants></bracket>",
        TEXT.replace('number="1"', 'number="101"'),
    ):
        with pytest.raises(TooLarge):
            read(text)
