import json
import random
import shutil
from dataclasses import replace

import pytest

from pairwatch import api
from pairwatch.core.model import Bye, Declaration, Game, GameStatus, PrintedRank, Structure
from pairwatch.core.standings import eigenvector, weights
from pairwatch.core.standings.official import deciding_order
from support.ranked import event_of
from support.running import pairwatch
from support.shared import CORPUS, ROOT, needs_shared

CASES = ROOT / "tests" / "cases"
HARBOUR = CASES / "withdrawn-ranks-second"
EXPORT = HARBOUR / "FIDE_Export_Open.TXT"


def rows(path, *options):
    return pairwatch("standings", path, *options, "--to", "json").json["rows"]


def rank_fields(text):
    lines = (line for line in text.splitlines() if line.startswith("001"))
    return {int(line[4:8]): int(line[85:89]) for line in lines}


def by_id(table):
    return {row["id"]: row["rank"] for row in table}


def test_points_decide_and_the_weights_stand_beside_them():
    table = rows(HARBOUR)
    assert [row["points"] for row in table[:3]] == [4, 4, 3.5]
    assert [row["points"] for row in table] == sorted((r["points"] for r in table), reverse=True)
    for method in ("llsm", "em"):
        weights = {row["id"]: row["value"] for row in rows(HARBOUR, "--method", method)}
        for row in table:
            assert row["weights"][method] == weights[row["id"]]
            assert row["ranks"][method] == 1 + sum(w > weights[row["id"]] for w in weights.values())
    assert "assumed" in pairwatch("standings", HARBOUR).text
    assert "assumed" not in pairwatch("standings", HARBOUR, "--tiebreaks", "SB").text


@pytest.mark.parametrize("method", ["llsm", "em", "bayes"])
def test_those_with_few_games_come_after_the_rest(method):
    table = rows(HARBOUR, "--method", method)
    assert {row["id"] for row in table[-2:]} == {2, 4}
    assert [row["rank"] for row in table] == list(range(1, 23))
    assert {row["id"]: row["ranks"]["official"] for row in table} == by_id(rows(HARBOUR))


def test_one_keen_player_of_a_ladder_demotes_nobody():
    games = [Game(n, 1, n % 8 + 2, 0, 1) for n in range(1, 17)]
    table = api.standings(event_of(9, *games), api.Options(system="ladder"))
    assert (table.method, table.rows[-1].id) == ("llsm", 1)
    assert not any(row.few_games for row in table.rows)


@pytest.mark.parametrize("method", ["official", "em"])
def test_weights_that_do_not_settle_are_null(monkeypatch, method):
    monkeypatch.setattr(eigenvector, "_MOST_NEWTON_STEPS", 0)
    table = rows(HARBOUR, "--method", method)
    assert table[0]["points"] == 4
    assert all(row["weights"]["llsm"] and row["weights"]["em"] is None for row in table)


def test_the_daemon_writes_each_ranking_in_the_hosts_format(tmp_path):
    shutil.copytree(HARBOUR, tmp_path / "in")
    (tmp_path / "in" / "pairwatch.yaml").write_text("to: trf")
    assert pairwatch("watch", tmp_path / "in", "--once").code in (0, 1)
    for name, method in [("", "official"), ("-llsm", "llsm"), ("-em", "em")]:
        (file,) = tmp_path.glob(f"in/out/*/standings{name}.trf")
        assert rank_fields(file.read_text("utf-8")) == by_id(rows(HARBOUR, "--method", method))


def test_the_round_is_written_before_em_is_worked_out(tmp_path, monkeypatch):
    shutil.copytree(HARBOUR, tmp_path / "in")
    (tmp_path / "in" / "pairwatch.yaml").write_text("rounds: 6\nsystem: swiss")
    seen = []

    def watched(met):
        seen.append(bool(list(tmp_path.glob("in/out/*/pairings-round-6-*"))))
        return eigenvector.em_log_weights(met)

    monkeypatch.setattr(weights, "em_log_weights", watched)
    pairwatch("watch", tmp_path / "in", "--once")
    assert seen and all(seen)


@pytest.mark.parametrize("method", ["official", "llsm"])
def test_a_converted_trf_has_the_deciding_order(tmp_path, method):
    assert pairwatch("convert", EXPORT, "-o", tmp_path / "results.csv").code == 0
    (tmp_path / "pairwatch.yaml").write_text(f"method: {method}")
    written = pairwatch("convert", tmp_path, "--to", "trf").text
    assert sorted(rank_fields(written).values()) == [row["rank"] for row in rows(tmp_path)]
    first = next(line for line in written.splitlines() if line[85:89] == "   1")
    assert rows(tmp_path)[0]["name"] in first


def test_a_files_ranks_part_equals_only_while_they_fit_the_points():
    event = event_of(4, Game(1, 1, 2, 1, 0), Game(1, 3, 4, 1, 0))

    def printing(*ranks):
        printed = (PrintedRank(id_, rank, event.scores[id_]) for id_, rank in enumerate(ranks, 1))
        return event.with_origin(printed_ranks=tuple(printed))

    def ranks(event, **options):
        table = api.standings(event, api.Options(**options))
        return [row.rank for row in sorted(table.rows, key=lambda row: row.id)]

    fitting = printing(2, 4, 1, 3)
    assert ranks(fitting) == [2, 4, 1, 3]
    assert deciding_order(fitting, api.Options())[1] == "file"
    assert ranks(fitting, tiebreaks=("WIN",)) == ranks(printing(1, 2, 3, 4)) == [1, 3, 1, 3]
    later = replace(fitting, games=(*event.games, Game(2, 1, 3, 0.5, 0.5)))
    assert deciding_order(later, api.Options(system="swiss"))[1] == "assumption"


def test_a_files_ranks_hold_when_it_also_has_the_next_rounds_boards_and_bye():
    played = Game(1, 1, 2, 1, 0), Game(1, 3, 4, 1, 0)
    paired = (Game(2, *pair, 0, 0, GameStatus.OPEN) for pair in ((3, 1), (5, 2)))
    event = event_of(5, *played, *paired, byes=(Bye(1, 5), Bye(2, 4)))
    ranks = {5: 1, 3: 2, 1: 3, 4: 4, 2: 5}
    printed = (PrintedRank(id_, rank, event.scores[id_]) for id_, rank in ranks.items())
    event, swiss = event.with_origin(printed_ranks=tuple(printed)), api.Options(system="swiss")
    assert {row.id: row.rank for row in api.standings(event, swiss).rows} == ranks
    assert deciding_order(event, swiss)[1] == "file"


@needs_shared
@pytest.mark.parametrize("name", ["crosstable", "crosstable_final"])
def test_the_british_crosstable_is_not_contradicted(name):
    path = CORPUS / "chess-results-html" / f"mjl_british2026_champ_{name}.html"
    printed = {row.entrant: row.rank for row in api.load(path).event.origin.printed_ranks}
    assert len(printed) == 108 and printed[3] == 1
    assert by_id(rows(path)) == printed


def with_round_dates(tmp_path, dates, more=""):
    lines = [line for line in EXPORT.read_text("utf-8").splitlines() if line[:3] != "142"]
    lines += ["132".ljust(91) + "  ".join(dates), more]
    (tmp_path / "open.trf").write_text("\n".join(lines) + "\n", "utf-8")
    return pairwatch("pair", tmp_path)


def test_an_event_is_over_when_its_round_dates_are_all_played(tmp_path):
    dates = ["27/01/02"] * 3 + ["27/01/03"] * 2
    assert "finished" in with_round_dates(tmp_path, dates).messages
    assert with_round_dates(tmp_path, [*dates, "27/01/03"]).code == 0
    assert with_round_dates(tmp_path, ["27/01/02"] * 5).code == 0  # a day is still to come
    assert with_round_dates(tmp_path, dates, "XXR 6").code == 0
    (tmp_path / "pairwatch.yaml").write_text("rounds: 6")
    assert with_round_dates(tmp_path, dates).code == 0


@pytest.mark.parametrize(
    ("caption", "over"),
    [
        ("Final Ranking crosstable after 1 Rounds", True),
        ("Endtabelle nach 1 Runden", True),
        ("Cuadro cruzado por clasificación final después de 1 rondas", True),
        ("Ranking crosstable after Round 1", False),
    ],
)
def test_a_final_ranking_gets_no_further_round(tmp_path, caption, over):
    table = "1;Ash;4w1;1\n2;Birch;3b1;1\n3;Cedar;2w0;0\n4;Damson;1b0;0\n"
    (tmp_path / "final.csv").write_text(f"{caption}\nRk.;Name;1.Rd;Pts.\n{table}", "utf-8")
    ran = pairwatch("pair", tmp_path)
    assert ("finished" in ran.messages, ran.code != 0) == (over, over)


def test_a_walkover_without_a_row_ends_the_losers_run():
    placed = [(row["rank"], row["name"]) for row in rows(CASES / "walkover-rank")[:4]]
    assert placed == [(1, "Arnvik"), (2, "Eskin"), (3, "Calder"), (3, "Gault")]
    assert "Arnvik has won" in pairwatch("pair", CASES / "walkover-rank").messages


def test_one_wrong_row_of_a_knockout_is_named():
    assert (
        "round 1 tie between Calder and Dovell"
        in pairwatch("pair", CASES / "one-wrong-row").messages
    )


def double_elimination(size, dice):
    """The games of a usual bracket with byes, and each entrant's stage in it."""
    games, latest, stage = [], {}, {}

    def play(pairs, out_at=None):
        winners, losers = [], []
        for pair in pairs:
            winner, loser = sorted(dice.sample(pair, 2), key=lambda who: who is None)
            if loser:
                number = 1 + max(latest.get(winner, 0), latest.get(loser, 0))
                latest[winner] = latest[loser] = number
                games.append(Game(number, winner, loser, 1, 0))
                stage[loser] = out_at
            winners.append(winner)
            losers.append(loser)
        return winners, losers

    def halves(field):
        return list(zip(field[: len(field) // 2], field[::-1], strict=False))

    slots = 1 << (size - 1).bit_length()
    upper, lower = play(halves([*range(1, size + 1), *[None] * (slots - size)]))
    while len(upper) > 1:
        lower, _ = play(halves(lower), -2 * len(upper))
        upper, dropped = play(halves(upper))
        lower, _ = play(zip(lower, dropped, strict=True), 1 - 4 * len(upper))
    (winner,), _ = play([(*upper, *lower)], 0)
    if winner in lower and dice.random() < 0.5:
        (winner,), _ = play([(*upper, *lower)], 0)
    return games, stage | {winner: 1}


@pytest.mark.parametrize("size", [4, 5, 6, 8, 9, 11, 13, 16, 23])
def test_a_double_elimination_ranks_by_the_round_of_the_losers_bracket(size):
    for seed in range(10):
        games, stage = double_elimination(size, random.Random(seed))
        declared = Declaration(Structure.DOUBLE_ELIMINATION, "it says so")
        expected = {who: 1 + sum(s > own for s in stage.values()) for who, own in stage.items()}
        table = api.standings(event_of(size, *games).with_origin(declared=declared))
        assert {row.id: row.rank for row in table.rows} == expected
        if sum(game.away == table.rows[1].id for game in games) == 2:
            assert api.standings(event_of(size, *games)).rows == table.rows


def test_a_final_rank_from_challonge_is_never_changed(tmp_path):
    document = json.loads((ROOT / "examples/challonge/attic-table-tennis.json").read_bytes())
    given = [5, 4, None, 2, 1]
    for entry, rank in zip(document["tournament"]["participants"], given, strict=True):
        entry["participant"]["final_rank"] = rank
    (tmp_path / "cup.json").write_text(json.dumps(document))
    written = pairwatch("standings", tmp_path, "--to", "challonge-json").json["tournament"]
    assert [entry["participant"]["final_rank"] for entry in written["participants"]] == given
    assert all(entry["participant"]["pairwatch_rank"] for entry in written["participants"])
