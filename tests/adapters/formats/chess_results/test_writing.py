from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats.chess_results.labels import LANGUAGES
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.model import Adjustment, Bye, ByeKind, Declaration, GameStatus, Structure
from pairwatch.core.results import Board, Pairing, Row, Standings
from support.chess_results import CROSSTABLE, NAMES, pasted, printed_tiebreaks, random_event
from support.running import pairwatch
from support.shared import copy_example

CONTAINERS = [f"chess-results-{kind}" for kind in ("xlsx", "html", "csv")]
each_container = pytest.mark.parametrize("container", CONTAINERS)


def written(container, event, language="en", **parts):
    spoken = (replace(pasted(CROSSTABLE), language=language),)
    return Source("out", registry.write(Report(event, spoken, **parts), container).data)


@each_container
@pytest.mark.parametrize("seed", range(20))
def test_a_crosstable_reads_back(container, seed):
    event, language = random_event(seed, teams=seed % 3 == 0), LANGUAGES[seed % 5]
    event = event.with_origin(declared=Declaration(Structure.SWISS, ""))
    back = registry.read(written(container, event, language))
    assert (back.format, back.language) == (container, language)
    for part in ("name", "entrants", "points", "matches", "planned_rounds"):
        assert getattr(back.event, part) == getattr(event, part)
    assert back.event.origin.start_date == event.origin.start_date
    assert (set(back.event.games), set(back.event.byes)) == (set(event.games), set(event.byes))
    assert not back.event.origin.declared.assumed


@each_container
@pytest.mark.parametrize("seed", range(10))
def test_pairings_join_the_crosstable_as_its_next_round(container, seed):
    event = random_event(seed, teams=seed % 3 == 0)
    number, language = event.last_round + 1, LANGUAGES[seed % 5]
    out = (Bye(number, 4, ByeKind.ZERO),)
    pairing = Pairing(number, "swiss", (Board(2, 1),), (3,), sitting_out=out)
    files = [written(container, event), written(container, event, language, pairing=pairing)]
    back, _ = combine([registry.read(each) for each in files])
    wanted = pairing.added_to(event)
    assert (set(back.games), set(back.byes)) == (set(wanted.games), set(wanted.byes))


@each_container
def test_a_ranking_has_its_tiebreaks_and_the_methods_value(container):
    event = pasted(CROSSTABLE).event
    rows = tuple(
        Row(each.id, each.id, each.name, event.points[each.id], 0.125, tiebreaks=(each.id, 2.25))
        for each in event.entrants
    )
    rows = tuple(replace(row, ranks={"llsm": row.id}, weights={"llsm": 0.125}) for row in rows)
    table = Standings("official", 2, rows, tiebreaks=("BH/C1", "SB"))
    source = written(container, event, "de", standings=table)
    back = registry.read(source).event
    assert (back.points, back.rules.tiebreaks) == (event.points, table.tiebreaks)
    assert printed_tiebreaks(source).values[3] == [3, 2.25]
    page = registry.detect(source).adapter.page_of(source)
    assert page.header.line.cells[-4:] == ["Wtg1", "Wtg2", "LLSM rank", "LLSM"]
    assert next(page.rows()).cells[-1] in ("0.125", "0,125")


@each_container
def test_a_grid_stays_a_grid(container):
    grid = pasted("No.|Name|1|2|3|Pts.\n1|A|*|½|1|1,5\n2|B|½|*|+|1,5\n3|C|0|-|*|0").event
    assert registry.read(written(container, grid)).event.games == grid.games


def test_losses_are_named():
    event = pasted(CROSSTABLE).event
    assert registry.write(Report(event), CONTAINERS[2]).losses == ()
    games = tuple(replace(game, sides_known=False) for game in event.games)
    odd = replace(event, games=games, adjustments=(Adjustment(1, -1),))
    result = registry.write(Report(odd), CONTAINERS[2])
    assert "penalties" in result.losses[0] and "colours" in result.losses[1]
    assert b"Pts." not in result.data


def test_names_stay_text_and_the_bytes_the_same():
    event = random_event(0)
    named = zip(event.entrants, ["=1+1", "<script>", *NAMES], strict=False)
    event = replace(event, entrants=tuple(replace(each, name=name) for each, name in named))
    book, page, table = (written(container, event).data for container in CONTAINERS)
    with ZipFile(BytesIO(book)) as parts:
        assert b"<f>" not in parts.read("xl/worksheets/sheet1.xml")
        assert b"2000-01-01" in parts.read("docProps/core.xml")
    assert book == written(CONTAINERS[0], event).data
    assert b"<script" not in page and b"Written by pairwatch" in page
    assert b"\t'=1+1\t" in table


def test_a_half_saved_page_is_refused():
    page = written(CONTAINERS[1], pasted(CROSSTABLE).event).data
    with pytest.raises(InputError, match="stops in the middle"):
        registry.read(Source("page.html", page[: page.rindex(b"<tr")]))


@each_container
def test_damage_gives_only_named_errors(container):
    dice, outcomes = Random(1), set()
    event = pasted(CROSSTABLE).event
    pairing = Pairing(3, "swiss", (Board(2, 1), Board(3, 5)), (4,))
    for source in (written(container, event), written(container, event, pairing=pairing)):
        for _ in range(100):
            data, at = bytearray(source.data), dice.randrange(len(source.data))
            data[at : at + dice.choice([0, 1, 9, 9999])] = dice.choice(
                [b"", b"\t", b"9", b'"', b"\n"]
            )
            with suppress(PairwatchError):
                back, _ = combine([registry.read(Source("damaged", bytes(data)))])
                outcomes |= {game.status for game in back.games}
    assert GameStatus.PLAYED in outcomes


def test_the_example_is_paired_and_answered_in_its_own_format(tmp_path):
    folder = copy_example("chess-results", tmp_path / "event")
    assert pairwatch("watch", folder, "--once").code == 0
    [answer] = folder.glob("out/*/pairings*swiss*")
    reading = registry.read(Source(answer.name, answer.read_bytes()))
    assert reading.format.startswith("chess-results") and reading.event.last_round == 4
