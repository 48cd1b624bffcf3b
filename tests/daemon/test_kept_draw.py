"""A bracket and its lots outlast corrections. The oracle is the same event, left uncorrected."""

import csv
import io
from random import Random

import pytest

from support.day import Day
from support.running import pairwatch

NAMES = [
    "Avocet",
    "Bittern",
    "Curlew",
    "Dunlin",
    "Egret",
    "Fulmar",
    "Gannet",
    "Hobby",
    "Ibis",
    "Jackdaw",
    "Kestrel",
    "Lapwing",
    "Merlin",
    "Nuthatch",
    "Osprey",
    "Puffin",
]


def entries(size, **ratings):
    rows = (f"{name},{ratings.get(name, 2400 - 40 * at)}" for at, name in enumerate(NAMES[:size]))
    return "\n".join(["name,rating", *rows])


def filled(sheet, dice):
    rows = list(csv.DictReader(io.StringIO(sheet.lstrip("\ufeff"))))
    for row in rows:
        if row["away"] != "bye":
            row["home_points"], row["away_points"] = dice.sample("01", 2)
    return "\n".join([",".join(rows[0]), *(",".join(row.values()) for row in rows)])


def started(root, system, size, rounds):
    (root / "pairwatch.yaml").write_text(f"system: {system}\n")
    (root / "entries.csv").write_text(entries(size))
    for number in range(1, rounds + 1):
        sheet = pairwatch("pair", root, "--to", "csv").text
        (root / f"round-{number}.csv").write_text(filled(sheet, Random(number)))
    return meetings(root)


def meetings(root):
    ran = pairwatch("pair", root, "--to", "json")
    assert ran.code == 0, ran.messages
    return {frozenset((board["home"], board["away"])) for board in ran.json["boards"]}


def respell(root):
    for path in root.glob("*.csv"):
        path.write_text(path.read_text().replace("Lapwing", "Lapwinge"))


@pytest.mark.parametrize(("size", "rounds"), [(8, 1), (16, 1), (16, 2), (13, 1)])
def test_the_sheets_show_the_bracket_after_a_rating_is_corrected(tmp_path, size, rounds):
    before = started(tmp_path, "standard", size, rounds)
    for name in NAMES[: size : 1 if size == 8 else 3]:
        for rating in (1000, 2190, 2900):
            if not (size == 13 and rating == 2900 and name in NAMES[:3]):  # among the byes
                (tmp_path / "entries.csv").write_text(entries(size, **{name: rating}))
                assert meetings(tmp_path) == before, (name, rating)


def test_reasons_do_not_quote_seeds_that_the_bracket_never_had(tmp_path):
    started(tmp_path, "standard", 16, 1)
    (tmp_path / "entries.csv").write_text(entries(16, Avocet=1000))
    for board in pairwatch("pair", tmp_path, "--to", "json").json["boards"]:
        assert "seed " not in board["reason"].split(".")[0].lower()


def typed(root, boards):
    rows = (f"1,{NAMES[home - 1]},{NAMES[away - 1]},1-0" for home, away in boards)
    (root / "round-1.csv").write_text("\n".join(["round,home,away,result", *rows]))


def test_a_round_typed_from_the_top_of_the_bracket_shows_it_too(tmp_path):
    started(tmp_path, "standard", 8, 0)
    typed(tmp_path, [(1, 8), (4, 5), (2, 7), (3, 6)])
    (tmp_path / "entries.csv").write_text(entries(8, Bittern=2500))
    assert meetings(tmp_path) == {frozenset((1, 4)), frozenset((2, 3))}


def test_rows_in_no_order_raise_a_question_if_two_brackets_fit(tmp_path):
    started(tmp_path, "standard", 8, 0)
    typed(tmp_path, [(3, 6), (4, 5), (2, 7), (1, 8)])
    (tmp_path / "entries.csv").write_text(entries(8, Bittern=2500))
    asked = pairwatch("pair", tmp_path)
    answers = [line.strip() for line in asked.messages.splitlines() if "bracket:" in line]
    assert (asked.code, len(answers)) == (3, 2)
    for answer in answers:
        (tmp_path / "pairwatch.yaml").write_text(f"system: standard\n{answer}")
        fourth = 1 if "Avocet meets Dunlin" in answer else 2
        assert meetings(tmp_path) == {frozenset((fourth, 4)), frozenset((3 - fourth, 3))}


def test_the_rows_of_the_byes_show_that_their_holders_changed_places(tmp_path):
    before = started(tmp_path, "standard", 12, 1)
    (tmp_path / "entries.csv").write_text(entries(12, Dunlin=2500))
    *_, as_listed = (
        line for line in pairwatch("pair", tmp_path).messages.splitlines() if "#" in line
    )
    (tmp_path / "pairwatch.yaml").write_text(f"system: standard\n{as_listed.strip()}")
    assert meetings(tmp_path) == before


def test_a_bracket_of_ones_own_is_followed(tmp_path):
    started(tmp_path, "standard\nbracket: 1, 0, 6, 2, 3, 4, 0, 5", 6, 0)
    assert meetings(tmp_path) == {frozenset((2, 6)), frozenset((3, 4))}
    typed(tmp_path, [(3, 4), (6, 2)])
    assert meetings(tmp_path) == {frozenset((1, 6)), frozenset((3, 5))}


@pytest.mark.parametrize("system", ["schwenk", "random"])
@pytest.mark.parametrize(("size", "rounds"), [(16, 1), (16, 2), (12, 1)])
def test_lots_stand_when_a_spelling_is_corrected(tmp_path, system, size, rounds):
    before = started(tmp_path, system, size, rounds)
    respell(tmp_path)
    assert meetings(tmp_path) == before


@pytest.mark.parametrize("system", ["schwenk", "random"])
def test_a_watched_draft_keeps_its_lots(tmp_path, system):
    before, day = started(tmp_path, system, 16, 0), Day(tmp_path)
    day.refresh()
    respell(tmp_path)
    assert meetings(tmp_path) == before
    [status] = day.refresh()
    assert {frozenset((board.home, board.away)) for board in status.shown.pairing.boards} == before


@pytest.mark.parametrize("system", ["standard", "schwenk", "fixed"])
def test_a_watched_folder_keeps_its_bracket_whatever_the_ratings(tmp_path, system):
    started(tmp_path, system, 12, 0)
    pairwatch("watch", tmp_path, "--once")
    tree = pairwatch("pair", tmp_path, "--to", "json").json["tree"]
    for number in (1, 2):
        [sheet] = tmp_path.glob("out/*/pairings-round-*.csv")
        header, *rows = filled(sheet.read_text("utf-8"), Random(number)).splitlines()
        (tmp_path / f"round-{number}.csv").write_text("\n".join([header, *sorted(rows)]))
        ratings = dict(zip(NAMES, Random(number).sample(range(1000, 2000), 16), strict=True))
        (tmp_path / "entries.csv").write_text(entries(12, **ratings))
        pairwatch("watch", tmp_path, "--once")
        parts = {
            frozenset(tree.index(id_) >> (number + 1) for id_ in pair)
            for pair in meetings(tmp_path)
        }
        assert parts == {frozenset((part,)) for part in range(16 >> (number + 1))}
    assert pairwatch("replay", tmp_path).code == 0


@pytest.mark.parametrize(("size", "kind"), [(4, "round-robin"), (12, "round-robin\ngroups: 3")])
def test_a_published_round_robin_keeps_its_groups_and_schedule(tmp_path, size, kind):
    def schedule():
        pairwatch("watch", tmp_path, "--once")
        [path] = tmp_path.glob("out/*/schedule.csv")
        rows = csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))
        return [(row["round"], row["home"], row["away"]) for row in rows]

    first = started(tmp_path, kind, size, 0)
    before = schedule()
    assert pairwatch("publish", tmp_path).code == 0
    (tmp_path / "entries.csv").write_text(entries(size, Curlew=2370, Hobby=2500))
    assert (schedule(), meetings(tmp_path)) == (before, first)
    [sheet] = tmp_path.glob("out/*/pairings-round-*.csv")
    (tmp_path / "round-1.csv").write_text(filled(sheet.read_text("utf-8"), Random(1)))
    assert schedule() == before
    assert pairwatch("replay", tmp_path).code == 0


def test_a_round_robin_that_is_paired_again_follows_the_new_ratings(tmp_path):
    first = started(tmp_path, "round-robin\ngroups: 3", 12, 0)
    pairwatch("watch", tmp_path, "--once")
    pairwatch("publish", tmp_path)
    (tmp_path / "entries.csv").write_text(entries(12, Hobby=2500))
    assert pairwatch("pair", tmp_path, "--redo").code == 0
    assert pairwatch("watch", tmp_path, "--once").code == 0
    assert meetings(tmp_path) != first
