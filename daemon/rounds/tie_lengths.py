"""Keep the length under which a round's ties were won, when the settings change afterwards."""

from dataclasses import replace

from pairwatch.core.tie_plan import THIRD_PLACE, plan_text
from pairwatch.job.prepare import Job
from pairwatch.job.settings.file import Configuration
from pairwatch.job.ties import tie_states


def kept_lengths(earlier: Job, job: Job) -> dict[str, int]:
    """By round, the lengths that decided a tie in the earlier job and that this one would change.

    A length that the settings give for a round by its number is a correction, and stands.
    """
    old, new = earlier.so_far.rules, job.so_far.rules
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


def with_lengths(configuration: Configuration, job: Job, kept: dict[str, int]) -> Configuration:
    """The lengths are given as an option, so that the journal records them and a replay agrees."""
    plan = kept_plan(job, kept)
    return replace(configuration, options={**(configuration.options or {}), "games_per_tie": plan})


def kept_plan(job: Job, kept: dict[str, int]) -> str:
    rules = job.so_far.rules
    return plan_text(rules.games_per_tie, tuple((dict(rules.games_by_round) | kept).items()))


def kept_notes(kept: dict[str, int]) -> list[str]:
    return [
        f"Round {key} keeps its tie length of {games}, under which a tie was won. If that length "
        f'was a mistake, name the round under games_per_tie, as in "{key}: {games + 2}".'
        for key, games in kept.items()
        if key != THIRD_PLACE
    ]


def _lengths(job: Job, only_won: bool) -> dict[str, int]:
    return {
        THIRD_PLACE if state.for_third else str(state.tie.round): state.games
        for state in tie_states(job.so_far, job.settings.options)
        if not only_won or (state.losers and not state.tie.games[-1].detail.ends_the_tie)
    }
