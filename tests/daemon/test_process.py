"""A real daemon process, fed as a host program feeds it."""

import signal

import pytest

from support.events import field, output, played, trf
from support.running import daemon, eventually


@pytest.mark.parametrize("options", [(), ("--poll",)])
def test_it_answers_each_dropped_round_and_outlives_a_bad_one(tmp_path, options):
    export = tmp_path / "open.trf"
    event = played(field(150), 3)
    with daemon(tmp_path, *options) as process:
        export.write_bytes(trf(event))
        eventually(lambda: output(tmp_path, "pairings.json")["round"] == 4)
        export.write_bytes(trf(event)[:5000])
        eventually(lambda: "What is wrong" in output(tmp_path, "status.txt"))
        assert len(output(tmp_path, "pairings.json")["boards"]) == 75
        export.write_bytes(trf(played(event, 1)))
        eventually(lambda: output(tmp_path, "pairings.json")["round"] == 5)
        assert process.poll() is None


@pytest.mark.only_on("linux", "darwin", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(tmp_path, stop):
    (tmp_path / "open.trf").write_bytes(trf(field(8)))
    with daemon(tmp_path) as process:
        eventually(lambda: output(tmp_path, "status.txt"))
        process.send_signal(stop)
        assert process.wait(60) == 0
