import os
import subprocess
import sys
from dataclasses import replace

import pytest

from pairwatch.cli.engine import install
from pairwatch.cli.engine.main import main
from pairwatch.core.model import Bye, ByeKind
from support.events import field, trf
from support.hosts import EXAMPLES, read
from support.running import pairwatch

SHARLY = EXAMPLES / "sharly-chess/lakeside.trf"


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    for variable in ("APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("PAIRWATCH_SYSTEM", raising=False)


@pytest.fixture
def bbp(tmp_path):
    path = tmp_path / "Échecs 4/tools/bbpPairings/v6.0.0/bbpPairings-windows.exe"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"the original")
    path.chmod(0o751)
    os.utime(path, (1e9, 1e9))
    path.with_name("bbpPairings.txt").write_text("its licence")
    return path


@pytest.fixture
def untried(monkeypatch):
    """Skip the trial start, which costs a whole process."""
    monkeypatch.setattr(install, "_require_starts", lambda _: None)


def contents(folder):
    return {
        path: path.is_file() and (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in folder.rglob("*")
    }


def run(*words):
    ran = pairwatch("install-engine", *words)
    assert ran.code == 0, ran.messages
    return ran.messages


def engine(*words):
    return pairwatch(*words, entry=main)


def test_the_installed_engine_pairs_and_the_restore_is_exact(tmp_path, bbp):
    before = contents(tmp_path)
    run(tmp_path)
    pairs = subprocess.run([bbp, "--dutch", SHARLY, "-p"], capture_output=True, check=True).stdout
    assert pairs == engine("--dutch", SHARLY, "-p").data
    run(tmp_path, "--restore")
    assert contents(tmp_path) == before
    assert "Nothing was changed" in run(tmp_path, "--restore")


@pytest.mark.parametrize("mishap", ["none", "new pairwatch", "record lost", "engine lost"])
def test_installing_twice_keeps_the_original(tmp_path, bbp, untried, monkeypatch, mishap):
    (newer := tmp_path / "newer").write_bytes(b"a later pairwatch")
    before = contents(tmp_path)
    run(tmp_path)
    if mishap == "new pairwatch":
        monkeypatch.setattr(install, "_own_program", lambda: newer)
    elif mishap != "none":
        (bbp if mishap == "engine lost" else bbp.with_name("pairwatch-engine.json")).unlink()
    run(tmp_path)
    assert bbp.read_bytes() == install._own_program().read_bytes()
    run(bbp, "--restore")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("installed_again", [False, True])
def test_an_engine_that_the_host_updated_is_the_one_restored(
    tmp_path, bbp, untried, installed_again
):
    before = contents(tmp_path)
    run(tmp_path)
    bbp.write_bytes(b"the host's update")
    before[bbp] = contents(tmp_path)[bbp]
    if installed_again:
        run(tmp_path)
    run(tmp_path, "--restore")
    assert contents(tmp_path) == before


def test_without_its_record_an_unknown_engine_is_left_alone(tmp_path, bbp, untried):
    run(tmp_path)
    bbp.write_bytes(b"the host's update, or an older pairwatch")
    bbp.with_name("pairwatch-engine.json").unlink()
    before = contents(tmp_path)
    for words in ([], ["--restore"]):
        assert pairwatch("install-engine", tmp_path, *words).code == 3
        assert contents(tmp_path) == before


def test_a_bundled_engine_takes_its_libraries_along(tmp_path, bbp, untried, monkeypatch):
    libraries = tmp_path / "ours/pairwatch-libraries"
    libraries.mkdir(parents=True)
    (libraries / "python.dll").write_text("library")
    monkeypatch.setattr(sys, "_MEIPASS", str(libraries), raising=False)
    before = contents(tmp_path)
    run(tmp_path)
    run(tmp_path)
    assert (bbp.parent / "pairwatch-libraries/python.dll").read_text() == "library"
    run(tmp_path, "--restore")
    assert contents(tmp_path) == before


def test_a_failure_changes_nothing(tmp_path, bbp, monkeypatch):
    (broken := tmp_path / "broken").write_bytes(b"no program")
    (tmp_path / "empty").mkdir()
    before = contents(tmp_path)
    assert pairwatch("install-engine", tmp_path / "empty").code == 3
    assert pairwatch("install-engine", broken).code == 3  # such as the host's own program
    assert pairwatch("install-engine", tmp_path, "--system", "duch").code == 3
    assert pairwatch("install-engine", tmp_path / "absent").code == 5
    monkeypatch.setattr(install, "_own_program", lambda: broken)
    assert pairwatch("install-engine", tmp_path).code == 5
    assert contents(tmp_path) == before


def test_a_system_may_be_named_in_capitals():
    assert run("--system", "Dutch") == "The engine pairs by dutch.\n"


def test_a_host_may_be_named_by_its_engine(tmp_path, bbp, untried):
    before = contents(tmp_path)
    run(bbp)
    assert bbp.read_bytes() != b"the original"
    run(bbp, "--restore")
    assert contents(tmp_path) == before


def pairs_of(ran):
    numbers = [int(word) for word in ran.text.split()[1:]]
    return set(zip(numbers[::2], numbers[1::2], strict=True))


def open_boards(folder):
    (copy,) = folder.glob("*.trf")
    return {(game.home, game.away) for game in read(copy.read_bytes()).event.games if game.is_open}


def test_the_watched_folder_shows_the_round_that_the_engine_gave(tmp_path):
    folder = tmp_path / "wall"
    assert "pairs by ladder" in run("--watch", folder, "--system", "ladder")
    ran = engine("--dutch", SHARLY, "-p")
    assert "paired by ladder" in ran.messages
    assert open_boards(folder) == pairs_of(ran)
    assert pairwatch("watch", folder, "--once").code == 0
    (out,) = folder.glob("out/*/")
    assert "Its pairing is locked" in (out / "status.txt").read_text("utf-8")
    assert (out / "standings.json").exists()
    assert not list(out.glob("pairings-round-*"))


def test_checks_and_sharlys_explanations_leave_no_copy(tmp_path):
    run("--watch", tmp_path / "wall")
    assert engine("--dutch", SHARLY, "-c").code == 0
    assert engine("--dutch", SHARLY, "-p", "-l", tmp_path / "list").code == 0
    run("--no-watch")
    assert engine("--dutch", SHARLY, "-p").code == 0
    assert not list((tmp_path / "wall").iterdir())


@pytest.mark.parametrize("now_a_file", [False, True])
def test_a_lost_watched_folder_does_not_fail_the_pairing(tmp_path, now_a_file):
    expected = engine("--dutch", SHARLY, "-p").data
    run("--watch", folder := tmp_path / "wall")
    folder.rmdir()
    if now_a_file:
        folder.write_text("")
    ran = engine("--dutch", SHARLY, "-p")
    assert (ran.code, ran.data, folder.is_dir()) == (0, expected, False)
    assert "got no copy" in ran.messages


def test_latecomers_join_the_boards_already_in_the_copy(tmp_path):
    run("--watch", folder := tmp_path / "wall")
    call, start = tmp_path / "in.trfx", field(8)

    def paired_without(absent):
        byes = tuple(Bye(1, who, ByeKind.ZERO) for who in absent)
        call.write_bytes(trf(replace(start, byes=byes)))
        return pairs_of(engine("--dutch", call, "-p"))

    first = paired_without((7, 8))
    assert paired_without(range(1, 7)) | first == open_boards(folder)
    assert paired_without(min(first)) == open_boards(folder)  # paired afresh, after two have left


def test_vega_leaves_its_copy_too(tmp_path):
    run("--watch", folder := tmp_path / "wall")
    (tmp_path / "club.trfx").write_bytes(trf(field(6)).replace(b"XXC white1", b"XXC"))
    assert engine(tmp_path, "club.trfx").code == 0
    pairs = (tmp_path / "engine.man").read_text().splitlines()[1:]
    assert {f"{white} {black}" for white, black in open_boards(folder)} == set(pairs)
