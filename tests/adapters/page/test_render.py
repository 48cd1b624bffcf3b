from dataclasses import replace
from itertools import combinations
from random import Random
from threading import Event

import pytest

from pairwatch.adapters.page import bracket, charts, extras
from pairwatch.adapters.page.contents import Announcement, Contents
from pairwatch.adapters.page.render import event_html
from pairwatch.core.analysis.knockout import odds
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Tournament
from pairwatch.core.options import METHODS, Options
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.results import Board, Pairing
from pairwatch.core.standings import table
from support.events import field, paired, played, with_results
from support.olympiads import olympiad_2010, rows_of
from support.pages import KNOCKOUT, SWISS, Read, contents, knockout, large, page_of, swiss
from support.shared import needs_shared


def fail(*_, **__):
    raise ZeroDivisionError("in /home/jo/cup/entries.csv")


def test_boards_and_names_agree_with_the_pairing():
    event = swiss(9, 2, ["Zed", "émile", "Adam", "Fay"])
    event = replace(event, byes=(*event.byes, Bye(3, 5, ByeKind.HALF), Bye(3, 6, ByeKind.ZERO)))
    pairing, page = pair(event, SWISS), Read(page_of(event))
    name = {one.id: one.name for one in event.entrants}
    boards = [(str(at), name[b.home], name[b.away]) for at, b in enumerate(pairing.boards, 1)]
    idle = [
        (name[pairing.byes[0]], "bye"),
        (name[5], "half-point bye"),
        (name[6], "zero-point bye"),
    ]
    assert [(r[0], r[1], r[5]) for r in page.rows("boards")] == boards + [("", *r) for r in idle]
    seats = [[home, at, "White", away] for at, home, away in boards]
    seats += [[away, at, "Black", home] for at, home, away in boards]
    assert sorted(page.rows("names")) == sorted(seats + [[one, "", "", why] for one, why in idle])
    assert [row[0] for row in page.rows("names")][:3] == ["Adam", "émile", "Fay"]
    assert page.texts("//tr[@class='reason']")[:3] == [board.reason for board in pairing.boards]


def test_an_entrant_whom_the_round_leaves_out_is_listed():
    announced = Announcement(Pairing(1, "swiss", (Board(1, 2),)))
    page = Read(page_of(field(3, rounds=3), announced=announced))
    assert (page.state, page.rows("names")[2][-1]) == ("Confirmed", "not paired")


def test_a_round_in_play_has_its_results_and_the_points_before_it():
    games = (
        Game(1, 1, 2, 1, 0),
        Game(1, 3, 4, 0.5, 0.5),
        Game(2, 2, 3, 0, 1, GameStatus.FORFEIT, board=12),
        Game(2, 4, 1, status=GameStatus.OPEN, board=11),
    )
    page = Read(page_of(replace(field(4), games=games), draft=False))
    assert page.state == "In play, 1 of 2 results"
    rows = [(row[0], row[3], row[4], row[7]) for row in page.rows("boards")]
    assert rows == [("11", "½", "", "1"), ("12", "0", "0–1f", "½")]
    assert page.texts("//section[@id='standings']/h2") == [
        "Standings during round 2: 1 result missing"
    ]
    assert not page.texts("//p[contains(@class, 'doubt')]")


def test_a_round_with_rows_missing_is_not_called_complete():
    event = replace(field(4), games=(Game(1, 1, 3, 1, 0),))
    assert Read(page_of(event, draft=False)).state == "Results so far"


def test_boards_without_numbers_go_leaders_first_and_the_page_says_so():
    games = (Game(1, 1, 3, 0, 1), Game(1, 2, 4, 0, 1))
    games += (Game(2, 1, 2, status=GameStatus.OPEN), Game(2, 3, 4, status=GameStatus.OPEN))
    page = Read(page_of(replace(field(4), games=games), draft=False))
    assert [row[3] for row in page.rows("boards")] == ["1", "0"]
    assert "no board numbers" in page.texts("//p[contains(@class, 'doubt')]")[0]


def test_a_round_robin_shows_the_round_that_is_due_and_not_its_last():
    schedule = [(1, 1, 4), (1, 2, 3), (2, 4, 3), (2, 1, 2), (3, 2, 4), (3, 3, 1)]
    games = [
        Game(*one, 1, 0) if one[0] == 1 else Game(*one, status=GameStatus.OPEN) for one in schedule
    ]
    page = Read(page_of(replace(field(4), games=tuple(games)), draft=False))
    assert page.texts("//section[@id='boards']/h2") == ["Round 2 pairings"]
    assert page.texts("//section[@id='standings']/h2") == ["Standings after round 1"]


def test_before_any_game_there_are_entrants_and_no_standings():
    page = Read(page_of(field(5, rounds=5)))
    assert page.views == ["boards", "names", "standings"]
    assert page.texts("//nav/a") == ["Boards", "By name", "Entrants"]
    assert Read(event_html(Contents("Nothing yet"), lambda: None)).views == []


@pytest.mark.parametrize("method", METHODS)
def test_every_method_stands_beside_the_one_that_ranks(method):
    event, options = swiss(), Options(system="swiss", method=method)
    page, rows = Read(page_of(event, options)), table.standings(event, options).rows
    assert page.column("Name") == [row.name for row in rows]
    for label in ("Official", "LLSM", "EM"):
        theirs = table.standings(event, Options(method=label.lower())).rows
        rank = {row.id: str(row.rank) for row in theirs}
        heading = "Rank" if label.lower() == method == "official" else f"{label} Rank"
        assert page.column(heading) == [rank[row.id] for row in rows]
    before = {row.id: row.rank for row in table.standings(event.after_round(3), options).rows}
    moves = [int(m.replace("▲", "").replace("▼", "-") or 0) for m in page.column("Movement")]
    assert moves == [before[row.id] - row.rank for row in rows] != [0] * len(rows)
    assert "lacks" not in page.footer


def test_the_crosstable_points_at_the_opponents_rows():
    event = swiss(7, 3)
    rows = Read(page_of(event)).rows("crosstable")
    by_name = {row[1]: row for row in rows}
    for game in event.games:
        white, black = (by_name[event.by_id[one].name] for one in (game.home, game.away))
        scores = {1: ("1", "0"), 0.5: ("½", "½"), 0: ("0", "1")}[game.home_points]
        assert white[2 + game.round] == f"{black[0]}w {scores[0]}"
        assert black[2 + game.round] == f"{white[0]}b {scores[1]}"
    assert sum(row.count("bye 1") for row in rows) == 3


@pytest.mark.parametrize(("results", "bye"), [(0, ""), (1, "1")])
def test_the_crosstable_counts_a_bye_when_the_standings_do(results, bye):
    before = swiss(7, 2)
    pairing = pair(before, SWISS)
    event = pairing.added_to(before)
    decided = [game for game in event.games if game.is_open][:results]
    games = (Game(3, g.home, g.away, 1, 0) if g in decided else g for g in event.games)
    page = Read(page_of(replace(event, games=tuple(games)), draft=False))
    rows, (resting,) = page.rows("crosstable"), pairing.byes
    assert [row[2] for row in rows] == page.column("Pts")
    assert {row[1]: row[-1] for row in rows}[event.by_id[resting].name] == f"bye {bye}".strip()
    assert page.people[str(resting)]["games"][-1][-1] == bye


@needs_shared
def test_the_olympiad_shows_the_papers_ranks_and_figures():
    page = Read(page_of(olympiad_2010(), Options(method="llsm"), draft=False))
    assert len(page.column("MP")) == len(rows_of("csato_table5.csv"))
    assert page.column("Name")[:3] == ["Russia 1", "Ukraine", "Hungary"]
    assert page.column("Official Rank")[:3] == ["2", "1", "4"]
    assert len(page.texts("//figure")) == 7
    bars = page.texts("//svg[@aria-label='Results']/text")
    assert bars[3:12:3] == ["220", "194", "137"]  # Figure 1
    assert "Zambia" in page.texts("//svg[@aria-label='Official rank against LLSM']/text")


def test_a_teams_card_lists_its_players():
    players = Tournament(entrants=(Entrant(1, "Ann", 2000), Entrant(2, "Bo")))
    teams = Entrant(1, "Reds", members=(1,)), Entrant(2, "Blues", members=(2,))
    players = replace(players, games=(Game(1, 1, 2, 1, 0),))
    event = Tournament("Teams", teams, players.games, matches=True, players=players)
    assert Read(page_of(event, draft=False)).people["1"]["team"] == [["Ann", "2000", "1"]]


@pytest.mark.parametrize(
    ("module", "name", "lost"),
    [
        (table, "weigh", "LLSM"),
        (table, "official_of", "the tie-breaks"),
        (charts, "intervals", "strength"),
        (odds, "odds", "the odds"),
        (bracket, "still_in", "the bracket"),
    ],
)
def test_an_extra_that_fails_does_not_cost_the_page(monkeypatch, module, name, lost):
    made = contents(knockout(8, 2), KNOCKOUT)
    if name != "odds":
        monkeypatch.setattr(bracket.Knockout, "odds", lambda _: None)
    monkeypatch.setattr(module, name, fail)
    page = Read(event_html(made, lambda: None))
    assert page.rows("boards")[0][0] == "1" and len(page.rows("standings")) == 8
    assert f"The page lacks {lost}" in page.footer and "/home" not in page.footer


def test_a_checkpoint_can_abandon_the_page_at_any_step():
    made, calls = contents(swiss(6, 2)), []
    event_html(made, lambda: calls.append(None))
    for step in (0, len(calls) // 2, len(calls) - 1):
        left = iter(range(step))

        def checkpoint(left=left):
            if next(left, None) is None:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            event_html(made, checkpoint)


def test_the_page_gives_way_in_the_middle_of_the_odds(monkeypatch):
    started, released, ended = Event(), Event(), Event()

    def slow_odds(*_, **__):
        started.set()
        released.wait(300)
        ended.set()

    monkeypatch.setattr(odds, "odds", slow_odds)

    def checkpoint():
        if started.is_set():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        event_html(contents(knockout(4, 1), KNOCKOUT), checkpoint)
    assert not ended.is_set()
    released.set()


def test_the_same_event_gives_the_same_bytes():
    assert page_of(swiss()) == page_of(swiss())


@pytest.mark.parametrize("seed", range(12))
def test_small_odd_events_lose_no_part(seed):
    """Two entrants, all games drawn, nobody rated: the charts' ranges collapse."""
    dice = Random(seed)
    size, results = 2 + seed % 4, dice.choice([(0.5,), (1.0,), (0.0, 0.5, 1.0)])
    entrants = tuple(Entrant(at, f"N{at}", dice.choice([None, 1500])) for at in range(1, size + 1))
    pairs = enumerate(combinations(range(1, size + 1), 2), 1)
    games = (Game(at, *two, won := dice.choice(results), 1 - won) for at, two in pairs)
    data = page_of(Tournament("Odd", entrants, tuple(games), matches=seed % 3 == 0), draft=False)
    assert "lacks" not in Read(data).footer
    assert not any("nan" in outline for outline in Read(data).tree.xpath("//path/@d"))


def test_a_thousand_entrants_take_under_three_megabytes_with_nothing_left_out():
    event, announced = large(1000, 12)
    data = page_of(event, draft=False, announced=announced)
    assert len(data) < 3_000_000 and Read(data).footer == "Made by pairwatch."


def test_a_very_large_event_keeps_its_lists_and_names_what_it_drops(monkeypatch):
    monkeypatch.setattr(extras, "_MOST_CELLS", dict.fromkeys(extras._MOST_CELLS, 10))
    page = Read(page_of(paired(played(field(12), 3)), draft=False))
    assert len(page.rows("names")) == len(page.rows("standings")) == 12
    assert "crosstable" not in page.views and "the crosstable" in page.footer
    assert page.people["1"].keys() == {"name", "about"}


def test_birth_dates_and_ids_stay_off_the_page():
    event = with_results(paired(field(4)))
    secrets = {"birth": "2014/03/09", "fide_id": "88776655"}
    data = page_of(replace(event, entrants=tuple(replace(e, **secrets) for e in event.entrants)))
    assert not any(secret.encode() in data for secret in secrets.values())
