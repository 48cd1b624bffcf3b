"""Add a player to a squad of the list that the console saved."""

from collections.abc import Mapping

from pairwatch.adapters.common.cells import guard
from pairwatch.adapters.merge.line_ups import Squads
from pairwatch.console.forms.controls import ControlForm
from pairwatch.console.forms.correction import corrected, rated
from pairwatch.console.session import Session
from pairwatch.console.store.entry_list import ENTRY_LIST, new_row, own_list, with_name, with_rating
from pairwatch.console.store.steps import Refused, Step
from pairwatch.console.store.trial import correction_trial
from pairwatch.core.model import Entrant
from pairwatch.job.prepare import Job


def has_own_squads(job: Job) -> bool:
    return bool((own := own_list(job)) and isinstance(own.reading, Squads))


def add_player(console: Session, name: str, form: Mapping[str, str]) -> Step | None:
    """They take the first board that the squad lacks, and are otherwise a reserve."""
    group, store = console.group(name), console.store
    job = group.job()
    own, people = own_list(job), job.event.players
    if not (own and people):
        raise Refused("The console did not save these squads.", "Add the player to your own file.")
    if not form.get("name", "").strip():
        raise Refused("Give the name.")
    team, nobody = ControlForm(job, form).entrant("team"), Entrant(0, "")
    player = corrected(people, nobody, form["name"], form.get("rating", ""))
    board, entries = len(team.members) + 1, own.entries(store)
    is_reserve = board > (job.event.rules.boards or 0)
    cells = {"team": guard(team.name), "board": "R" if is_reserve else str(board)}
    key, row = new_row(own, entries, with_name(entries, cells, player.name))
    place = "as a reserve" if is_reserve else f"on board {board}"
    return store.edit(
        f"{rated(player)} joins {team.name}, {place}.",
        own.file,
        ENTRY_LIST,
        with_rating(entries, key, row, nobody, player),
        event=group.title,
        check=correction_trial(group, console.event(name), own.file),
    )
