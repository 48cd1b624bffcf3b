"""Every Swiss among the public TRF files is paired legally after each of its rounds."""

from dataclasses import replace

import pytest

from pairwatch.adapters import registry
from pairwatch.core.errors import InputError, NoLegalPairing, NothingToPair
from pairwatch.core.progress import open_games
from pairwatch.job.files import load_source
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.running import pairwatch
from support.shared import CORPUS, needs_shared
from support.swiss_rules import legal_pairing_exists, violations


@needs_shared
@pytest.mark.parametrize("path", sorted(CORPUS.glob("trf/*")), ids=lambda path: path.name)
def test_each_round_is_paired_legally(path):
    try:
        reading = registry.read(load_source(path, path.name))
    except InputError as fault:
        pytest.skip(f"refused: {fault}")
    settings = Settings().updated({"system": "swiss", "rounds": 100})
    for number in range(reading.event.last_round + 1):
        job = prepare([reading], replace(settings, after_round=number))
        if open_games(job.event):
            break
        try:
            assert violations(job.event, job.pair()) == []
        except NoLegalPairing:
            assert not legal_pairing_exists(job.event)
        except NothingToPair as reason:
            assert "round robin" in str(reason)


@needs_shared
def test_the_convert_command_changes_no_byte_of_a_trf():
    runs = {path: pairwatch("convert", path, "--to", "trf") for path in CORPUS.glob("trf/*")}
    changed = [path.name for path, ran in runs.items() if ran.data != path.read_bytes()]
    assert changed == ["echecs_trf26_team.trf"]  # refused: its points contradict its games
