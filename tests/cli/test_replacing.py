"""No command writes over results, and writing over its own earlier output stays easy."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pairwatch.adapters import registry
from pairwatch.cli.engine.main import main as engine
from support.hosts import EXAMPLES
from support.running import COMMAND, pairwatch

WRITERS = [entry.name for entry in registry.FORMATS.values() if entry.writes]
TRF = EXAMPLES / "engine/lakeside.trf"


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "club-swiss", tmp_path / "club"))


def refused(path, *arguments, **how):
    before = Path(path).read_bytes()
    ran = pairwatch(*arguments, **how)
    assert Path(path).read_bytes() == before
    return ran.code == 3 and Path(path).name in ran.messages


def save_later(path, text):
    Path(path).write_text(text, "utf-8")
    later = Path(path).stat().st_mtime + 5
    os.utime(path, (later, later))


@pytest.mark.parametrize(
    "command",
    [
        "pair entries.csv",
        "pair entries.csv --to json",
        "convert entries.csv",
        "standings entries.csv",
        "report entries.csv",
        "odds entries.csv --system knockout",
        f"compare {TRF.name}",
        f"standings {TRF.name} --explain 1",
        "odds entries.csv --system knockout --to text",
        f"compare {TRF.name} --to text",
        f"standings {TRF.name} --explain 1 --to text",
        f"convert {TRF.name}",
    ],
)
def test_no_command_replaces_the_results(command):
    shutil.copy(TRF, TRF.name)
    assert refused("results.csv", *command.split(), "-o", "results.csv")


@pytest.mark.parametrize("name", ["entries.csv", "results.csv"])
def test_nor_by_way_of_a_folder_that_is_not_there_yet(name):
    assert refused(name, "pair", "entries.csv", "-o", f"new/../{name}")


def test_nor_does_the_output_setting_or_a_replay():
    pairwatch("watch", ".", "--once")
    assert refused("results.csv", "replay", ".", "--entry", 1, "-o", Path("results.csv").resolve())
    Path("pairwatch.yaml").write_text("system: swiss\noutput: results.csv")
    assert refused("results.csv", "pair", "entries.csv")
    journal = next(Path(".pairwatch").rglob("journal.jsonl"))
    assert refused(journal, "pair", "entries.csv", "-o", journal)


@pytest.mark.parametrize("options", ["-p X", "-p pairs.txt -l X", "-c -l X"])
@pytest.mark.parametrize("name", ["results.csv", "entries.csv"])
def test_nor_does_the_engine(options, name):
    assert refused(name, TRF, *options.replace("X", name).split(), entry=engine)


def test_an_entry_list_is_not_replaced_by_a_round():
    assert refused("entries.csv", "pair", "results.csv", "-o", "entries.csv")


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("command", ["pair", "standings", "convert"])
def test_a_later_output_replaces_an_earlier_one(command, name):
    arguments = command, "entries.csv", "results.csv", "--to", name, "-o", "../written"
    if pairwatch(*arguments, "--after-round", 1).code == 0:
        assert pairwatch(*arguments).code == 0
    else:
        assert not Path("../written").exists()


@pytest.mark.parametrize(
    "name", ["trf", "csv", "xlsx", "json", "bracket-xml", "chess-results-html"]
)
def test_an_earlier_state_does_not_replace_a_later_one(name):
    arguments = "convert", "entries.csv", "results.csv", "--to", name, "-o", "../written"
    assert pairwatch(*arguments).code == 0
    assert refused("../written", *arguments, "--after-round", 1)


def test_a_correction_goes_through_but_an_older_file_does_not_undo_one():
    first = "round,white,black,result\n1,Ann,Bob,1-0\n1,Cy,Di,0-1\n"
    Path("a.csv").write_text(first)
    assert pairwatch("convert", "a.csv", "-o", "b.csv").code == 0
    save_later("a.csv", first.replace("1-0", "0-1").replace("Di", "Dee"))
    assert pairwatch("convert", "a.csv", "-o", "b.csv").code == 0
    save_later("b.csv", first)
    os.utime("a.csv", (1e9, 1e9))
    assert refused("b.csv", "convert", "a.csv", "-o", "b.csv")


@pytest.mark.parametrize("typed", ["1-0", "1--0 (adjourned)"])
@pytest.mark.parametrize("command", ["pair", "standings"])
def test_a_sheet_with_one_cell_filled_in_is_kept(command, typed):
    arguments = "entries.csv", "results.csv", "-o", "sheet.csv"
    assert pairwatch("pair", *arguments).code == 0
    Path("sheet.csv").write_text(Path("sheet.csv").read_text().replace(",\n", f",{typed}\n", 1))
    assert refused("sheet.csv", command, *arguments)


def test_a_printed_round_with_a_result_typed_in_is_kept():
    arguments = "pair", "entries.csv", "results.csv", "-o", "sheet.txt"
    assert pairwatch(*arguments).code == 0
    lines = Path("sheet.txt").read_text("utf-8").splitlines()
    lines[3] += "  ½-½"
    Path("sheet.txt").write_text("\n".join(lines), "utf-8")
    assert refused("sheet.txt", *arguments)


def test_another_program_s_own_file_is_kept():
    Path("open.TUNx").write_bytes(bytes(range(256)))
    assert refused("open.TUNx", "convert", "entries.csv", "--to", "trf", "-o", "open.TUNx")


def test_a_page_replaces_the_last():
    arguments = "report", "entries.csv", "results.csv", "-o", "page.html"
    assert pairwatch(*arguments).code == pairwatch(*arguments, "--after-round", 1).code == 0


ENGINE = [sys.executable, "-c", "from pairwatch.cli.engine.main import main; main()"]
PRINTING = [
    [*COMMAND, "--help"],
    [*COMMAND, "--version"],
    [*COMMAND, "formats"],
    [*COMMAND, "pair", "."],
    [*COMMAND, "check", "."],
    [*COMMAND, "demo", "../demo"],
    [*ENGINE, str(TRF), "-p"],
    [*ENGINE, str(TRF), "-c"],
]


def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    return os.fdopen(writing, "wb")


def full_disk():
    return Path("/dev/full").open("wb")


@pytest.mark.parametrize("command", PRINTING, ids=lambda command: command[-1])
@pytest.mark.parametrize(
    "sink", [closed_pipe, pytest.param(full_disk, marks=pytest.mark.only_on("linux"))]
)
def test_standard_output_that_cannot_be_written_exits_5(command, sink):
    with sink() as output:
        ran = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)
    assert ran.returncode == 5
    assert "Standard output cannot be written" in ran.stderr
    assert "Traceback" not in ran.stderr


def test_so_it_does_when_the_messages_go_the_same_way():
    with closed_pipe() as output:
        ran = subprocess.run([*COMMAND, "pair", "."], stdout=output, stderr=output, check=False)
    assert ran.returncode == 5
