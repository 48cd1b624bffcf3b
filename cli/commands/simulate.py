"""`pairwatch simulate`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say
from pairwatch.core.analysis.systems import are_knockouts
from pairwatch.core.model import Structure
from pairwatch.core.pairing.systems import SYSTEMS, SystemUnknown

if TYPE_CHECKING:
    from pairwatch.adapters.formats.json import Json
    from pairwatch.job.prepare import Job

_USUAL_SYSTEMS = {
    Structure.KNOCKOUT: ("random", "standard", "schwenk", "hwang", "knockout"),
    Structure.SWISS: ("swiss", "dutch"),
}
_USUAL_RUNS = 10_000
_USUAL_SLOW_RUNS = 100


@opt.taking(opt.EVENT, opt.PAIRING, opt.RANKING)
def simulate(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    systems: Annotated[
        opt.Text, Option(metavar="NAME,NAME", help="The systems to compare.")
    ] = None,
    runs: Annotated[opt.Text, Option(metavar="N", help="How many events to simulate.")] = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Compare pairing systems on simulated events of this field."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.output import kind_of, show

    kind_of(to, output)  # refused before the long work, not after it
    job = open_job(files, event, **opt.settings_given(context))
    names = _systems(job)
    lines, body = (_simulate_knockouts if are_knockouts(names) else _simulate_swiss)(job, names)
    show(lines, body, to, output, [*files, *job.paths])


def _simulate_swiss(job: "Job", systems: Sequence[str]) -> "tuple[list[str], Json]":
    from pairwatch.cli.views.progress import progress_bar
    from pairwatch.cli.views.swiss import study_json, study_lines
    from pairwatch.core.analysis import swiss

    runs, seed = job.settings.runs or _USUAL_SLOW_RUNS, job.settings.options.seed or 0
    with progress_bar("Simulating") as progress:
        study = swiss.simulate(job.event, job.settings.options, systems, runs, seed, progress)
    return study_lines(study, job.event, runs, seed), study_json(study, runs, seed)


def _systems(job: "Job") -> tuple[str, ...]:
    if names := tuple(dict.fromkeys(job.settings.systems)):
        return names
    try:
        own = job.choice().system
    except SystemUnknown:
        own = "knockout"
    return tuple(dict.fromkeys((*_USUAL_SYSTEMS.get(SYSTEMS[own].structure, ()), own)))


def _simulate_knockouts(job: "Job", systems: Sequence[str]) -> "tuple[list[str], Json]":
    from pairwatch.cli.views.knockout import study_json, study_lines
    from pairwatch.cli.views.progress import progress_bar
    from pairwatch.core.analysis.knockout import simulation

    model = simulation.model_of(job.event, job.settings.options)
    slow = simulation.searches_in_every_run(model, systems)
    runs = job.settings.runs or (_USUAL_SLOW_RUNS if slow else _USUAL_RUNS)
    if slow:
        say("With so many entrants the look-ahead takes a second or more for each event.")
    with progress_bar("Simulating") as progress:
        study = simulation.simulate_event(job.event, job.settings.options, systems, runs, progress)
    notes = simulation.notes_on(job.event)
    return study_lines(study, model.seed, notes), study_json(study, model.seed, notes)
