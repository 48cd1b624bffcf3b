"""`pairwatch pair`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Context, Exit

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say
from pairwatch.core.errors import InputError, PairwatchError

if TYPE_CHECKING:
    from pairwatch.core.results import Pairing
    from pairwatch.job.prepare import Job
    from pairwatch.job.settings.keys import Settings


@opt.taking(opt.EVENT, opt.PAIRING, opt.RANKING)
def pair(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    schedule: bool | None = opt.switch("schedule", "Write every round of a round robin."),
    redo: bool | None = opt.switch("redo", "Pair a locked round again from the start."),
    repair: bool | None = opt.switch("repair", "Change as few locked boards as possible."),
    undo: bool | None = opt.switch("undo", "Take back --redo or --repair."),
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Pair the next round."""
    from pairwatch.cli.delivery import write_schedule
    from pairwatch.cli.one_shot import locked_round, open_job
    from pairwatch.core.pairing.no_shows import no_show_warning, no_shows
    from pairwatch.job.settings.file import as_options, settings_of

    options = opt.settings_given(context)
    delivery: dict[str, object] = {
        key: options.pop(key) for key in ("to", "output") if key in options
    }
    commands = [name for name, on in (("redo", redo), ("repair", repair), ("undo", undo)) if on]
    if len(commands) > 1 or (commands and after_round):
        raise InputError("Give only one of --redo, --repair, --undo and --after-round.")
    if schedule and commands:
        raise InputError(f"--schedule does not go with --{commands[0]}.")
    if schedule:
        write_schedule(open_job(files, event, in_part=False, to_pair=False, **options | delivery))
        return
    if commands:
        settings = settings_of(delivery)
        if delivery:
            _try_output(files, event, as_options(options), settings)
        job, pairing = _replace_round(files, event, commands[0], as_options(options))
        try:
            _write(job, pairing, settings)
        except PairwatchError:  # such as a full disk, which no trial foresees
            say(f"--{commands[0]} was carried out. To write the round, run pair without it.")
            raise
        return
    job = open_job(files, event, in_part=False, to_pair=True, **options | delivery)
    if locked := locked_round(job, what_if=[key for key in options if key != "encoding"]):
        for gap in job.event.origin.gaps:
            say(gap)
        say(f"Round {locked.round} is locked, and is shown as it stands. --redo replaces it.")
    pairing = locked or job.pair()
    _write(job, pairing, job.settings)
    if not locked:
        for line in no_show_warning(no_shows(job.event, pairing)):
            say(line)


def _write(job: "Job", pairing: "Pairing", settings: "Settings") -> None:
    from pairwatch.cli.delivery import write_report

    write_report(job.report(pairing), settings)
    if settings.to or settings.output:
        say("\n".join([pairing.headline, *pairing.notes]))


def _try_output(
    files: list[Path], event: str | None, options: dict[str, str], settings: "Settings"
) -> None:
    """Refuse the output before the round changes. Any pairing of that round shows its faults."""
    from pairwatch.cli.delivery import require_deliverable
    from pairwatch.cli.one_shot import locked_round
    from pairwatch.core.progress import latest_result
    from pairwatch.daemon.watched import Selection

    job, pairing = Selection(files, event, options).job(), None
    with suppress(PairwatchError):  # the command itself may be the remedy
        pairing = locked_round(job) or job.after_round(latest_result(job.event)).pair()
    require_deliverable(job, pairing, settings)


def _replace_round(
    files: list[Path], event: str | None, command: str, options: dict[str, str]
) -> "tuple[Job, Pairing]":
    from pairwatch.cli.views.watch import tell
    from pairwatch.daemon.watched import Selection

    encoding = {key: value for key, value in options.items() if key == "encoding"}
    status = Selection(files, event, encoding).replace_round(command, options)
    tell(status)
    if not (status.job and status.shown):
        raise Exit(status.exit_code)
    return status.job, status.shown.pairing
