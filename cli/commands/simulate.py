"""`pairwatch simulate`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import emit, say
from pairwatch.core.errors import InputError
from pairwatch.core.model import Structure
from pairwatch.core.pairing.systems import SYSTEMS, SystemUnknown

if TYPE_CHECKING:
    from pairwatch.job.prepare import Job

_USUAL_SYSTEMS = {
    Structure.KNOCKOUT: ("random", "standard", "schwenk", "hwang", "knockout"),
    Structure.SWISS: ("swiss", "dutch"),
}
_USUAL_RUNS = 10_000
_USUAL_SLOW_RUNS = 100


def simulate(
    context: Context,
    files: opt.Files,
    systems: Annotated[
        opt.Text, Option(metavar="NAME,NAME", help="The systems to compare.")
    ] = None,
    runs: Annotated[opt.Text, Option(metavar="N", help="How many events to simulate.")] = None,
    seed: opt.Seed = None,
    rounds: opt.Rounds = None,
    games_per_tie: opt.GamesPerTie = None,
    prior_from: opt.PriorFrom = None,
    to: opt.To = None,
    encoding: opt.Encoding = None,
) -> None:
    """Compare pairing systems on simulated events of this field."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.progress import progress_bar

    kind = (to or "text").lower()
    if kind not in ("text", "json"):
        raise InputError(f'A simulation cannot be written as "{to}".', "Choose text or json.")
    given = opt.settings_given(context)
    given["to"] = kind  # the format in a settings file is meant for tables
    job = open_job(files, **given)
    names = _systems(job)
    if SYSTEMS[names[0]].structure is Structure.KNOCKOUT:
        _simulate_knockouts(job, names)
        return
    from pairwatch.cli.views.swiss import run

    count, start = job.settings.runs or _USUAL_SLOW_RUNS, job.settings.options.seed or 0
    with progress_bar("Simulating") as progress:
        data = run(job, names, count, start, progress)
    emit(data)


def _systems(job: "Job") -> tuple[str, ...]:
    if names := tuple(dict.fromkeys(job.settings.systems)):
        if len({SYSTEMS[name].structure for name in names}) > 1:
            raise InputError(
                "Swiss and knockout systems are measured in different ways.",
                "Simulate each kind by itself.",
            )
        return names
    try:
        return _USUAL_SYSTEMS[SYSTEMS[job.choice().system].structure]
    except SystemUnknown:
        return _USUAL_SYSTEMS[Structure.KNOCKOUT]


def _simulate_knockouts(job: "Job", systems: Sequence[str]) -> None:
    from pairwatch.cli.views.knockout import study_json, study_lines
    from pairwatch.cli.views.output import show
    from pairwatch.cli.views.progress import progress_bar
    from pairwatch.core.analysis.knockout import simulation

    model = simulation.model_of(job.event, job.settings.options)
    slow = simulation.searches_in_every_run(model, systems)
    runs = job.settings.runs or (_USUAL_SLOW_RUNS if slow else _USUAL_RUNS)
    if slow:
        say("With so many entrants the look-ahead takes a second or more for each event.")
    with progress_bar("Simulating") as progress:
        study = simulation.simulate(model, systems, runs, model.seed, progress)
    notes = simulation.left_out(job.event)
    lines, body = study_lines(study, model.seed, notes), study_json(study, model.seed, notes)
    show(lines, body, job.settings.to, None, ())
