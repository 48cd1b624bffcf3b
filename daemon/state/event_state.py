"""What an event's journal adds up to. A restart resumes from this alone."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any

Entry = dict[str, Any]

_RECENT_VERSIONS = 16


@dataclass
class Memory:
    key: str = ""  # the event's identity among the folder's files
    title: str = ""
    outputs: Entry = field(default_factory=dict)  # the latest entry of that kind
    # For each round, the latest two drafts, and the pairings that have stood with the last on top.
    drafts: defaultdict[int, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    standing: defaultdict[int, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    reached: int = 0  # the latest round that had a result
    results: int = 0  # how many results there were at most
    written: dict[str, deque[str]] = field(default_factory=dict)  # recent digests of our files

    @property
    def inputs(self) -> dict[str, str]:
        """The files that the latest outputs were made from, with their digests."""
        return dict(self.outputs.get("made_from", {}).get("inputs", {}))

    def note(self, entry: Entry) -> None:
        number = entry.get("round", 0)
        match entry["kind"]:
            case "event":
                self.key, self.title = entry["key"], entry["title"]
            case "draft":
                self.drafts[number] = [*self.drafts[number][-1:], entry]
            case "lock":
                self.standing[number].append(entry)
            case "undo":
                self._note_undo(entry)
            case "rewind":
                self.reached = self.results = 0
                for later in [one for one in self.standing if one > number]:
                    del self.standing[later]
            case "outputs":
                self._note_outputs(entry)

    def _note_undo(self, entry: Entry) -> None:
        stack = self.standing[entry["round"]]
        del stack[-entry["depth"] :]
        # What comes back is on offer again, whatever the host's file held at that moment.
        stack[-1] = {**stack[-1], "over": entry["over"]}

    def _note_outputs(self, entry: Entry) -> None:
        self.outputs = entry
        self.reached = entry.get("reached", self.reached)
        self.results = max(self.results, entry.get("results", 0))
        for name, digest in entry["files"].items():
            recent = self.written.setdefault(name, deque(maxlen=_RECENT_VERSIONS))
            if digest not in recent:
                recent.append(digest)
