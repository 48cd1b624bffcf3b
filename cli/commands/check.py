"""`pairwatch check`."""

from typing import TYPE_CHECKING

from typer import Context, Exit

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import emit, say
from pairwatch.core.errors import PairwatchError

if TYPE_CHECKING:
    from pairwatch.job.prepare import Job


def check(
    context: Context,
    files: opt.Files,
    system: opt.System = None,
    rounds: opt.Rounds = None,
    after_round: opt.AfterRound = None,
    event: opt.Event = None,
    encoding: opt.Encoding = None,
) -> None:
    """Check an event's files and settings, and every pairing in it, whoever made it."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.job.settings.file import as_options

    options = opt.settings_given(context)
    if not files[0].is_dir():
        raise Exit(_checked(open_job(files, in_part=True, **options)))
    from pairwatch.daemon.watched import Selection

    codes = []
    selection = Selection(files, event, as_options(options))
    for group in selection.groups:
        try:
            codes.append(_checked(selection.job(group)))
            if group.warnings:
                raise group.warnings[0]
        except PairwatchError as problem:
            say(f"{group.title}: {problem}")
            codes.append(problem.exit_code)
    raise Exit(max(codes))


def _checked(job: "Job") -> int:
    from pairwatch.adapters.common.text import text_file
    from pairwatch.cli.one_shot import locked_round
    from pairwatch.core.progress import open_boards
    from pairwatch.core.wording import counted
    from pairwatch.job.account_text import account_sections
    from pairwatch.job.audit import audit

    event, found = job.event, audit(job, locked_round(job))
    size = f"{counted(len(event.entrants), 'entrant')}, {counted(event.last_round, 'round')}"
    verdict = counted(len(found.broken), "broken rule") if found.broken else "No rule is broken"
    lines = [f"{event.name or 'The event'}: {size}."]
    for heading, items in account_sections(job.account).items():
        if items:
            lines += ["", heading, *(f"  {item}" for item in items)]
    lines += ["", *"\n".join(found.notes).splitlines(), *open_boards(event)]
    lines += [*found.missing, *found.broken, f"{verdict}."]
    emit(text_file(lines))
    return 3 if found.missing else int(bool(found.broken))
