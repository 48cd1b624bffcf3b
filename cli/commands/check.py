"""`pairwatch check`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from typer import Context, Exit

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say
from pairwatch.core.errors import PairwatchError

if TYPE_CHECKING:
    from pairwatch.job.prepare import Job


class _Verdict(NamedTuple):
    code: int
    lines: list[str]
    body: dict[str, Any]
    inputs: list[Path]


@opt.taking(opt.EVENT, opt.PAIRING, opt.RANKING)
def check(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Check an event's files and settings, and every pairing in it, whoever made it."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.output import show

    options = {
        key: value
        for key, value in opt.settings_given(context).items()
        if key not in ("to", "output")
    }
    if files[0].is_dir():
        verdicts, codes = _checked_folder(files, event, options)
    else:
        verdicts, codes = [_checked(open_job(files, event, in_part=True, **options))], []
    if verdicts:
        lines = [line for verdict in verdicts for line in verdict.lines]
        inputs = [*files, *(path for verdict in verdicts for path in verdict.inputs)]
        show(lines, {"events": [verdict.body for verdict in verdicts]}, to, output, inputs)
    raise Exit(max([*codes, *(verdict.code for verdict in verdicts)]))


def _checked_folder(
    files: list[Path], event: str | None, options: dict[str, object]
) -> tuple[list[_Verdict], list[int]]:
    """The verdicts on a folder's events, and the exit code of each problem that it reports."""
    from pairwatch.daemon.watched import Selection
    from pairwatch.job.settings.file import as_options

    verdicts, codes = [], []
    selection = Selection(files, event, as_options(options))
    for group in selection.groups:
        try:
            job = selection.job(group)
            for notice in job.notices:
                say(f"{group.title}: {notice}")
            verdicts.append(_checked(job))
            if group.warnings:
                raise group.warnings[0]
        except PairwatchError as problem:
            say(f"{group.title}: {problem}")
            codes.append(problem.exit_code)
    return verdicts, codes


def _checked(job: "Job") -> _Verdict:
    from pairwatch.cli.one_shot import locked_round
    from pairwatch.core.progress import open_boards
    from pairwatch.core.standings.official import check_tiebreaks
    from pairwatch.core.standings.ratios import check_scale
    from pairwatch.core.wording import counted
    from pairwatch.job.account.text import account_sections, under_headings
    from pairwatch.job.audit import audit

    check_tiebreaks(job.event, job.settings.options)
    check_scale(job.settings.options)
    event, found = job.event, audit(job, locked_round(job))
    size = f"{counted(len(event.entrants), 'entrant')}, {counted(event.last_round, 'round')}"
    verdict = counted(len(found.broken), "broken rule") if found.broken else "No rule is broken"
    lines = [f"{event.name or 'The event'}: {size}."]
    lines += under_headings(account_sections(job.account))
    lines += ["", *"\n".join(found.notes).splitlines(), *open_boards(event)]
    lines += [*found.missing, *found.broken, f"{verdict}."]
    body = {
        "event": event.name,
        "account": asdict(job.account),
        "notes": list(found.notes),
        "open": list(open_boards(event)),
        "missing": list(found.missing),
        "broken": list(found.broken),
    }
    code = 3 if found.missing else int(bool(found.broken))
    return _Verdict(code, lines, body, job.paths)
