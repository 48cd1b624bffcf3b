"""What an event's journal adds up to. A restart resumes from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from pairwatch.daemon.state.records import (
    Draft,
    Identity,
    Lock,
    Outputs,
    Record,
    Recovery,
    Rewind,
    Undo,
)

_RECENT_VERSIONS = 16


@dataclass(frozen=True)
class EventState:
    key: str = ""
    title: str = ""
    outputs: Outputs = field(default_factory=Outputs)  # the latest
    # By round, with the latest last: the last two drafts, and every lock that is not undone.
    drafts: Mapping[int, tuple[Draft, ...]] = field(default_factory=dict)
    locks: Mapping[int, tuple[Lock, ...]] = field(default_factory=dict)
    reached: int = 0  # the latest round that had a result
    results: int = 0  # how many results there were at most
    written: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # our files' digests
    count: int = 0  # of the records
    lost: bool = False  # the journal was damaged, and a lock may be gone

    @property
    def inputs(self) -> Mapping[str, str]:
        """The files that the latest outputs were made from, with their digests."""
        return self.outputs.made_from.inputs

    def locked(self, number: int) -> Lock | None:
        return next(reversed(self.locks.get(number, ())), None)

    def draft(self, number: int) -> Draft | None:
        return next(reversed(self.drafts.get(number, ())), None)

    def after(self, record: Record) -> "EventState":
        """Raises `KeyError` or `ValueError` for an undo whose locks are not there."""
        before = max(self.count, record.count) if isinstance(record, Recovery) else self.count
        return replace(self._with(record), count=before + 1)

    def _recovered(self, record: Recovery) -> "EventState":
        state = self
        if (first := record.round) is not None:
            state = replace(
                self,
                drafts={number: old for number, old in self.drafts.items() if number < first},
                locks={number: old for number, old in self.locks.items() if number < first},
            )
        state = reduce(EventState._with, record.records, state)
        results = state.results if record.results is None else record.results
        return replace(state, results=results, lost=record.lost)

    def _with(self, record: Record) -> "EventState":
        match record:
            case Recovery():
                return self._recovered(record)
            case Identity():
                return replace(self, key=record.key, title=record.title)
            case Draft(round=number):
                drafts = (*self.drafts.get(number, ())[-1:], record)
                return replace(self, drafts={**self.drafts, number: drafts})
            case Lock(round=number):
                locks = (*self.locks.get(number, ()), record)
                return replace(self, locks={**self.locks, number: locks}, lost=False)
            case Undo(round=number):
                *earlier, restored = self.locks[number][: -record.depth]
                locks = (*earlier, replace(restored, overrides=record.overrides))
                return replace(self, locks={**self.locks, number: locks})
            case Rewind(round=last):
                kept = {number: locks for number, locks in self.locks.items() if number <= last}
                return replace(self, locks=kept, reached=0, results=0, lost=False)
        assert isinstance(record, Outputs)
        written = dict(self.written)
        for name, digest in record.files.items():
            if digest not in written.get(name, ()):
                written[name] = (*written.get(name, ()), digest)[-_RECENT_VERSIONS:]
        most = max(self.results, record.results)
        return replace(self, outputs=record, reached=record.reached, results=most, written=written)
