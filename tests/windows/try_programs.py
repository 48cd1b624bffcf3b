"""Try the built zip as an arbiter would. `windows/check` runs this with pytest, after the build."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from pairwatch.cli.engine.main import main as engine
from support.console import Client
from support.events import field, output, played, trf
from support.running import eventually, pairwatch
from support.shared import ROOT, copy_example

ARCHIVE = ROOT / "dist" / f"pairwatch-{metadata.version('pairwatch')}-windows.zip"
TRF = ROOT / "examples/engine/lakeside.trf"
# Nothing may lead the programs to the Python that runs these tests.
NO_PYTHON = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
NO_PYTHON["PATH"] = str(Path(os.environ["SYSTEMROOT"], "System32"))


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Mes téléchargements"
    shutil.unpack_archive(ARCHIVE, folder)
    return folder / "pairwatch"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Open d'été à Plzeň").mkdir()
    return tmp_path / "Open d'été à Plzeň"


def run(*command, env=NO_PYTHON):
    ran = subprocess.run(list(map(str, command)), capture_output=True, env=env, check=False)
    assert ran.returncode == 0, ran.stderr.decode(errors="replace")
    return ran.stdout


@contextmanager
def running(*command, env=NO_PYTHON, **options):
    with subprocess.Popen(list(map(str, command)), env=env, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_zip_holds_the_licences_and_no_stand_in():
    with zipfile.ZipFile(ARCHIVE) as archive:
        names = [name.lower() for name in archive.namelist()]
    assert not [name for name in names if "bcryptprimitives" in name]
    licensed = {name.split("/")[2].rsplit("-", 1)[0] for name in names if "/licences/" in name}
    assert {"python", "pyinstaller", "numpy", "scipy", "gacrux", "py4swiss", "lxml"} <= licensed
    assert {"flask", "werkzeug", "waitress", "segno", "itsdangerous", "blinker"} <= licensed
    assert {"clingo", "cffi"} <= licensed
    assert "pairwatch/licences/built-in/apache-2.0.txt" in names
    assert [name for name in names if "/licences/python" in name and "calamine.cyclonedx" in name]


def test_the_manual_and_its_examples_are_there(programs):
    assert (programs / "docs" / "console.md").is_file()
    assert b"Avocet" in run(
        programs / "pairwatch.exe", "standings", programs / "examples/club-swiss"
    )


def test_the_demo(programs, folder):
    assert "Ukraine" in run(programs / "pairwatch.exe", "demo", folder).decode()
    pages = list(folder.glob("out/*/index.html"))
    assert len(pages) == 2 and all(b"</html>" in page.read_bytes() for page in pages)


def test_a_watched_folder_with_spaces_and_accents(programs, folder):
    event = played(field(40), 2)
    with running(programs / "pairwatch.exe", "watch", folder) as process:
        for number in (3, 4):
            (folder / "résultats.trf").write_bytes(trf(event))
            eventually(lambda number=number: output(folder, "pairings.json")["round"] == number)
            event = played(event, 1)
        eventually(lambda: "</html>" in output(folder, "index.html"))
        assert process.poll() is None


def test_every_example_is_read_as_from_source(programs, folder):
    """A library that the build missed shows here, as an event that fails."""
    names = [path.name for path in (ROOT / "examples").iterdir() if path.is_dir()]
    for place in ("built", "source"):
        for name in names:
            copy_example(name, folder / place / name)
    expected = pairwatch("watch", folder / "source", "--once")
    command = [programs / "pairwatch.exe", "watch", folder / "built", "--once"]
    assert subprocess.run(command, env=NO_PYTHON, check=False).returncode == expected.code
    built, source = (
        {str(path.relative_to(place)): path.read_bytes() for path in place.glob("out/*/*ings.json")}
        for place in (folder / "built", folder / "source")
    )
    assert len(built) > len(names) and built == source


def test_a_small_field_is_paired_with_the_solver(programs, folder):
    (folder / "results.trf").write_bytes(trf(played(field(6), 2)))
    words = "pair", folder / "results.trf", "--system", "swiss", "--rounds", 5, "--to", "json"
    assert run(programs / "pairwatch.exe", *words) == pairwatch(*words).data


def test_a_workbook_is_written(programs, folder):
    run(programs / "pairwatch.exe", "convert", TRF, "-o", folder / "table.xlsx")
    assert len(pairwatch("convert", folder / "table.xlsx", "--to", "json").json["games"]) > 0


@pytest.mark.parametrize("system", ["--dutch", "--fast", "--burstein"])
def test_an_engine_call(programs, folder, system):
    run(programs / "pairwatch-engine.exe", system, TRF, "-p", folder / "pairs.txt")
    assert (folder / "pairs.txt").read_bytes() == pairwatch(system, TRF, "-p", entry=engine).data


def test_the_engine_works_in_a_hosts_folder_without_our_own(programs, folder):
    host, ours = folder / "host", folder / "ours"
    placed = host / "_internal/tools/bbpPairings/bbpPairings-v6.0.0-sc3/bbpPairings-windows.exe"
    placed.parent.mkdir(parents=True)
    placed.write_bytes(b"the host's own engine")
    before = sorted(host.rglob("*"))
    programs.rename(ours)
    try:
        run(ours / "pairwatch.exe", "install-engine", host)
    finally:
        ours.rename(programs)  # so the engine cannot lean on the folder that it came from
    # Sharly Chess is built with PyInstaller too, and what it starts inherits these.
    inherited = {
        "_PYI_ARCHIVE_FILE": str(host / "sharly-chess.exe"),
        "_PYI_APPLICATION_HOME_DIR": str(host / "_internal"),
        "_PYI_PARENT_PROCESS_LEVEL": "0",
    }
    pairs = run(placed, "--dutch", TRF, "-p", env=NO_PYTHON | inherited)
    assert pairs == pairwatch("--dutch", TRF, "-p", entry=engine).data
    run(programs / "pairwatch.exe", "install-engine", host, "--restore")
    assert (sorted(host.rglob("*")), placed.read_bytes()) == (before, b"the host's own engine")


def test_a_long_simulation_shares_its_work_among_processes(programs):
    """A worker is the program itself, which would refuse its arguments unless it knew them."""
    command = [programs / "pairwatch.exe", "simulate", ROOT / "examples/club-swiss"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with running(*command, "--runs", 500, "--to", "json", **pipes) as process:
        eventually(psutil.Process(process.pid).children, pause=0.2)
        printed, _ = process.communicate()
    assert (process.returncode, json.loads(printed)["runs"]) == (0, 500)


def test_an_error_stays_in_its_window_until_enter(programs, folder):
    options = {"creationflags": subprocess.CREATE_NO_WINDOW}  # a console of its own, unseen
    with running(programs / "pairwatch.exe", folder / "gone" / "too", "C:\\", **options) as process:
        eventually(lambda: "Press Enter" in in_console_of(process), pause=0.5)
        assert process.poll() is None
        in_console_of(process, "enter")
        assert process.wait(60) == 3


def in_console_of(process, *keys):
    return run(sys.executable, Path(__file__).with_name("screen.py"), process.pid, *keys).decode()


@contextmanager
def console(programs, home, *dropped):
    """A client of the console that a double click starts, or a drop of these paths."""
    (home / "browser.bat").write_text("@exit 0\n")  # so that no real one opens
    own = {"USERPROFILE": home, "APPDATA": home, "BROWSER": home / "browser.bat"}
    env = NO_PYTHON | {name: str(path) for name, path in own.items()}
    with running(programs / "pairwatch.exe", *dropped, env=env, stdout=subprocess.PIPE) as process:
        address = urlsplit(process.stdout.readline().decode().strip())
        assert address.hostname == "127.0.0.1"
        yield Client(SimpleNamespace(port=address.port, key=address.path.strip("/")))


def test_a_double_click_opens_the_console(programs, folder):
    with console(programs, folder) as client:
        start = client.get()
        assets = [tag["src"] for tag in start.soup("script")]
        assert {client.get(asset).status for asset in assets} == {200}
        assert "Champions Open" in client.press(start, "Open the demo").words
        hall = client.post("hall/on", {"address": "127.0.0.1"}).soup
        assert hall.img["src"].startswith("data:image/svg+xml")
        phone = Client(SimpleNamespace(port=urlsplit(hall.find(id="hall-address")["href"]).port))
        eventually(lambda: "Capablanca" in phone.get("/champions-open/").words)
        assert phone.get("/champions-open/status.txt").status == 404


def test_a_dropped_folder_opens_in_the_console(programs, folder, tmp_path):
    (folder / "résultats.trf").write_bytes(trf(played(field(8), 2)))
    with console(programs, tmp_path, folder) as client:
        assert "Round 3" in client.get("events/spring-open/").words
