import re

import pytest

from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats import trf
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from support.shared import CORPUS, FAULTY_TRF, corpus_files, needs_shared
from support.trf import any_pairing, patched, read_back, reversed_standings, substance

pytestmark = needs_shared

FILES = [path.name for path in corpus_files("trf/*") if path.name != FAULTY_TRF]
EACH_FILE = pytest.mark.parametrize("name", FILES)
# Players whose own points field is not their score.
OTHER_POINTS = {
    "chessfy_real.trf": {43},  # the half-point bye of the coming round is already counted
    "echecs_javafo_sample2.trf": {43},
    "litour_crete_team_swiss_2024.trf": {41},  # 1 point from no win or draw
    "swissmanager15_round3_paired.trf": {6},  # the running round's bye is not yet counted
    "sharly_trf-team-import-test.trf": {1, 5, 8, 9, 17, 18, 21, 24, 25, 26},  # U is not counted
}


def reading_of(name):
    return trf.read(Source(name, (CORPUS / "trf" / name).read_bytes()))


@EACH_FILE
def test_points_are_the_files_own(name):
    reading = reading_of(name)
    people = reading.event.players or reading.event
    lines = [line for line in reading.source.text.splitlines() if line.startswith("001")]
    fields = {int(line[4:8]): float(re.search(r"\d+\.\d", line[78:])[0]) for line in lines}
    assert fields.keys() == people.points.keys()
    differing = {who for who, points in fields.items() if points != people.points[who]}
    assert differing == OTHER_POINTS.get(name, set())


def test_boards_and_summaries_each_give_the_teams_totals():
    name = "echecs_grandmommyscup.trf"
    lines = (CORPUS / "trf" / name).read_text().splitlines()
    teams = [line for line in lines if line.startswith("310")]
    totals = {int(line[4:7]): (float(line[54:60]), float(line[61:67])) for line in teams}
    from_boards = [line for line in lines if not line.startswith("802")]
    from_summaries = [line[:54] for line in teams] + [
        line for line in lines if line.startswith(("802", "320"))
    ]
    events = [
        trf.read(Source(name, "\n".join(part).encode())).event
        for part in (from_boards, from_summaries)
    ]
    for event in (*events, reading_of("sharly_example_trf26.trf").event):
        assert {who: (event.points[who], event.game_points[who]) for who in totals} == totals
    assert substance(events[0])["games"] == substance(events[1])["games"]


def test_four_points_from_one_game_are_refused():
    with pytest.raises(InputError, match=r"line 13: .* has 4 in the points field"):
        reading_of(FAULTY_TRF)


def test_only_trf_files_are_recognised():
    paths = [path for path in CORPUS.glob("*/*") if path.is_file() and path.stat().st_size < 2e5]
    found = {path for path in paths if trf.recognises(Source(path.name, path.read_bytes()))}
    assert found == set(CORPUS.glob("trf/*"))


@EACH_FILE
def test_trf_to_trf_changes_no_byte_and_standings_only_the_ranks(name):
    reading = reading_of(name)
    assert patched(reading).data == reading.source.data
    written = patched(reading, standings=reversed_standings(reading.event))
    assert read_back(written) == reading.event
    if not reading.event.matches:
        lines = zip(reading.source.data.splitlines(), written.data.splitlines(), strict=True)
        for old, new in lines:
            assert (old[:85].rstrip(), old[93:]) == (new[:85].rstrip(), new[93:])


@EACH_FILE
def test_cut_and_paired_files_read_back(name):
    reading = reading_of(name)
    last = reading.event.last_round
    for number in {0, last // 2, max(last - 1, 0), last} - {reading.event.planned_rounds}:
        event = reading.event.after_round(number)
        pairing = any_pairing(event)
        expected = substance(pairing.added_to(event))
        assert substance(read_back(patched(reading, event, pairing=pairing))) == expected


@EACH_FILE
def test_a_fresh_copy_has_the_same_points(name):
    event = reading_of(name).event
    back = read_back(trf.write(Report(event)))
    assert (back.points, back.game_points) == (event.points, event.game_points)
    assert len(back.games) == len(event.games)


def test_a_team_bye_of_no_stated_worth_is_flagged():
    assert reading_of("litour_crete_team_swiss_2024.trf").assumes_bye_value
    assert not reading_of("echecs_grandmommyscup.trf").assumes_bye_value


def test_games_have_the_boards_of_their_line_ups():
    event = reading_of("echecs_grandmommyscup.trf").event
    totals = dict.fromkeys(range(1, 5), 0.0)
    for game in event.players.games:
        for who in {game.home, game.away}.intersection(event.by_id[1].members):
            totals[game.board] += game.points_of(who)
    assert totals == {1: 8, 2: 6.5, 3: 7, 4: 6.5}
