import codecs
from dataclasses import replace

import pytest

from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats import trf
from pairwatch.adapters.source import Source
from pairwatch.core.model import (
    Ban,
    Bye,
    ByeKind,
    Entrant,
    Game,
    Regulations,
    Structure,
    Tournament,
)
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.field import next_field
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.results import Board, Pairing
from support.events import field, played, with_results
from support.fields import with_fields
from support.trf import FOUR, patched, player, read, read_back, reversed_standings

PAIR = (Entrant(1, "Abel"), Entrant(2, "Brandt"))


@pytest.mark.parametrize(
    ("encoding", "mark", "end"),
    [
        ("utf-8", b"", "\n"),
        ("utf-8", codecs.BOM_UTF8, "\r\n"),
        ("cp1252", b"", "\r"),
        ("utf-16-le", codecs.BOM_UTF16_LE, "\r\n"),
    ],
)
def test_a_patch_adds_the_round_and_keeps_everything_else(encoding, mark, end):
    def file(*lines):
        return mark + end.join(["012 Été", "ZZZ private  ", "", *lines]).encode(encoding)

    fifth = player(5, 0.0, "", "0000 - -", name="Müller, Zoë")
    reading = trf.read(Source("event.trf", file(*FOUR, fifth, "XXZ 4", "240 H   3    3", "# end")))
    pairing = Pairing(3, "swiss", (Board(5, 1),), (2,), sitting_out=reading.event.sitting_out(3))
    assert patched(reading, pairing=pairing).data == file(
        f"{FOUR[0]}     5 b  ",
        player(2, 2.5, "4 b 1", "1 w =", "0000 - U"),
        player(3, 1.5, "1 b 0", "4 w +", "0000 - H"),
        f"{FOUR[3]}  0000 - Z",
        f"{fifth}     1 w  ",
        "240 H   3    3",
        "# end",
    )


def test_results_typed_into_a_paired_file_are_read():
    reading = read(*FOUR, player(5, 0.0), "240 H   4    5")
    pairing = Pairing(3, "swiss", (Board(1, 4), Board(3, 2)), (5,))
    data = patched(reading, pairing=pairing).data
    typed = data.replace(b" w  \r", b" w 1\r").replace(b" b  \r", b" b 0\r")
    assert trf.read(Source("typed.trf", typed)).event.points == {1: 2.5, 2: 1.5, 3: 2, 4: 0, 5: 1}


def test_a_tab_at_the_end_of_a_line_does_not_spoil_the_next_cell():
    reading = read(*(f"{line}\t" for line in FOUR))
    pairing = Pairing(3, "swiss", (Board(1, 4), Board(3, 2)))
    assert read_back(patched(reading, pairing=pairing)).last_round == 3


def test_standings_go_into_the_rank_field():
    reading = read(*FOUR)
    lines = patched(reading, standings=reversed_standings(reading.event)).data.splitlines()
    assert [int(line[85:89]) for line in lines] == [4, 3, 2, 1]


def test_settings_and_changed_entrants_reach_the_patched_file():
    reading = read("XXR 3", "062 5", *FOUR, player(5, 0.0), f"013 {'Club':32}   5    1")
    first, *others, _ = reading.event.entrants
    event = replace(
        reading.event,
        entrants=(replace(first, name="Renamed", rating=2100), *others),
        byes=(Bye(3, 2, ByeKind.HALF), Bye(4, 2, ByeKind.ZERO)),
        planned_rounds=5,
    ).with_constraints(bans=(Ban(frozenset({1, 4})),))
    assert read_back(patched(reading, event)) == event


@pytest.mark.parametrize("in_bytes", [False, True])
@pytest.mark.parametrize(
    "name", ["A\r\nXXZ 1", "A\u2028B\x85C\tD", "Ж" * 40, "😀 \ud800", "é" * 16 + "李", "x" * 50]
)
def test_names_cannot_add_lines_or_move_columns(name, in_bytes):
    def lines(text):
        odd = Entrant(1, text, 1500, federation=text, fide_id=text, title=text, birth=text)
        event = Tournament(
            text, (odd, PAIR[1]), (Game(1, 1, 2, 1, 0),), rules=Regulations(tiebreaks=(text,))
        )
        written = trf.write(Report(event), trf.Style(byte_columns=in_bytes))
        assert read_back(written).games == event.games
        return written.data.decode().splitlines()

    assert len(lines(name)) == len(lines("Abel"))
    line = next(line for line in lines(name) if line.startswith("001"))
    assert (line.encode() if in_bytes else line)[48:52] in ("1500", b"1500")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"games": (Game(1, 1, 2, 1, 0, sides_known=False),)}, "colours of 1 game"),
        ({"games": (Game(1, 1, 2, 27, 3),), "matches": True}, "record 802"),
        ({"games": (Game(1, 1, 2, 1, 0), Game(1, 2, 1, 1, 0))}, "round of its own"),
        ({"entrants": (Entrant(1, "x" * 34),)}, "cut to 33"),
        ({"entrants": (Entrant(1, "Abel", mu=0.3, variance=1),)}, "prior"),
        ({"entrants": (Entrant(123456, "Abel"),)}, "numbered from 1"),
        ({"bans": (Ban(frozenset({1, 2}), hard=False),)}, "avoided"),
    ],
)
def test_losses_are_named_and_the_points_survive(changes, words):
    plain = Tournament(entrants=PAIR, planned_rounds=3)
    assert trf.write(Report(plain)).losses == ()
    event = with_fields(plain, **changes)
    written = trf.write(Report(event))
    assert any(words in loss for loss in written.losses)
    assert list(read_back(written).points.values()) == list(event.points.values())


def test_titles_can_be_letters_and_a_requested_bye_is_counted():
    event = Tournament(
        entrants=(Entrant(1, "Abel", title="GM"), PAIR[1]), byes=(Bye(1, 1, ByeKind.HALF),)
    )

    def first_player(**choices):
        data = trf.write(Report(event), trf.Style(**choices)).data
        line = next(line for line in data.splitlines() if line.startswith(b"001"))
        return line[10:13], line[80:84]

    assert first_player() == (b" GM", b" 0.5")
    assert first_player(letter_titles=True) == (b"  g", b" 0.5")


@pytest.mark.parametrize("system", ["knockout", "lookahead", "hwang"])
def test_a_knockout_of_two_game_ties_reads_back_as_one(system):
    entrants = tuple(Entrant(who, f"Player {who}", 2400 - who) for who in range(1, 7))
    legs = (Game(1, 3, 6, 1, 0), Game(1, 6, 3, 0.5, 0.5), Game(1, 4, 5, 0, 1), Game(1, 5, 4, 1, 0))
    event = Tournament(
        "Cup", entrants, legs, (Bye(1, 1), Bye(1, 2)), rules=Regulations(games_per_tie=2)
    )
    pairing = Pairing(2, system, (Board(1, 5), Board(3, 2)))
    written = trf.write(Report(event, pairing=pairing))
    assert "the planned length of a tie" in " ".join(written.losses)
    back = read_back(written)
    assert (back.origin.declared.structure, back.points) == (Structure.KNOCKOUT, event.points)
    assert next_field(back.after_round(2), Options(games_per_tie=2)).entrants == (1, 2, 3, 5)


def test_a_swiss_with_a_top_cut_is_not_declared_a_knockout():
    event = played(field(12, rounds=3), 3)
    pairing = pair(event, Options(system="swiss", top_cut=4))
    back = read_back(trf.write(Report(event, pairing=pairing)))
    assert (back.origin.declared.structure, back.planned_rounds) == (Structure.SWISS, 3)
    assert pair(with_results(back, results=(1.0,)), Options(system="swiss", top_cut=4)).round == 5
