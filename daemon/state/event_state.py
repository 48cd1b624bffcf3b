"""What an event's journal adds up to. A restart resumes from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pairwatch.daemon.state.records import Draft, Identity, Lock, Outputs, Record, Rewind, Undo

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

    @property
    def inputs(self) -> Mapping[str, str]:
        """The files that the latest outputs were made from, with their digests."""
        return self.outputs.made_from.inputs

    def locked(self, number: int) -> Lock | None:
        return next(reversed(self.locks.get(number, ())), None)

    def draft(self, number: int) -> Draft | None:
        return next(reversed(self.drafts.get(number, ())), None)

    def after(self, record: Record) -> "EventState":
        match record:
            case Identity():
                return replace(self, key=record.key, title=record.title)
            case Draft(round=number):
                drafts = (*self.drafts.get(number, ())[-1:], record)
                return replace(self, drafts={**self.drafts, number: drafts})
            case Lock(round=number):
                locks = (*self.locks.get(number, ()), record)
                return replace(self, locks={**self.locks, number: locks})
            case Undo(round=number):
                *earlier, restored = self.locks[number][: -record.depth]
                locks = (*earlier, replace(restored, overrides=record.overrides))
                return replace(self, locks={**self.locks, number: locks})
            case Rewind(round=last):
                kept = {number: locks for number, locks in self.locks.items() if number <= last}
                return replace(self, locks=kept, reached=0, results=0)
        assert isinstance(record, Outputs)
        written = dict(self.written)
        for name, digest in record.files.items():
            if digest not in written.get(name, ()):
                written[name] = (*written.get(name, ()), digest)[-_RECENT_VERSIONS:]
        most = max(self.results, record.results)
        return replace(self, outputs=record, reached=record.reached, results=most, written=written)
