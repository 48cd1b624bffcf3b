"""Keep won ties and what was drawn, when the settings or the entry list change."""

from contextlib import suppress
from dataclasses import replace

from pairwatch.core.errors import PairwatchError
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.systems import BY_LOT, WITH_BRACKET
from pairwatch.core.progress import latest_result
from pairwatch.core.seeding import seeding
from pairwatch.core.tie_plan import THIRD_PLACE, plan_text
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.stored_pairing import RestoredPairing, restored
from pairwatch.job.prepare import Job
from pairwatch.job.ties import tie_states


def kept_options(
    journal: Journal, earlier: Job | None, job: Job, redo: bool = False
) -> tuple[dict[str, str], list[str]]:
    """What is kept, as options that the journal records for a replay, and notes on it."""
    options, rules = _kept_draw(journal, job), job.full_event.rules
    if not redo or latest_result(job.full_event):
        options |= _kept_seeding(journal, job)
    lengths = _kept_lengths(earlier, job) if earlier else {}
    if lengths:
        by_round = dict(rules.games_by_round) | lengths
        options["games_per_tie"] = plan_text(rules.games_per_tie, tuple(by_round.items()))
    return options, [
        f"Round {key} keeps its tie length of {games}, under which a tie was won. If that length "
        f'was a mistake, name the round under games_per_tie, as in "{key}: {games + 2}".'
        for key, games in lengths.items()
        if key != THIRD_PLACE
    ]


def _kept_lengths(earlier: Job, job: Job) -> dict[str, int]:
    """By round, the lengths that decided a tie in the earlier job and that this one would change.

    A length that the settings give for a round by its number is a correction, and stands.
    """
    old, new = earlier.full_event.rules, job.full_event.rules
    same = (old.games_per_tie, old.games_by_round) == (new.games_per_tie, new.games_by_round)
    if same or not old.plans_ties:
        return {}
    won, now = _lengths(earlier, only_won=True), _lengths(job, only_won=False)
    numbered = {key for key, _ in new.games_by_round if key.isdecimal()}
    return {
        key: games
        for key, games in won.items()
        if key not in numbered and now.get(key, games) != games
    }


def _lengths(job: Job, only_won: bool) -> dict[str, int]:
    return {
        THIRD_PLACE if state.for_third else str(state.tie.round): state.games
        for state in tie_states(job.full_event, job.settings.options)
        if not only_won or (state.losers and not state.tie.games[-1].detail.ends_the_tie)
    }


def _kept_draw(journal: Journal, job: Job) -> dict[str, str]:
    """The bracket that is being played, or else the lots that were drawn under another spelling."""
    options, event = job.settings.options, job.full_event
    reached = latest_result(event)
    if options.system in WITH_BRACKET and not options.bracket:
        for number in range(reached, 0, -1):
            issued = _issued(journal, job, number)
            if issued and issued.pairing.tree and _was_played(issued, job):
                return {"bracket": ", ".join(str(id_ or 0) for id_ in issued.pairing.tree)}
    if options.system in BY_LOT and options.seed is None:
        issued = _issued(journal, job, reached + 1)
        if issued and issued.inexact and issued.pairing.seed is not None:
            return {"seed": str(issued.pairing.seed)}
    return {}


def _kept_seeding(journal: Journal, job: Job) -> dict[str, str]:
    """The order of a round robin's draw, under the ratings with which round 1 was paired."""
    event, options, state = job.full_event, job.settings.options, journal.state()
    if options.seeding or not (why_round_robin(event, options) and state.draft(1)):
        return {}
    if not (state.locked(1) or event.games):
        return {}
    replaced = [lock for lock in state.locks.get(1, ()) if lock.is_replacement]
    record = (replaced or state.drafts[1])[-1]
    with suppress(PairwatchError, ValueError):
        ratings = restored(journal.copy(record.pairing), event).ratings
        entrants = (replace(who, rating=ratings.get(who.id, who.rating)) for who in event.entrants)
        order = seeding(replace(event, entrants=tuple(entrants)))
        if order != seeding(event) and (options.groups or not event.origin.numbered):
            return {"seeding": ", ".join(map(str, order))}
    return {}


def _issued(journal: Journal, job: Job, number: int) -> RestoredPairing | None:
    """A round as it was last issued, if that was by today's system."""
    state = journal.state()
    with suppress(PairwatchError, ValueError):
        if record := state.locked(number) or state.draft(number):
            issued = restored(journal.copy(record.pairing), job.full_event)
            return issued if issued.pairing.system == job.settings.options.system else None
    return None


def _was_played(issued: RestoredPairing, job: Job) -> bool:
    boards = {board.entrants for board in issued.pairing.boards}
    games = job.full_event.games_in(issued.pairing.round)
    return not issued.gone and all(game.entrants in boards for game in games)
