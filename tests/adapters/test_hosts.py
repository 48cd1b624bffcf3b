import re
from dataclasses import replace
from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.hosts import host_of
from pairwatch.adapters.source import Source
from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import Declaration, Entrant, Structure
from pairwatch.core.results import Board, Pairing
from support.hosts import POINTS, event_in, example, read
from support.running import pairwatch
from support.shared import CORPUS, ROOT, copy_example, example_files, needs_shared

PLAIN = example("engine/lakeside.trf")
PAIRING = Pairing(3, "swiss", (Board(1, 4), Board(7, 2), Board(6, 8)), (5,))
ROUTES = {
    "swiss-manager": "swiss-manager",
    "vega": "vega",
    "sharly-chess": "trf-sharly",
    "lichess": "lichess",
    "engine": "trf",
}


def route(*readings):
    return next(iter(host_of(readings).steps))


@pytest.mark.parametrize("folder", ROUTES)
def test_each_example_goes_through_the_daemon_to_its_host(folder, tmp_path):
    copy_example(folder, tmp_path)
    readings = [read(path.read_bytes(), path.name) for path in sorted(tmp_path.iterdir())]
    assert route(*readings) == ROUTES[folder]
    (tmp_path / "engine.man").write_text("1\n1 2\n")
    assert pairwatch("watch", tmp_path, "--once").code == 0
    (out,) = tmp_path.glob("out/*/")
    assert "Round 3 is paired" in (out / "status.txt").read_text("utf-8")
    rows = pairwatch("standings", *example_files(folder), "--to", "json").json["rows"]
    assert {row["id"]: row["points"] for row in rows} == POINTS


def test_swiss_manager_is_known_by_its_file_name_and_tables_get_tables():
    assert route(read(PLAIN, "Listen/FIDE_Export_Lakeside.TXT")) == "swiss-manager"
    table = read("name,rating\nAbel,1800\nFox,1700\n")
    assert (route(table), route(read(PLAIN), table)) == ("csv", "trf")


@needs_shared
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("swissmanager15_round3_paired.trf", "swiss-manager"),
        ("litour_crete_team_swiss_2024.trf", "text"),
        ("vega12_engine26.trf", "vega"),
        ("sharly_trf-import-test.trf", "trf-sharly"),
        ("sharly_2021_03.trf", "lichess"),
        ("icu_armstrong_2011.tab", "trf"),
    ],
)
def test_public_exports_are_known_by_their_content(name, expected):
    assert route(read((CORPUS / "trf" / name).read_bytes())) == expected


def test_lichess_gets_usernames_and_is_told_of_other_names():
    event = read(example("lichess/lakeside.trf")).event
    written = registry.write(Report(event, pairing=PAIRING), "lichess")
    lines = written.data.decode().splitlines()
    assert (lines[0], lines[-1], written.losses) == (
        "example_nia example_mila",
        "example_tuuli 1",
        (),
    )
    (loss,) = registry.write(Report(read(PLAIN).event, pairing=PAIRING), "lichess").losses
    assert "not usernames: Abara, Nia" in loss


def test_sharly_gets_only_what_its_importer_allows():
    reading = read(PLAIN)
    odd = Entrant(
        1, "Abara", title="WIM", sex="F", federation="e", fide_id="N7", birth="1990/04/00"
    )
    event = replace(reading.event, entrants=(odd, *reading.event.entrants[1:])).with_origin(
        declared=Declaration(Structure.SWISS, "", "FIDE_DUBOV")
    )
    written = registry.write(Report(event, (reading,), PAIRING), "trf-sharly")
    text = written.data.decode()
    players = [line for line in text.splitlines() if line.startswith("001")]
    assert (players[0][9:13], players[0][53:79].strip()) == ("w mf", "1990/00/00")
    assert all(
        re.fullmatch(r"(  ([ \d]{4} [wb] [-+=10 ]|0000 - [UHFZ]))+", one[89:]) for one in players
    )
    assert "\n192" not in text
    assert "Record 192 is left out" in " ".join(written.losses)


def test_sharlys_own_export_keeps_its_records():
    reading = read(example("sharly-chess/lakeside.trf", ("142 5", "102 Ada Arbiter\n142 5")))
    written = registry.write(Report(reading.event, (reading,), PAIRING), "trf-sharly")
    assert b"102 Ada Arbiter" in written.data
    assert read(written.data).event.last_round == 3


def test_the_formats_command_lists_the_table():
    lines = pairwatch("formats").text.splitlines()
    assert [line.split()[0] for line in lines[1:-2]] == list(registry.FORMATS)


def damaged(text, dice):
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(text) + 1)
        patch = dice.choice(["", "0", "-1", "9" * 12, ";", "|", "\n", " ", "½", "²", '"', "&", "<"])
        text = text[:at] + patch + text[at + dice.choice([0, 1, 1, 2, 40, 5000]) :]
    return text


def check_damaged_folders(seeds):
    whole = read(PLAIN).event
    xml = [
        registry.write(Report(one), "swiss-manager-xml").data
        for one in (whole.after_round(0), whole)
    ]
    folders = [
        [path.read_text("utf-8") for path in example_files(name)]
        for name in ("vega", "swiss-manager")
    ]
    folders += [[PLAIN, *folders[1]], [data.decode() for data in xml]]
    outcomes = set()
    for seed in seeds:
        dice = Random(seed)
        files = dice.sample(folder := dice.choice(folders), len(folder))
        files[0] = damaged(files[0], dice)
        try:
            event, _ = event_in(*dice.sample(files, len(files)))
            outcomes.add(event.points.keys() == event.by_id.keys())
        except PairwatchError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_damaged_files_give_only_named_errors():
    check_damaged_folders(range(300))


def test_a_missing_fide_id_saved_by_a_spreadsheet_is_still_missing():
    data = (ROOT / "examples/swiss-manager/players.txt").read_bytes()
    resaved = registry.read(Source("players.txt", data.replace(b";0;;", b";0.0;;")))
    assert resaved.event.entrants == registry.read(Source("players.txt", data)).event.entrants


@pytest.mark.parametrize(
    ("file", "only_before"),
    [("sharly-chess/lakeside.trf", "Import TRF"), ("challonge/attic-table-tennis.json", "seeds")],
)
def test_a_step_that_only_works_before_the_start_is_not_named_later(file, only_before):
    later = read(example(file), file)
    assert later.event.last_round
    before = replace(later, event=later.event.after_round(0))
    assert only_before in " ".join(host_of([before]).steps.values())
    assert only_before not in " ".join(host_of([later]).steps.values())
