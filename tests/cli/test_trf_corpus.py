"""Every Swiss among the public TRF files is paired legally after each of its rounds."""

from dataclasses import replace

import pytest

from pairwatch.adapters import registry
from pairwatch.core.errors import NoLegalPairing, NothingToPair
from pairwatch.core.progress import open_games
from pairwatch.job.files import load_source
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.running import pairwatch
from support.shared import CORPUS, FAULTY_TRF, corpus_files, needs_shared
from support.swiss_rules import legal_pairing_exists, violations

SOUND = [path for path in corpus_files("trf/*") if path.name != FAULTY_TRF]


@needs_shared
@pytest.mark.parametrize("path", SOUND, ids=lambda path: path.name)
def test_each_round_is_paired_legally(path):
    reading = registry.read(load_source(path, path.name))
    for number in range(reading.event.last_round + 1):
        settings = Settings().updated({"system": "swiss", "rounds": 100 if number else 1})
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
    assert changed == [FAULTY_TRF]
