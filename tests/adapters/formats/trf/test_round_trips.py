import random
from contextlib import suppress
from dataclasses import replace

import pytest

from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats import trf
from pairwatch.adapters.source import Source
from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import Bye, ByeKind, Entrant
from support.trf import (
    any_pairing,
    patched,
    random_event,
    read_back,
    reversed_standings,
    substance,
)

BOTH = pytest.mark.parametrize("matches", [False, True], ids=["players", "teams"])


def reading_of(event, in_bytes=False):
    data = trf.write(Report(event), trf.Style(byte_columns=in_bytes)).data
    return trf.read(Source("event.trf", data))


@BOTH
def test_a_fresh_file_reads_back_as_the_event(matches):
    for seed in range(150):
        event = random_event(seed, matches=matches)
        reading = reading_of(event, in_bytes=seed % 2)
        assert trf.recognises(reading.source)
        assert substance(reading.event) == substance(event), seed
        assert (reading.event.matches, reading.notices) == (matches, ())


@BOTH
def test_a_patched_file_reads_back_as_the_cut_and_paired_event(matches):
    for seed in range(150):
        reading = reading_of(random_event(seed, matches=matches), in_bytes=seed % 2)
        event = reading.event.after_round(seed % 6)
        if seed % 3 == 0:
            missed = (Bye(number + 1, 90, ByeKind.ABSENT) for number in range(event.last_round))
            late = Entrant(90, "Späth, Jörg", 1500)
            event = replace(event, entrants=(*event.entrants, late), byes=(*event.byes, *missed))
        assert substance(read_back(patched(reading, event))) == substance(event), seed
        pairing = any_pairing(event, seed)
        written = patched(reading, event, pairing=pairing, standings=reversed_standings(event))
        assert substance(read_back(written)) == substance(pairing.added_to(event)), seed


def mutated(data, rng):
    start = rng.randrange(len(data))
    noise = bytes(rng.choices(b"0123456789  wb=+-UHZ.,\n\t\xc3\xb2x", k=rng.randint(1, 3)))
    lines = data.splitlines(keepends=True)
    line = rng.randrange(len(lines))
    return rng.choice(
        [
            data[:start],
            data[:start] + noise + data[start + len(noise) :],
            data[:start] + noise + data[start + len(noise) :],
            data[:start] + noise + data[start:],
            data[:start] + data[start + len(noise) :],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
        ]
    )


@BOTH
def test_a_damaged_file_is_read_or_refused_by_name(matches):
    refused = 0
    for seed in range(40):
        data = trf.write(Report(random_event(seed, matches=matches))).data
        rng = random.Random(seed)
        for _ in range(25):
            try:
                reading = trf.read(Source("damaged.trf", mutated(data, rng)))
            except PairwatchError as error:
                refused += 1
                assert error.notice.file == "damaged.trf"
                assert error.notice.remedy
                continue
            with suppress(PairwatchError):
                assert patched(reading, pairing=any_pairing(reading.event)).data
    assert refused > 300
