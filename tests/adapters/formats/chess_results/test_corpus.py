"""The public samples, against the figures that they print themselves."""

import pytest
from lxml import html
from python_calamine import CalamineWorkbook

from pairwatch.adapters import registry
from pairwatch.adapters.common import grid
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import NotReady, UnknownFormat
from pairwatch.core.model import GameStatus, Structure
from pairwatch.core.validate import require_whole
from support.chess_results import SAMPLES, printed_tiebreaks, sample
from support.shared import needs_shared
from support.tables import games_by_name, points_by_name

pytestmark = needs_shared
BRITISH, JEDDAH, USSA = "mjl_british2026_champ_", "mjl_jeddah2026_", "mjl_ussa2026_roundrobin_"
WITHOUT_TABLE = JEDDAH + "r3_unpaired"
WITH_TOTALS = ("crosstable", "keshmat", "grenke", "ended_standings", "portuguese", "rd1_results")


def event_of(*stems):
    event, _ = combine([registry.read(sample(stem)) for stem in stems])
    require_whole(event)
    return event


def printed_points(path):
    """Read the totals with none of the product's code."""
    if path.suffix == ".xlsx":
        sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
        rows = [[str(cell).strip() for cell in row] for row in sheet.to_python()]
    else:
        lines = html.fromstring(path.read_text("utf-8")).xpath('//table[@class="CRs1"]/tr')
        rows = [[cell.text_content().strip() for cell in line] for line in lines]
    header = next(row for row in rows if {"Name", "Nome", "Имя"} & set(row))
    name = next(header.index(label) for label in ("Name", "Nome", "Имя") if label in header)
    total = next(header.index(label) for label in ("Pts.", "Очки", "TB1") if label in header)
    body = (row for row in rows[rows.index(header) + 1 :] if row[name])
    return {
        " ".join(row[name].split()).rstrip(","): float(row[total].replace(",", ".")) for row in body
    }


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_sample_is_read_with_its_own_points(path):
    if path.stem == WITHOUT_TABLE:
        with pytest.raises(UnknownFormat, match="Starting rank crosstable"):
            registry.read(sample(path.stem))
        return
    reading = registry.read(sample(path.stem))
    event = reading.event
    assert reading.format == f"chess-results-{path.suffix[1:]}"
    assert event.entrants and (event.name or "grenke" in path.stem)
    if any(mark in path.stem for mark in WITH_TOTALS):
        ours = {each.name: event.points[each.id] for each in event.entrants}
        printed = printed_points(path)
        assert len(printed) > 5 and {name: ours[name] for name in printed} == printed


@pytest.mark.parametrize(
    ("stems", "cause"),
    [
        (["grenke_chessResultsList"], "cut at 150 rows"),
        ([BRITISH + "r6_finished"], "rounds 1, 2, 3, 4, 5"),
        ([BRITISH + "startingrank", BRITISH + "r6_finished"], "rounds 1, 2, 3, 4, 5"),
        ([JEDDAH + "r1"], "now in round 2"),
        (["bruno_ended_standings"], "not their games"),
        (["bruno_ended_standings", "bruno_ended_pairings"], "more than the games"),
        (["mjl_cnyt2026_g14_playerrank"], "players of a team event"),
    ],
)
def test_a_part_is_never_taken_for_the_whole(stems, cause):
    with pytest.raises(NotReady, match=cause):
        event_of(*stems)


def results(event, number):
    games = (game for game in event.games if game.round == number)
    return {(g.home, g.away, g.home_points, g.away_points, g.status) for g in games}


def test_the_latest_page_carries_a_crosstable_on_to_what_the_site_later_printed():
    views = ("startingrank", "r6_midround", "crosstable", "r6_finished", "r8")
    event = event_of(*(BRITISH + view for view in views))
    later = event_of(BRITISH + "crosstable_final")
    assert all(results(event, number) == results(later, number) for number in range(1, 9))
    assert event.points == later.after_round(8).points
    assert (event.by_id[1].fide_id, event.planned_rounds) == ("404853", 9)


@pytest.mark.parametrize("view", ["r8_unpaired_only", "notpaired_final"])
def test_those_not_paired_next_are_left_out(view):
    event = event_of(BRITISH + "crosstable", BRITISH + view)
    later = event_of(BRITISH + "crosstable_final")
    absent = {bye.entrant for bye in later.byes if bye.round == 8 and not later.bye_points(bye)}
    assert {bye.entrant for bye in event.sitting_out(8)} == absent != set()


def test_round_pages_alone_make_the_same_event_as_the_crosstable():
    pages = event_of(JEDDAH + "r1", JEDDAH + "r2_live")
    every = event_of(*(JEDDAH + each for each in ("r2_live", "crosstable", "startingrank", "r1")))
    assert pages.points == every.points
    assert results(pages, 1) == results(event_of(JEDDAH + "crosstable"), 1)
    assert {game.status for game in every.games if game.round == 2} == set(GameStatus)


def test_a_grid_takes_its_rounds_and_colours_from_the_pairings():
    grid, pairings = event_of(USSA + "crosstable"), event_of(USSA + "pairings")
    both = event_of(USSA + "startingrank", USSA + "crosstable", USSA + "pairings")
    assert not any(game.sides_known for game in grid.games)
    assert grid.origin.declared.structure is both.origin.declared.structure is Structure.ROUND_ROBIN
    assert set(both.games) == set(pairings.games) and both.points == grid.points
    assert grid.rules.tiebreaks == ("DE", "WIN", "SB/S/V2023", "KS")


def test_russian_views_combine():
    event = event_of("ru_tnr478864", "ru_tnr478864_rd1_pairs", "ru_tnr478864_rd1_results")
    assert event.points == registry.read(sample("ru_tnr478864_rd1_results")).event.points
    assert len(event.games) == 26 and not event.adjustments


def test_team_and_board_pairings_combine():
    stems = ("standings", "board_pairings_r1", "pairings_r1", "pairings_r2", "standings_crosstable")
    event = event_of(*(f"bruno_team_{stem}" for stem in stems))
    assert (len(event.entrants), len(event.games), len(event.byes), event.rules.boards) == (
        25,
        24,
        2,
        4,
    )
    players = event.players
    assert len(players.games) == 48 and all(game.sides_known for game in players.games)
    team = next(each for each in event.entrants if each.name == "BASQUETE DE LEÇA A")
    assert sum(players.points[each] for each in team.members) == 4
    [second_board] = [g for g in players.games if g.home == team.members[1]]
    assert (second_board.board, second_board.home_points) == (2, 1)


def test_a_hidden_cut_is_found_from_the_printed_values():
    assert event_of(JEDDAH + "crosstable").rules.tiebreaks == ("DE", "BH/V2022", "BH/C1/V2022")


def test_printed_tiebreaks():
    printed = printed_tiebreaks(sample("mjl_frome2026_open_crosstable"))
    assert printed.names[1] == "Direct Encounter (DE)" and printed.values[3] == [4.5, 0, 14.5]


@pytest.mark.parametrize("separator", ["\t", ";", ","])
def test_every_sample_reads_the_same_as_text(separator):
    for path in SAMPLES:
        if path.stem == WITHOUT_TABLE or (separator != "\t" and path.suffix == ".html"):
            continue
        source = sample(path.stem)
        page = registry.detect(source).adapter.page_of(source)
        rows = ([*line.cells, *[""] * (line.width - len(line.cells))] for line in page.lines)
        text = registry.read(Source("page.txt", grid.join(rows, grid.Dialect(separator))))
        assert summary(text.event) == summary(registry.read(source).event), path.stem


def summary(event):
    facts = (
        event.name,
        event.origin.start_date,
        event.planned_rounds,
        event.origin.declared,
        event.rules.tiebreaks,
    )
    return facts, sorted(games_by_name(event)), points_by_name(event)
