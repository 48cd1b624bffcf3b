"""Change the console's files one step at a time, and keep the history of those steps.

A step is first written to `.pairwatch/console/pending.json`, then carried out, and then renamed to
its number. So after a kill, the change and its place in the history are both there, or neither is.
"""

import json
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.job.files import (
    STATE_FOLDER,
    accessing,
    digest_of,
    make_folder,
    remove,
    write_atomically,
)

VERSION = 1
SET_ASIDE = "set aside.old"  # the daemon passes over a folder with that ending

Entries = dict[str, Any]  # values are those of JSON, and None stands for no entry
Check = Callable[[bytes], object]  # is given a file's new contents, and raises to refuse them


@dataclass(frozen=True)
class Layout:
    """How a file holds entries that can be changed and undone one by one."""

    name: str
    read: Callable[[bytes], Entries]
    write: Callable[[Entries], bytes]


_LAYOUTS: dict[str, Layout] = {}


def register(layout: Layout) -> Layout:
    """Make a layout known by its name, so that a step can be undone after a restart."""
    _LAYOUTS[layout.name] = layout
    return layout


@dataclass(frozen=True)
class Step:
    sentence: str
    event: str = ""  # its title
    round: int | None = None  # the round that it is about
    file: str = ""
    layout: str = ""  # none for a whole file, whose one entry is its digest
    before: Entries = field(default_factory=dict)  # for a command, what its undo needs to know
    after: Entries = field(default_factory=dict)
    command: str = ""  # one that the daemon carried out
    undoes: int | None = None  # a step that undoes an undo does the first step again
    number: int = 0
    time: str = ""


@dataclass(frozen=True)
class Clash:
    key: str
    seen: Any
    now: Any
    wanted: Any


class Refused(InputError):
    """A step cannot be done or undone."""


class Conflict(InputError):
    """Entries have changed since the form was shown. Nothing was saved."""

    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__("This was changed elsewhere after the page was opened.")
        self.clashes = clashes


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.lock = threading.RLock()  # hold it to make a step depend on what was just read
        self._folder = self.root / STATE_FOLDER / "console"
        self._pending = self._folder / "pending.json"
        numbered = [path for path in self._folder.glob("*.json") if path.stem.isdecimal()]
        self._last = max((int(path.stem) for path in numbered), default=0)
        self._steps = sorted(filter(None, map(_read_step, numbered)), key=lambda step: step.number)
        self._interrupted = self._pending.exists()

    def history(self) -> list[Step]:
        """Every step, oldest first."""
        with self.lock:
            self._settle()
            return list(self._steps)

    def standing(self) -> list[Step]:
        """The steps that are neither undone nor an undo."""
        steps = self.history()
        gone = {step.undoes for step in steps} | undo_numbers(steps)
        return [step for step in steps if step.number not in gone]

    def contents(self, name: str) -> bytes | None:
        # The lock, since on Windows a file cannot be read and replaced at once.
        with self.lock, accessing(name, "read"), suppress(FileNotFoundError):
            return self._path(name).read_bytes()
        return None

    def entries(self, name: str, layout: Layout) -> Entries:
        data = self.contents(name)
        return {} if data is None else layout.read(data)

    def edit(
        self,
        sentence: str,
        name: str,
        layout: Layout,
        changes: Mapping[str, Any],
        seen: Mapping[str, Any] | None = None,
        event: str = "",
        round: int | None = None,
        check: Check | None = None,
    ) -> Step | None:
        """Set or remove entries. `seen` has the values that the form was based on."""
        with self.lock:
            now, seen = self.entries(name, layout), seen or {}
            wanted = json.loads(json.dumps(dict(changes)))
            after = {key: value for key, value in wanted.items() if now.get(key) != value}
            if stale := [key for key in after if key in seen and seen[key] != now.get(key)]:
                raise Conflict([Clash(key, seen[key], now.get(key), after[key]) for key in stale])
            if not after:
                return None
            before = {key: now.get(key) for key in after}
            step = Step(sentence, event, round, name, layout.name, before, after)
            return self._write_entries(step, check)

    def add_file(self, sentence: str, name: str, data: bytes, event: str = "") -> Step:
        with self.lock:
            path = self._path(name)
            if os.path.lexists(path):
                raise Refused("The folder has a file of this name already.", "Rename it.", name)
            step = Step(sentence, event, None, name, "", {name: None}, {name: digest_of(data)})
            return self._take(step, lambda: write_atomically(path, data, self.root))

    def note(self, step: Step) -> Step:
        """Record a command that the daemon has carried out."""
        with self.lock:
            return self._take(step, lambda: None)

    def revert(self, step: Step, check: Check | None = None) -> Step:
        """Put back what a step changed in its file. A file that it added is moved aside."""
        with self.lock:
            if not self._is_in_force(step):
                raise Refused(f"{step.file} was changed outside the console since that step.")
            back = replace(self.reversal(step), before=step.after, after=step.before)
            if step.layout:
                return self._write_entries(back, check)
            path, aside = self._path(step.file), self.root / SET_ASIDE
            if digest := back.after[step.file]:
                return self._move(back, self._set_aside_with(digest, path.name), path)
            names = (f"{n} {path.name}" if n > 1 else path.name for n in count(1))
            free = next(new for name in names if not (new := aside / name).exists())
            sentence = f'{back.sentence} The file is now in the folder "{SET_ASIDE}".'
            return self._move(replace(back, sentence=sentence), path, free)

    def reversal(self, step: Step) -> Step:
        """A copy of a step that says that it undoes it."""
        steps = self.history()
        verb = "Did again" if step.number in undo_numbers(steps) else "Undid"
        return replace(step, sentence=f"{verb}: {origin(step, steps).sentence}", undoes=step.number)

    def _set_aside_with(self, digest: str, name: str) -> Path:
        for path in (self.root / SET_ASIDE).glob("*"):
            data = path.name.endswith(name) and self.contents(f"{SET_ASIDE}/{path.name}")
            if data and digest_of(data) == digest:
                return path
        raise Refused(f'{name} is no longer in the folder "{SET_ASIDE}".', "Add the file again.")

    def _move(self, step: Step, old: Path, new: Path) -> Step:
        def move() -> None:
            with accessing(step.file, "moved"):
                make_folder(new.parent, self.root)
                old.rename(new)

        return self._take(step, move)

    def _write_entries(self, step: Step, check: Check | None) -> Step:
        layout, path = _LAYOUTS[step.layout], self._path(step.file)
        entries = _updated(self.entries(step.file, layout), step.after)
        kept = {key: value for key, value in entries.items() if value is not None}
        data = layout.write(kept)
        if check:
            check(data)
        return self._take(
            step, lambda: write_atomically(path, data, self.root) if kept else remove(path)
        )

    def _take(self, step: Step, action: Callable[[], object]) -> Step:
        self._settle()
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        step = replace(step, number=self._last + 1, time=now)
        body = json.dumps({"version": VERSION, **asdict(step)}, indent=1)
        write_atomically(self._pending, body.encode(), self.root)
        self._interrupted = True
        action()
        _flush_folder(self._path(step.file).parent if step.file else self.root)
        self._confirm(step)
        return step

    def _confirm(self, step: Step) -> None:
        with accessing(self._folder, "written"):
            self._pending.replace(self._folder / f"{step.number:06}.json")
        _flush_folder(self._folder)
        self._steps.append(step)
        self._last, self._interrupted = step.number, False

    def _settle(self) -> None:
        """Keep a step that was cut short if its change was made, and otherwise forget it."""
        if not self._interrupted:
            return
        step = _read_step(self._pending)
        with suppress(PairwatchError):
            if step and self._is_in_force(step):
                self._confirm(step)
        remove(self._pending)
        self._interrupted = False

    def _is_in_force(self, step: Step) -> bool:
        now: Entries = {}
        if step.layout:
            now = self.entries(step.file, _LAYOUTS[step.layout])
        elif step.file and (data := self.contents(step.file)) is not None:
            now = {step.file: digest_of(data)}
        return all(now.get(key) == value for key, value in step.after.items())

    def _path(self, name: str) -> Path:
        path = self.root / name
        if not path.parent.resolve().is_relative_to(self.root) or path.name in ("", ".."):
            raise Refused("This is not a place in the tournament folder.", "", name)
        return path


def _updated(entries: Entries, changes: Entries) -> Entries:
    """An entry that replaces another takes its place, since late entries are numbered in order."""
    gone = [key for key, value in changes.items() if value is None]
    new = [key for key, value in changes.items() if value is not None and key not in entries]
    successor = {gone[0]: new[0]} if len(gone) == len(new) == 1 else {}
    return {successor.get(key, key): value for key, value in entries.items()} | changes


def undo_numbers(steps: Sequence[Step]) -> set[int]:
    """The steps that take something back, as against those that do it, or do it again."""
    numbers: set[int] = set()
    for step in steps:
        if step.undoes and step.undoes not in numbers:
            numbers.add(step.number)
    return numbers


def origin(step: Step, steps: Sequence[Step]) -> Step:
    """The step with which a chain of undoing and doing again began."""
    for earlier in reversed(steps) if step.undoes else ():
        if earlier.number == step.undoes:
            step = earlier
    return step


def _read_step(path: Path) -> Step | None:
    """A damaged step can no longer be undone, but what it changed is safe in its own file."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        body = json.loads(path.read_bytes())
        if body.pop("version") > VERSION:
            message = "This history is of a version that this pairwatch does not know."
            raise InputError(message, "Upgrade pairwatch.", str(path))
        return Step(**body)
    return None


def _flush_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some shares cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
