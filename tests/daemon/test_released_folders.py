"""Watched folders as version 0.1.0 left them. Never regenerate these: users have ones like them."""

import json
import shutil
from pathlib import Path

import pytest

from support.running import pairwatch

RELEASED = Path(__file__).with_name("released")
FOLDERS = ["draft", "locked", "repaired", "redone", "undone", "hosts"]


def watched(name, tmp_path):
    folder = shutil.copytree(RELEASED / name, tmp_path / name)
    watch(folder)
    return folder


def watch(folder):
    ran = pairwatch("watch", folder, "--once")
    assert ran.code == 0, ran.messages


def rounds(folder):
    """What each event's `pairings.json` says, by the event's address under `out/`."""
    found = {}
    for path in folder.glob("out/*/pairings.json"):
        pairing = json.loads(path.read_bytes())
        boards = [(board["home_name"], board["away_name"]) for board in pairing["boards"]]
        found[path.parent.name] = (pairing["round"], pairing["state"], pairing["draft"], boards)
    return found


def import_files(folder):
    return sorted(path.relative_to(folder) for path in folder.glob("out/*/pairings-*"))


@pytest.mark.parametrize("name", FOLDERS)
def test_each_round_is_as_it_was_and_at_the_same_address(name, tmp_path):
    folder = watched(name, tmp_path)
    assert rounds(folder) == rounds(RELEASED / name) != {}
    assert import_files(folder) == import_files(RELEASED / name) != []
    assert not list(folder.glob("out/*/changed by hand"))


@pytest.mark.parametrize("name", FOLDERS)
def test_the_journal_alone_restores_each_round(name, tmp_path):
    unwanted = shutil.ignore_patterns("out")
    folder = shutil.copytree(RELEASED / name, tmp_path / name, ignore=unwanted)
    watch(folder)
    assert rounds(folder) == rounds(RELEASED / name)


@pytest.mark.parametrize("name", FOLDERS)
def test_the_journal_is_only_appended_to(name, tmp_path):
    folder = watched(name, tmp_path)
    journals = list((RELEASED / name).glob(".pairwatch/events/*/journal.jsonl"))
    assert journals
    for journal in journals:
        now = folder / journal.relative_to(RELEASED / name)
        assert now.read_bytes().startswith(journal.read_bytes())


@pytest.mark.parametrize("name", ["draft", "locked", "repaired", "redone"])
def test_the_latest_pairing_is_reproduced_from_the_copies(name, tmp_path):
    folder = watched(name, tmp_path)
    entry = 1 if name == "locked" else 2
    assert pairwatch("replay", folder, "--entry", entry).code == 0


def test_a_round_that_was_redone_can_still_be_undone(tmp_path):
    folder = watched("redone", tmp_path)
    assert rounds(folder)["redone"] != rounds(RELEASED / "locked")["locked"]
    assert pairwatch("pair", folder, "--undo").code == 0
    watch(folder)
    assert rounds(folder)["redone"] == rounds(RELEASED / "locked")["locked"]
