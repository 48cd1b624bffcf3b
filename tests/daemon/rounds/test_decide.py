"""The life of a round, decided with no folder."""

from dataclasses import replace

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.rounds.decide import decide
from pairwatch.daemon.rounds.diff import same_boards
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.records import Cause, Offer, Outputs, Rewind
from pairwatch.daemon.state.snapshot import Snapshot
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.file import Configuration
from support.day import corrected
from support.events import field, played, trf

EVENT = played(field(16), 2)
CORRECTED = corrected(EVENT, 8)


def job(event):
    return prepare([registry.read(Source("open.trf", trf(event)))], Configuration(()).settings())


def step(snapshot, command=None, event=None):
    """A decision, and the snapshot after its actions."""
    snapshot = replace(snapshot, job=job(event)) if event else snapshot
    decision = decide(snapshot, command)
    for action in decision.actions:
        snapshot = action.applied_to(snapshot)
    return decision, snapshot


@pytest.fixture
def drafted():
    _, snapshot = step(Snapshot(EventState(), job(EVENT)))
    offer = Offer(3, snapshot.state.draft(3).pairing, 1)
    return replace(snapshot, state=snapshot.state.after(Outputs(offer=offer, reached=2)))


@pytest.fixture
def locked(drafted):
    return step(drafted, Command.PUBLISH)[1]


def test_deciding_changes_nothing_and_gives_the_same_twice():
    snapshot = Snapshot(EventState(), job(EVENT))
    assert decide(snapshot) == decide(snapshot)
    assert (snapshot.state, snapshot.copies) == (EventState(), {})


def test_only_a_change_makes_a_new_draft(drafted):
    assert decide(drafted).actions == []
    decision, _ = step(drafted, event=CORRECTED)
    assert [action.record.number for action in decision.actions] == [2]
    assert decision.changes["Changed since draft 1"]


def test_a_lock_stands_until_a_redo_and_an_undo_brings_it_back(locked):
    announced = decide(locked).shown.pairing
    decision, snapshot = step(locked, event=CORRECTED)
    assert (decision.actions, decision.shown.pairing) == ([], announced)
    _, snapshot = step(snapshot, Command.REDO)
    assert not same_boards(decide(snapshot).shown.pairing, announced)
    _, snapshot = step(snapshot, Command.UNDO)
    assert decide(snapshot).shown.pairing == announced


def test_the_host_locks_a_round_once(drafted):
    decision, snapshot = step(drafted, event=decide(drafted).shown.pairing.added_to(EVENT))
    assert [action.record.cause for action in decision.actions] == [Cause.HOST]
    assert (decision.shown.stage, decision.shown.importable) == ("playing", False)
    assert decide(snapshot).actions == []


def test_a_redo_accepts_lost_rounds(drafted):
    decision, _ = step(drafted, Command.REDO, EVENT.after_round(1))
    assert [action.record for action in decision.actions] == [Rewind(1)]


@pytest.mark.parametrize("command", [Command.REPAIR, Command.UNDO])
def test_a_draft_cannot_be_repaired_or_undone(drafted, command):
    with pytest.raises(InputError, match="Round 3"):
        decide(drafted, command)


def test_a_redo_replaces_a_lock_whose_copy_is_damaged(locked):
    damaged = replace(locked, copies={})
    with pytest.raises(InputError, match="cannot be recovered"):
        decide(damaged)
    assert decide(step(damaged, Command.REDO)[1]).shown.stage == "locked"
