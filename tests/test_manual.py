"""The manual's commands and examples work, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from pairwatch import api
from pairwatch.adapters.registry import FORMATS
from pairwatch.cli.engine.main import main as engine
from pairwatch.cli.main import COMMANDS
from pairwatch.job.settings.controls import CONTROLS
from pairwatch.job.settings.keys import KEYS
from support.running import pairwatch
from support.shared import ROOT, copy_example

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}
_COMMAND = re.compile(
    r"^ *(?:\.venv/bin/)?(pairwatch(?:-engine)? [^#\n]+)|`(pairwatch(?:-engine)? [^`\n]+)`", re.M
)


def blocks(language):
    return [
        pytest.param(block, id=f"{path.stem}-{number}")
        for path, text in sorted(PAGES.items())
        for number, block in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", text))
    ]


def commands():
    names = "|".join(name for name in COMMANDS if name != "install-engine")
    found = (
        "".join(groups).strip() for text in PAGES.values() for groups in _COMMAND.findall(text)
    )
    return sorted({line for line in found if re.match(rf"pairwatch(-engine| ({names}))\b", line)})


@pytest.fixture
def clone(tmp_path, monkeypatch):
    copy_example(".", tmp_path / "examples")
    shutil.copytree(ROOT / "cli" / "data", tmp_path / "cli" / "data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("line", [line for line in commands() if "examples/" in line])
def test_each_command_on_an_example_runs(clone, line):
    program, *words = shlex.split(line)
    arguments = [
        str(one) for word in words for one in (sorted(Path().glob(word)) if "*" in word else [word])
    ]
    quick = {"watch": ["--once"], "simulate": ["--runs", "10"]}.get(arguments[0], [])
    entry = {"entry": engine} if program == "pairwatch-engine" else {}
    ran = pairwatch(*arguments, *quick, **entry)
    assert ran.code == 0, ran.messages


def test_every_option_in_the_manual_exists():
    for line in (line for line in commands() if line.startswith("pairwatch ")):
        known = pairwatch(line.split()[1], "--help").text
        assert [one for one in re.findall(r"--[a-z-]+", line) if one not in known] == [], line


@pytest.mark.parametrize("code", blocks("python"))
def test_each_python_example_runs(clone, code):
    names = {}
    exec(code, names)
    assert len(names) > 1


@pytest.mark.parametrize("text", blocks("yaml"))
def test_each_settings_example_pairs_the_club(clone, text):
    club = clone / "examples" / "club-swiss"
    (club / "pairwatch.yaml").write_text(text, "utf-8")
    if re.search("^(system: round-robin|groups:)", text, re.MULTILINE):
        assert pairwatch("pair", club / "entries.csv", "--to", "json").json["round"] == 1
    else:
        assert pairwatch("pair", club, "--system", "swiss", "--to", "json").json["round"] == 3


@pytest.mark.parametrize(
    "text", [one for one in (*blocks("csv"), *blocks("xml")) if "plist" not in one.values[0]]
)
def test_each_sample_file_is_read(text):
    assert api.read(api.Source("sample", text.encode())).event.entrants


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[path]):
        page = (path.parent / (target or path.name)).resolve()
        assert page.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(page, ""))
        slugs = [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
        assert not anchor or anchor in slugs, anchor


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("settings", [*KEYS, *CONTROLS]),
        ("commands", [*FORMATS, *COMMANDS]),
        ("api", api.__all__),
    ],
)
def test_the_reference_pages_are_complete(page, names):
    text = PAGES[ROOT / "docs" / f"{page}.md"]
    assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []
