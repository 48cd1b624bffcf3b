"""Recover an event's round from the files under `out/`, where no checkpoint is left."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.results import Board, Pairing
from pairwatch.daemon.state.checkpoint import Checkpoint
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.records import Cause, Draft, Lock, Offer, Outputs, Record, Recovery
from pairwatch.daemon.state.stored_pairing import stored
from pairwatch.job.files import digest_of

_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError)
_SAME_PASS_SECONDS = 2


def recover_from_outputs(
    folder: Path, state: EventState, damaged: bool, has_copy: Callable[[str], bool]
) -> Checkpoint | None:
    """What a journal lacks, to judge by the outputs in `folder`, or `None` if it lacks nothing."""
    with suppress(*_UNREADABLE):
        data = (folder / "pairings.json").read_bytes()
        body = json.loads(data)
        if _journal_has(folder, body, digest_of(data), state, has_copy):
            return None
        return _announced(folder, body, state)
    unknown = (number for number in _locked_rounds(folder) if not state.locked(number))
    if not state.lost and (damaged or any(unknown)):
        return Checkpoint(Recovery(state.count, lost=True), {})
    return None


def _journal_has(
    folder: Path,
    body: Mapping[str, Any],
    digest: str,
    state: EventState,
    has_copy: Callable[[str], bool],
) -> bool:
    lock, draft = state.locked(body["round"]), state.draft(body["round"])
    if body["state"] == "draft":
        return bool(lock or (draft and draft.number >= body["draft"] and has_copy(draft.pairing)))
    if not (lock and has_copy(lock.pairing)):
        return False
    files, offer = state.outputs.files, state.outputs.offer
    # With the import file as the journal has it, another pairings.json was changed by hand.
    imports = (
        files.get(path.name) == digest_of(path.read_bytes()) for path in folder.glob("pairings-*")
    )
    as_written = files.get("pairings.json") == digest or any(imports)
    return as_written and (offer is None or offer.pairing == lock.pairing)


def _announced(folder: Path, body: Mapping[str, Any], state: EventState) -> Checkpoint:
    """The round in `pairings.json`. Only the standings name who has a bye."""
    names: dict[int, str] = {}
    reached = results = 0
    with suppress(*_UNREADABLE):
        rows = json.loads((folder / "standings.json").read_bytes())["rows"]
        names = {row["id"]: row["name"] for row in rows}
        results = sum(row["played"] for row in rows) // 2
        reached = body["round"] - 1
    for board in body["boards"]:
        names |= {board[side]: board[f"{side}_name"] for side in ("home", "away")}
    pairing = Pairing(
        round=int(body["round"]),
        system=body["system"],
        boards=tuple(Board(row["home"], row["away"], row["reason"]) for row in body["boards"]),
        byes=tuple(body["byes"]),
        bye_reasons={int(entrant): reason for entrant, reason in body["bye_reasons"].items()},
        utility=body["utility"],
        seed=body["seed"],
        tree=tuple(body["tree"]),
        why_system=body["why_system"],
        notes=tuple(body["notes"]),
    )
    copy = stored(pairing, Tournament(entrants=tuple(map(Entrant, names, names.values()))))
    number, digest, made_from = pairing.round, digest_of(copy), state.outputs.made_from
    cause = {"draft": None, "locked": Cause.PUBLISH, "playing": Cause.HOST}[body["state"]]
    records: list[Record] = [Draft(number, digest, "", made_from, body["draft"] or 1)]
    if cause:
        records.append(Lock(number, digest, "", made_from, cause))
    outputs: Outputs = replace(
        state.outputs,
        files={**state.outputs.files, **_untouched(folder)},
        offer=None if cause is Cause.HOST else Offer(number, digest, body["draft"]),
        reached=max(state.reached, reached),
    )
    recovery = Recovery(state.count, number, (*records, outputs), max(state.results, results))
    return Checkpoint(recovery, {digest: copy})


def _untouched(folder: Path) -> dict[str, str]:
    """The digests of files that were saved together with their JSON, so nobody typed in them."""
    digests = {}
    for stem in ("pairings", "standings"):
        with suppress(OSError):
            written = (folder / f"{stem}.json").stat().st_mtime
            for path in folder.glob(f"{stem}*"):
                if abs(path.stat().st_mtime - written) < _SAME_PASS_SECONDS:
                    digests[path.name] = digest_of(path.read_bytes())
    return digests


def _locked_rounds(folder: Path) -> list[int]:
    """The rounds that an import file's name or the status shows to have been locked."""
    names = (path.name for path in folder.glob("pairings-round-*") if "-draft-" not in path.name)
    found = re.findall(r"pairings-round-(\d+)-", " ".join(names))
    with suppress(OSError):
        status = (folder / "status.txt").read_text("utf-8", errors="replace")
        found += re.findall(r"Round (\d+) is locked", status)
    return list(map(int, found))
