"""Knockouts played from the entry list to the winner, through each format, by the commands."""

from random import Random

import pytest

from support.brackets import FORMATS, play, read
from support.running import pairwatch


def entry_list(path, size, dice):
    rows = (f"E{n},{dice.randint(1500, 2400)},{dice.choice([30, 90, 300])}" for n in range(size))
    path.write_text("\n".join(["name,rating,rd", *rows]))
    return path


def shown(*files):
    ran = pairwatch("pair", *files, "--system", "knockout", "--to", "json")
    names = {
        e["id"]: e["name"] for e in pairwatch("convert", *files, "--to", "json").json["entrants"]
    }
    return [(names[board["home"]], names[board["away"]]) for board in ran.json["boards"]]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 8, 11, 16, 21])
def test_the_host_plays_exactly_the_rounds_that_were_shown(tmp_path, name, size):
    dice = Random(size)
    entries, host = entry_list(tmp_path / "entries.csv", size, dice), tmp_path / "host"
    host.write_bytes(pairwatch("convert", entries, "--to", name).data)
    played = 0
    for _ in range((size - 1).bit_length()):
        boards = shown(host, entries)
        ran = pairwatch("pair", host, entries, "--to", name)
        assert ran.code == 0, ran.messages
        host.write_bytes(ran.data)
        again = pairwatch("pair", host, entries)
        assert again.code == 3
        assert "result" in again.messages
        data, pairs = play(ran.data, name, lambda: dice.random() < 0.5)
        assert sorted(pairs) == sorted(boards)
        host.write_bytes(data)
        played += len(pairs)
    assert played == size - 1 == len(read(host).event.games)
    assert "has won" in pairwatch("pair", host, entries).messages
    assert pairwatch("standings", host, "--to", name).code == 0


@pytest.mark.parametrize("name", FORMATS)
def test_the_daemon_rests_once_its_own_round_is_dropped_back(tmp_path, name):
    folder = tmp_path / "cup"
    folder.mkdir()
    entries = entry_list(folder / "entries.csv", 6, Random(1))
    suffix = ".xml" if name.endswith("xml") else ".json"
    (folder / f"host{suffix}").write_bytes(pairwatch("convert", entries, "--to", name).data)
    pairwatch("watch", folder, "--once")
    [offered] = folder.glob(f"out/*/pairings-round-1*{suffix}")
    data = offered.read_bytes()
    (folder / f"back{suffix}").write_bytes(data)
    pairwatch("watch", folder, "--once")
    assert not list(folder.glob("out/*/pairings-round-2*"))
    assert "result" in (offered.parent / "status.txt").read_text("utf-8")
    (folder / f"back{suffix}").write_bytes(play(data, name, lambda: True)[0])
    pairwatch("watch", folder, "--once")
    assert list(folder.glob(f"out/*/pairings-round-2*{suffix}"))
