"""Files that are not brackets, and brackets that are damaged."""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.pairing.next_round import pair
from support.brackets import FORMATS, read, written
from support.running import pairwatch
from support.shared import example_files

SAMPLES = sorted(
    path
    for host in ("bracket-xml", "challonge", "brackets-manager")
    for path in example_files(host)
    if path.suffix in (".xml", ".json")
)
MUTATIONS = int(os.environ.get("MUTATIONS", "120"))
JSON_VALUES = [
    "null",
    "[]",
    "{}",
    "true",
    '""',
    '"x"',
    "-1",
    "0",
    "1",
    "2",
    "3",
    "1.5",
    "1e999",
    "NaN",
    "9001",
    "705",
]
XML_VALUES = [
    "",
    "x",
    "-1",
    "0",
    "1",
    "2",
    "1.5",
    "true",
    "9002",
    "701",
    "1e999",
    "Ada Quill",
    "0-0",
    "--",
]


def claimed(data):
    source = Source("file", data)
    return [name for name in FORMATS if registry.FORMATS[name].adapter.recognises(source)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"name": "a package", "stage": "beta"}',
        '{"tournament": {"name": "x"}}',
        '{"match": {"pattern": "*"}}',
        "<bracket><size>8</size></bracket>",
        "<tournament><players/></tournament>",
        "<html><bracket><entrant/></bracket></html>",
        'name\n"participant": [\n"stage": [',
    ],
)
def test_other_files_are_not_claimed(text):
    assert claimed(text.encode()) == []


@pytest.mark.parametrize("command", ["pair", "standings", "convert"])
def test_our_own_json_is_not_claimed(command):
    for path in SAMPLES:
        ran = pairwatch(command, path, "--to", "json")
        assert (ran.code, claimed(ran.data)) == (0, [])


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_any_usual_encoding_gives_the_same_event(path, encoding):
    data = ("\r\n" + path.read_text("utf-8")).encode(encoding)
    assert len(claimed(data)) == 1
    assert read(data).event == read(path).event


def test_deep_nesting_and_a_cut_file_are_named():
    start = '{"participant": [], "stage": ['
    with pytest.raises(InputError, match="nested too deeply"):
        read(start + "[" * 200_000)
    with pytest.raises(InputError, match="cut short"):
        read(start)


def mutated(text, dice, is_json):
    if is_json:
        text = json.dumps(json.loads(text))
    values = r'(?<=: )(?:"[^"]*"|[\w.]+|\{[^{}]*\})' if is_json else r'(?<==")[^"]*|(?<=>)[^<\n]+'
    for _ in range(dice.randint(1, 2)):
        start, end = dice.choice([found.span() for found in re.finditer(values, text)])
        text = text[:start] + dice.choice(JSON_VALUES if is_json else XML_VALUES) + text[end:]
    return text


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_damaged_file_gives_a_named_error_or_files_that_can_be_read_again(path):
    dice, survived = Random(0), 0
    for _ in range(MUTATIONS):
        try:
            reading = read(mutated(path.read_text("utf-8"), dice, path.suffix == ".json"))
        except PairwatchError:
            continue
        pairing = None
        with suppress(PairwatchError):
            pairing = pair(reading.event)
        for name in (reading.format, dice.choice(FORMATS)):
            try:
                file = written(reading.event, name, reading, pairing=pairing)
            except PairwatchError:
                continue
            assert len(read(file.data).event.entrants) == len(reading.event.entrants)
            survived += 1
    assert survived
