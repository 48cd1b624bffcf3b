"""Where two readings are plausible there is a question, and each of its answers ends it."""

import os
import time

import pytest

from pairwatch import api
from support.running import pairwatch
from support.trf import player

NAMES = [f"{first}{last}" for first in ("Al", "Bo", "Cy", "Di", "Ed") for last in "aeioumnrs"]


def save(folder, files):
    """Write the files, each a minute newer than the one before."""
    for age, (name, text) in enumerate(reversed(files.items()), 1):
        (folder / name).write_text(text, encoding="utf-8")
        os.utime(folder / name, (time.time() - 60 * age,) * 2)
    return [folder / name for name in files]


def listing(names, rated=True):
    rows = (f"{name},{2000 - 10 * NAMES.index(name)}" if rated else name for name in names)
    return "\n".join(["name,rating" if rated else "name", *rows]) + "\n"


def export(*results, title="Mill Open"):
    lines = [f"012 {title}", "XXR 5"]
    for board, result in enumerate(results):
        white, black = 2 * board + 1, 2 * board + 2
        reply, points = {"1": ("0", (1, 0)), "0": ("1", (0, 1)), " ": (" ", (0, 0))}[result]
        lines.append(player(white, points[0], f"{black:4} w {result}", name=f"{title} {white}"))
        lines.append(player(black, points[1], f"{white:4} b {reply}", name=f"{title} {black}"))
    return "\n".join(lines) + "\n"


def question(paths, **settings):
    with pytest.raises(api.Question) as caught:
        api.load(*paths, **settings).pair()
    return caught.value


def field(job):
    return sorted(entrant.name for entrant in job.event.entrants)


@pytest.mark.parametrize("members_first", [False, True])
@pytest.mark.parametrize(
    ("name", "count", "rated"),
    [("members.csv", 39, True), ("b.csv", 39, False), ("ratings.csv", 11, True)],
)
def test_a_longer_list_beside_the_entrants(tmp_path, name, count, rated, members_first):
    files = [("entries.csv", listing(NAMES[:9])), (name, listing(NAMES[:count], rated))]
    paths = save(tmp_path, dict(files[::-1] if members_first else files))
    answers = question(paths).answers
    fields = [field(api.load(*paths, **{answer.key: answer.value})) for answer in answers]
    assert fields == [sorted(NAMES[:9]), sorted(NAMES[:count]), sorted(NAMES[:count])]


def test_a_rating_list_may_cover_the_late_entries_too(tmp_path):
    files = {"entries.csv": listing(NAMES[:9], False), "late.csv": listing(NAMES[9:14], False)}
    job = api.load(*save(tmp_path, files | {"ratings.csv": listing(NAMES[:14])}))
    assert sum(entrant.rating is not None for entrant in job.event.entrants) == 14


def test_the_list_that_is_not_chosen_still_gives_ratings(tmp_path):
    paths = save(tmp_path, {"a.csv": listing(NAMES[5:9], False), "members.csv": listing(NAMES)})
    job = api.load(*paths, entry_list="A.CSV")
    assert [entrant.rating for entrant in job.event.entrants] == [1950, 1940, 1930, 1920]
    assert "left out" in str(job.notices[0])


@pytest.mark.parametrize(
    ("name", "second", "playing"),
    [
        ("entries2.csv", listing(NAMES[:11], False), NAMES[:11]),
        ("entries2.csv", listing(NAMES[1:10], False), NAMES[1:10]),
        ("b.csv", listing(NAMES[:9]), NAMES[:9]),
        ("b.csv", listing(NAMES[:7]), NAMES[:9]),
        ("ratings.csv", listing(NAMES[:4]), NAMES[:9]),
        ("b.csv", listing(NAMES[9:11]), NAMES[:11]),
        ("late.csv", listing(NAMES[9:15]), NAMES[:15]),
    ],
)
def test_ordinary_second_lists_raise_no_question(tmp_path, name, second, playing):
    paths = save(tmp_path, {"entries.csv": listing(NAMES[:9], False), name: second})
    assert field(api.load(*paths)) == sorted(playing)


@pytest.mark.parametrize(
    ("name", "results"),
    [
        ("other.trf", "11 "),
        ("open-LAPTOP.trf", "110"),
        ("open-DESKTOP-4F2K9QX.trf", "110"),
        ("open (1).trf", "110"),
        ("Copy of open.trf", "110"),
        ("open - Kopie.trf", "110"),
    ],
)
def test_an_export_that_takes_results_back(tmp_path, name, results):
    paths = save(tmp_path, {"open.trf": export(*"111"), name: export(*results)})
    for answer, points in zip(question(paths).answers, (1, 0), strict=True):
        (tmp_path / "pairwatch.yaml").write_text(answer.setting, encoding="utf-8")
        assert api.load(*paths).event.points[5] == points


@pytest.mark.parametrize(
    ("name", "before"), [("open-fixed.trf", "111"), ("open-R1.trf", "111"), ("open (1).trf", "11 ")]
)
def test_a_correction_or_a_further_result_is_taken(tmp_path, name, before):
    paths = save(tmp_path, {"open.trf": export(*before), name: export(*"110")})
    assert api.load(*paths).event.points[6] == 1


def test_an_old_answer_does_not_hold_back_a_later_round(tmp_path):
    paths = save(tmp_path, {"open.trf": export(*"11")})
    further = pairwatch("pair", *paths, "--to", "trf").text
    paths = save(tmp_path, {"next.trf": further, "open.trf": export(*"11")})
    assert api.load(*paths, current_export="open.trf").event.last_round == 2


def test_a_date_in_the_future_does_not_win(tmp_path):
    paths = save(tmp_path, {"a.trf": export(*"111"), "b.trf": export(*"110")})
    os.utime(paths[0], (time.time() + 86_400,) * 2)
    for given in (paths, [tmp_path]):
        rows = pairwatch("standings", *given, "--to", "json").json["rows"]
        assert next(row["points"] for row in rows if row["id"] == 6) == 1


def status(folder, event):
    return (folder / "out" / event / "status.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("under_events", [False, True])
def test_two_events_questions_are_answered_in_one_file(tmp_path, under_events):
    save(
        tmp_path,
        {
            "a.trf": export(*"111", title="Major"),
            "a (1).trf": export(*"11 ", title="Major"),
            "b.trf": export(*"000", title="Under ten"),
            "b (1).trf": export(*"00 ", title="Under ten"),
        },
    )
    assert pairwatch("watch", tmp_path, "--once").code == 3
    assert "\nQuestions\n  a (1).trf: Which export" in status(tmp_path, "major")
    start = "events:\n  {}:\n    " if under_events else ""
    (tmp_path / "pairwatch.yaml").write_text(
        f"{start.format('Major')}current_export: a.trf\n"
        f"{start.format('Under ten')}current_export: b.trf\n"
    )
    assert pairwatch("watch", tmp_path, "--once").code == 0
    assert len(list(tmp_path.glob("out/*/pairings.json"))) == 2


def test_a_table_s_questions_follow_one_another_until_it_is_paired(tmp_path):
    folder = tmp_path / "league"
    folder.mkdir()
    rows = ["03/04/2027,A,B,½-½", "03/04/2027,C,D,1-0", "04/03/2027,A,C,2-1", "04/03/2027,B,D,0-1"]
    paths = save(folder, {"r.csv": "\n".join(["date,white,black,result", *rows])})
    lines = ["events:", "  league:", "    system: swiss"]
    for key in ("date_order", "results"):
        answer = question(paths).answers[0]
        assert answer.key == key
        assert answer.setting in pairwatch("pair", folder).messages
        lines.append(f"    {answer.setting}")
        (folder / "pairwatch.yaml").write_text("\n".join(lines))
    assert pairwatch("watch", folder, "--once").code == 0
    assert pairwatch("replay", folder).code == 0


def test_the_daemon_asks_what_a_bye_is_worth(tmp_path):
    rows = ["Round 1", "Bo.;No.;White;Rtg;Result;Black;Rtg;No."]
    rows += ["1;1;Ann;1900;1 - 0;Bob;1800;2", "2;3;Cy;1700;;bye;;"]
    save(tmp_path, {"round-1.csv": "\n".join(rows) + "\n"})
    (tmp_path / "list.csv").write_text("id,name,rating\n1,Ann,1900\n2,Bob,1800\n3,Cy,1700\n")
    asked = pairwatch("watch", tmp_path, "--once")
    assert asked.code == 3
    assert "bye_points: 0.5   # as a draw" in asked.messages
    (tmp_path / "pairwatch.yaml").write_text("bye_points: 0.5")
    assert pairwatch("watch", tmp_path, "--once").code == 0
    assert list(tmp_path.glob("out/*/pairings.json"))


def test_every_system_offered_pairs_the_field(tmp_path):
    paths = save(tmp_path, {"entries.csv": listing(NAMES[:4])})
    for answer in question(paths).answers:
        assert len(api.load(*paths, system=answer.value, seed=1).pair().boards) == 2


@pytest.mark.parametrize(("name", "earlier"), [("open.trf", "11 "), ("other.trf", "110")])
def test_the_daemon_knows_a_backup_by_its_bytes(tmp_path, name, earlier):
    for results in (earlier, "111"):
        save(tmp_path, {"open.trf": export(*results)})
        assert pairwatch("watch", tmp_path, "--once").code == 0
    (tmp_path / name).write_text(export(*earlier), encoding="utf-8")
    assert pairwatch("watch", tmp_path, "--once").code == 3
    assert f"current_export: {name}" in status(tmp_path, "mill-open")
    (tmp_path / "pairwatch.yaml").write_text(f"current_export: {name}")
    assert pairwatch("watch", tmp_path, "--once").code == 0


def test_the_daemon_takes_a_correction_that_is_corrected_back(tmp_path):
    for results in ("111", "110", "111"):
        save(tmp_path, {"open.trf": export(*results)})
        assert pairwatch("watch", tmp_path, "--once").code == 0
