"""Records keep the stored form of journal 1."""

import json
from pathlib import Path

from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.records import Identity, from_json, to_json


def test_released_records_are_written_back_as_they_were_read():
    paths = (Path(__file__).parents[1] / "released").rglob("journal.jsonl")
    bodies = [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
    assert {"event", "draft", "lock", "outputs"} <= {body["kind"] for body in bodies}
    for body in bodies:
        given = {name: value for name, value in body.items() if value is not None}
        assert json.loads(to_json(from_json(body))) == given


def test_a_record_that_lacks_a_field_leaves_the_lock_in_doubt(tmp_path):
    journal = Journal(tmp_path, "open")
    journal.append(Identity("key", "Open"))
    with journal.path.open("a") as stream:
        stream.write('\n{"version": 1, "kind": "lock", "round": 3}')
    assert journal.state().lost
    assert journal.key() == "key"
