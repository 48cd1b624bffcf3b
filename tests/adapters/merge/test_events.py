import random
from dataclasses import replace
from itertools import permutations

import pytest

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.model import (
    MATCH_SCORING,
    Ban,
    Bye,
    ByeKind,
    Entrant,
    Game,
    GameStatus,
    Scoring,
    Tournament,
)
from pairwatch.core.validate import require_whole
from support.fields import with_fields
from support.shared import DATA, needs_shared
from support.tables import MATCHES, RESULTS, games_by_name, points_by_name, table

ENTRIES = table("name,rating\nDora,1500\nCarl,1600\nBerta,1700\nAnna,1800\n", "entries.csv")
FIRST = table(RESULTS + "1,Anna,Berta,1-0\n1,Carl,Dora,½-½\n", "r1.csv")
SECOND = table(RESULTS + "2,dora,ANNA,0-1\n2,Berta,Carl,1-0\n", "r2.csv")
BLANK = table(RESULTS + "2,Dora,Anna,\n2,Berta,Carl,\n", "blank.csv")
ROUND_1 = (Game(1, 11, 12, 1, 0), Game(1, 13, 14, 0.5, 0.5))


def export(games=ROUND_1, name="export.trf", names=("Anna", "Berta", "Carl", "Dora"), **terms):
    entrants = tuple(Entrant(n, each, 2000, fide_id=f"9{n}") for n, each in enumerate(names, 11))
    event = with_fields(Tournament("Open", entrants, tuple(games), chess=True), **terms)
    return Reading(event, Source(name, b""), "trf")


def by_number(*games):
    numbers = sorted({side for game in games for side in (game.home, game.away)})
    event = Tournament(entrants=tuple(Entrant(number, "") for number in numbers), games=games)
    return Reading(
        event.with_origin(entrants_listed=False), Source("pairs.txt", b""), "other", whole=False
    )


def in_any_order(*readings):
    event, *others = (combine(order)[0] for order in permutations(readings))
    assert all(other == event for other in others)
    return event


def refusal(*readings):
    with pytest.raises(InputError) as caught:
        combine(readings)
    return str(caught.value)


def test_one_reading_passes_through():
    assert combine([FIRST])[0] == FIRST.event


def test_ids_are_the_rows_of_the_entry_list():
    event = in_any_order(ENTRIES, FIRST, SECOND, BLANK)
    assert event.entrants == ENTRIES.event.entrants
    assert [(game.home, game.away) for game in event.games] == [(4, 3), (2, 1), (1, 4), (3, 2)]
    assert points_by_name(event) == {"Anna": 2, "Berta": 1, "Carl": 0.5, "Dora": 0.5}
    assert event.chess


def test_without_a_list_ids_follow_first_appearance():
    event = in_any_order(FIRST, SECOND, BLANK)
    assert [entrant.name for entrant in event.entrants] == ["Anna", "Berta", "Carl", "Dora"]


@pytest.mark.parametrize(("typed", "meant"), [("Ana", "Anna"), ("Wei Yi", "Yi, Wei")])
def test_an_unknown_name_gets_its_line_and_a_suggestion(typed, meant):
    entries = table("name\nAnna\nBerta\nYi, Wei\n")
    message = refusal(entries, table(RESULTS + f"\n1,Berta,{typed},1-0\n", "r.csv"))
    assert message.startswith("r.csv, line 3:")
    assert f'Did you mean "{meant}"?' in message


def test_no_absence_is_invented():
    event = in_any_order(ENTRIES, table(RESULTS + "1,Anna,Berta,1-0\n"))
    assert (len(event.games), event.byes) == (1, ())


@pytest.mark.parametrize("line", ["1,Anna,Berta,0-1", "1,Berta,Anna,0-1", "1,Anna,Carl,1-0"])
def test_files_that_disagree_are_both_named(line):
    for order in permutations([FIRST, table(RESULTS + line, "other.csv")]):
        assert all(file in refusal(*order) for file in ("r1.csv", "other.csv"))


def test_results_replace_a_pairing_that_was_changed_by_hand():
    swapped = table(RESULTS + "2,Dora,Berta,1-0\n2,Anna,Carl,\n", "swapped.csv")
    for order in ([FIRST, BLANK, swapped], [swapped, FIRST, BLANK]):
        event, notices = combine(order)
        assert games_by_name(event)[2:] == [(2, "Dora", "Berta", 1, 0), (2, "Anna", "Carl", 0, 0)]
        assert [notice.file for notice in notices] == ["blank.csv"]


def test_the_newer_of_two_blank_pairings_stands():
    redone = table(RESULTS + "2,Dora,Berta,\n2,Anna,Carl,\n", "redone.csv")
    for old, new in permutations([BLANK, redone]):
        assert games_by_name(combine([old, new])[0]) == games_by_name(new.event)


def test_a_bye_gives_way_to_the_game_played_instead():
    paired = table(RESULTS + "1,Anna,Berta,\n1,Carl,bye,\n1,Dora,absent,\n")
    assert in_any_order(paired, FIRST) == FIRST.event


def test_the_games_of_a_tie_are_matched_in_order():
    begun = table(RESULTS + "1,Anna,Berta,1-0\n1,Berta,Anna,\n", "a.csv")
    ended = table(RESULTS + "1,Anna,Berta,\n1,Berta,Anna,1-0\n1,Anna,Berta,0-1\n", "b.csv")
    assert points_by_name(in_any_order(begun, ended)) == {"Anna": 1, "Berta": 2}


def test_one_match_score_makes_every_file_one_of_matches():
    first = table(MATCHES + "1,A,B,+,-\n1,C,bye,2,\n", "1.csv")
    event = in_any_order(first, table(MATCHES + "2,A,C,2.5,1.5\n", "2.csv"))
    assert (event.matches, event.scoring, event.rules.boards) == (True, MATCH_SCORING, 4)
    assert event.games[0] == Game(1, 1, 2, 4, 0, GameStatus.FORFEIT)
    assert event.byes == (Bye(1, 3, game_points=2),)


def test_a_goalless_game_is_judged_beside_the_other_files():
    goalless = table(MATCHES + "2,A,B,0,0\n", "2.csv")
    assert in_any_order(goalless, table(MATCHES + "1,A,B,.5,.5\n")).points == {1: 0.5, 2: 0.5}
    assert in_any_order(goalless, table(MATCHES + "1,A,B,3,1\n")).points == {1: 3, 2: 1}


@pytest.mark.parametrize("earlier", [FIRST, export()])
def test_a_match_score_does_not_rescore_a_chess_event(earlier):
    assert refusal(earlier, table(RESULTS + "2,Anna,Dora,1-1", "2.csv")).startswith("2.csv")


def test_an_entry_list_adds_priors_to_an_export():
    priors = table("name,fide id,rd,club\nA. Smith,911,40,Rooks\nCarl,,60,\nDorra,,70,\n")
    event = in_any_order(export(), priors)
    assert event.by_id[11] == Entrant(11, "Anna", 2000, 40, club="Rooks", fide_id="911")
    assert [entrant.rd for entrant in event.entrants] == [40, None, 60, None]
    assert 'left out: Dorra. Did you mean "Dora"?' in str(combine([export(), priors])[1][0])


def test_a_table_continues_an_export_under_its_scoring():
    paired = [*ROUND_1, Game(2, 14, 11, status=GameStatus.OPEN, board=1)]
    terms = {"scoring": Scoring(3, 1), "bans": (Ban(frozenset({11, 13})),)}
    event = in_any_order(export(paired, **terms), SECOND)
    assert event.points == {11: 6, 12: 3, 13: 1, 14: 1}
    assert (event.name, event.constraints.bans, event.games[2].board) == ("Open", terms["bans"], 1)


def test_an_export_supersedes_only_an_older_table():
    corrected = table(RESULTS + "1,Anna,Berta,0-1\n", "old.csv")
    event, notices = combine([corrected, export()])
    assert event.games == ROUND_1
    assert "Anna 0-1 Berta in round 1" in str(notices[0])
    assert "export.trf" in refusal(export(), corrected)


def test_of_two_exports_more_rounds_win_then_the_newer():
    longer = export([*ROUND_1, Game(2, 14, 11, 0, 1)], "r2.trf")
    assert combine([longer, export()]) == combine([export(), longer]) == (longer.event, ())
    cut = export(ROUND_1[:1], "cut.trf")
    event, (notice,) = combine([export(), cut])
    assert event == cut.event
    assert "1 result " in notice.message


def test_renumbering_between_exports_loses_nothing():
    games = (Game(1, 14, 13, 1, 0), Game(1, 12, 11, 0.5, 0.5))
    old, new = export(), export(games, names=("Dora", "Carl", "Berta", "Anna"))
    bare = tuple(replace(entrant, fide_id="") for entrant in old.event.entrants)
    assert combine([replace(old, event=replace(old.event, entrants=bare)), new]) == (new.event, ())


def test_start_numbers_join_a_numbered_list_only():
    numbered = table("id,name\n12,Berta\n11,Anna\n", "list.csv")
    event = in_any_order(numbered, by_number(ROUND_1[0]))
    assert games_by_name(event) == [(1, "Anna", "Berta", 1, 0)]
    assert "Start number 13 is not in list.csv" in refusal(numbered, by_number(*ROUND_1))
    assert "id column" in refusal(ENTRIES, by_number(Game(1, 1, 2, 1, 0)))


def test_results_may_name_entrants_by_id():
    numbered = table("id,name\n12,Berta\n11,Anna\n")
    assert in_any_order(numbered, table(RESULTS + "1,11,12,1-0")).games == ROUND_1[:1]
    assert "same entrant" in refusal(numbered, table(RESULTS + "1,11,Anna,1-0"))


def test_namesakes_need_their_start_numbers():
    twins = export((), names=("Li", "Li", "Carl"))
    assert '"Li (#11)"' in refusal(twins, table(RESULTS + "1,Li,Carl,1-0"))
    assert in_any_order(twins, table(RESULTS + "1,Li (#12),Carl,1-0")).points[12] == 1


def test_a_second_list_adds_late_entries():
    event = in_any_order(ENTRIES, table("name,rating\nEmil,1400\n"), FIRST)
    assert event.by_id[5] == Entrant(5, "Emil", 1400)


def test_requests_and_withdrawals_may_have_a_file_of_their_own():
    requests = table(RESULTS + "2,Anna,half-point bye,\n2,Dora,withdrawn,\n")
    event = in_any_order(ENTRIES, FIRST, requests)
    assert event.sitting_out(2) == (Bye(2, 1, ByeKind.ABSENT), Bye(2, 4, ByeKind.HALF))


@needs_shared
@pytest.mark.parametrize("file", ["olympiad2010.csv", "open_avoine_2024.csv"])
def test_a_real_event_cut_into_overlapping_files_is_the_same_event(file):
    header, *lines = (DATA / file).read_text("utf-8").splitlines()
    starts = range(0, len(lines), 100)
    parts = [table("\n".join([header, *lines[at : at + 130]]), f"{at:05}.csv") for at in starts]
    random.Random(1).shuffle(parts)
    event, whole = combine(parts)[0], table("\n".join([header, *lines])).event
    assert sorted(games_by_name(event)) == sorted(games_by_name(whole))
    assert (points_by_name(event), event.rules.boards) == (
        points_by_name(whole),
        whole.rules.boards,
    )


def test_one_name_with_two_fide_ids_is_not_one_entrant():
    assert "FIDE id 5" in refusal(export(), table("name,fide_id\nAnna,5\n"))


def test_a_likely_slip_is_pointed_out_when_there_is_no_list():
    rows = "1,Anna Berg,Rooks 1,1-0\n2,Ana Berg,Rooks 2,1-0\n"
    event, (notice,) = combine([table(RESULTS + rows)])
    assert notice.message.startswith('"Ana Berg"')
    assert notice.remedy.startswith('Did you mean "Anna Berg"?')
    assert event.origin.gaps == (notice,)
    require_whole(event)  # it holds the pairing, but not the standings
    settled, notices = combine([table(RESULTS + rows + "1,Ana Berg,absent,\n")])
    assert not settled.origin.gaps and not notices


def test_a_decider_in_a_file_of_its_own_is_never_guessed():
    first = table(RESULTS + "1,Ann,Bob,½-½\n1,Cy,Di,1-0\n", "round1.csv")
    with pytest.raises(InputError, match="all the tie's games in one file"):
        combine([first, table(RESULTS + "1,Bob,Ann,1-0\n", "decider.csv")])
    event, [notice] = combine([first, table(RESULTS + "1,Ann,Bob,½-½\n", "decider.csv")])
    assert len(event.games) == 2 and notice.file == "decider.csv" and "counts once" in str(notice)
    event, notices = combine([first, table(RESULTS + "1,Ann,Bob,½-½\n1,Bob,Ann,1-0\n", "tie.csv")])
    assert len(event.games) == 3 and not notices
