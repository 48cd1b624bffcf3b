"""The files that go back to the arbiter, and what to do with each."""

import json
from collections import Counter

from pairwatch.adapters import registry
from pairwatch.adapters.formats import json as json_report
from pairwatch.adapters.hosts import host_of
from pairwatch.adapters.listing import KINDS
from pairwatch.core.advice import Advice
from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.results import WEIGHTED, Standings
from pairwatch.core.wording import listed
from pairwatch.daemon.outputs.outbox import ROUND_PREFIX
from pairwatch.daemon.outputs.status import CurrentRound, EventStatus, RoundStage
from pairwatch.job.boards import board_listing
from pairwatch.job.prepare import Job
from pairwatch.job.prizes import prize_listing

PAIRINGS = f"{ROUND_PREFIX}.json"

_BAYESIAN = {"swiss", "ladder", "knockout", "lookahead", "fixed"}
# These files hold start numbers and no names, so they cannot bring an entrant into the host.
_NUMBERS_ONLY = {"swiss-manager", "engine"}
_WITH_EVERY_RANK = {"json", "csv", "xlsx"}
_NOT_FIDE = Advice(
    "This is a Bayesian pairing and not one of FIDE's systems. For a FIDE-rated event, put "
    '"system: dutch" in pairwatch.yaml.'
)


def import_files(job: Job, shown: CurrentRound, status: EventStatus) -> dict[str, bytes]:
    pairing, steps = shown.pairing, dict(host_of(job.readings).steps)
    if job.settings.to not in (None, "json"):
        steps.setdefault(str(job.settings.to), "The round is also in {file}.")
    system = f"bayesian-{pairing.system}" if pairing.system in _BAYESIAN else pairing.system
    draft = f"-provisional-draft-{shown.draft}" if shown.stage is RoundStage.DRAFT else ""
    # The sheets of all sections are saved in one folder, where none may replace another.
    section = f"-{status.folder}" if job.section else ""
    names = _names(f"{ROUND_PREFIX}-round-{pairing.round}-{system}{section}{draft}", list(steps))
    files = {}
    for format_name, step in steps.items():
        try:
            if format_name in _NUMBERS_ONLY:
                _require_known_to_host(job)
            written = registry.write(job.report(pairing), format_name)
        except PairwatchError as problem:
            status.problems.append(problem)
            continue
        files[names[format_name]] = written.data
        status.imports[names[format_name]] = step.replace("{file}", names[format_name])
        status.steps.append(status.imports[names[format_name]])
        status.notes += written.losses
    if shown.stage is RoundStage.DRAFT:
        status.steps.append(
            Advice(
                "This draft follows every change. It locks when your file shows the round paired, "
                'or when you run "pairwatch publish FOLDER".'
            )
        )
    if pairing.system in ("swiss", "ladder") and job.event.chess:
        status.steps.append(_NOT_FIDE)
    return files


def pairings_json(job: Job, shown: CurrentRound) -> bytes:
    body = json.loads(registry.write(job.report(shown.pairing), "json").data)
    state = {
        "state": shown.stage,
        "provisional": shown.stage is RoundStage.DRAFT,
        "draft": shown.draft,
    }
    return json_report.dump(body | state)


def standings_files(job: Job, standings: Standings, status: EventStatus) -> dict[str, bytes]:
    wanted = ["json", host_of(job.readings).standings_format, *filter(None, [job.settings.to])]
    tables = [(standings, _names("standings", wanted))]
    if one_rank := [name for name in wanted if name not in _WITH_EVERY_RANK]:
        from pairwatch.core.standings.table import ranked_by

        for method in WEIGHTED:
            if table := ranked_by(standings, method):
                tables.append((table, _names(f"standings-{method}", one_rank)))
    files = {}
    for table, names in tables:
        for name, file in names.items():
            try:
                files[file] = registry.write(job.report(standings=table), name).data
            except InputError as refusal:
                status.notes.append(f"There is no {file}. {refusal}")
    return files | _listings(job, standings)


def _listings(job: Job, standings: Standings) -> dict[str, bytes]:
    """The prize list if prizes are set, and the board standings of a team event in tables."""
    kind = host_of(job.readings).standings_format
    by_board = kind in KINDS[2:] and job.event.players and job.event.players.games
    found = [prize_listing(job, standings)] if job.settings.prizes else []
    found += [board_listing(job)] if by_board else []
    kinds = ["text", "json", *[kind] * (kind in KINDS)]
    return {
        file: listing.written(name)
        for listing in found
        for name, file in _names(listing.title.lower(), kinds).items()
    }


def _names(stem: str, wanted: list[str]) -> dict[str, str]:
    """A file name for each format. Where two share an ending, the later says which it is."""
    names, used = {}, Counter[str]()
    for name in dict.fromkeys(wanted):
        suffix = registry.writer(name).suffix
        names[name] = f"{stem}-{name}{suffix}" if used[suffix] else stem + suffix
        used[suffix] += 1
    return names


def _require_known_to_host(job: Job) -> None:
    known = {entrant.id for reading in job.readings for entrant in reading.event.entrants}
    if unknown := [entrant.name for entrant in job.event.entrants if entrant.id not in known]:
        raise InputError(
            f"There is no import file, since your program has no number for {listed(unknown)}.",
            "Enter them there, and export again.",
        )
