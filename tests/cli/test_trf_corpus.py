"""Every Swiss among the public TRF files is paired legally after each of its rounds."""

from dataclasses import replace

import pytest

from pairwatch.adapters import formats
from pairwatch.core.errors import InputError, NoLegalPairing, NothingToPair
from pairwatch.core.progress import open_games
from pairwatch.daemon.files import load_source
from pairwatch.daemon.job import prepare
from pairwatch.daemon.settings.keys import Settings
from support.shared import CORPUS, needs_shared
from support.swiss_rules import legal_pairing_exists, violations


@needs_shared
@pytest.mark.parametrize("path", sorted(CORPUS.glob("trf/*")), ids=lambda path: path.name)
def test_each_round_is_paired_legally(path):
    try:
        reading = formats.read(load_source(path, path.name))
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
