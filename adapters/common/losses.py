"""What several formats cannot hold of an event, and the sentence that says so."""

from collections.abc import Iterator, Mapping

from pairwatch.core.model import Side, Tournament


def not_held(holder: str, parts: Mapping[str, object]) -> Iterator[str]:
    """One sentence that lists the parts that are present, if any are."""
    if named := [what for what, present in parts.items() if present]:
        yield f"{holder} does not hold {'; '.join(named)}."


def lost_rules(event: Tournament) -> dict[str, object]:
    """The rules that a bare record of results lacks, each with whether the event has any."""
    return {
        "the tie-breaks": event.rules.tiebreaks or event.rules.game_points_first,
        "the top seed's first side": event.rules.first_side is not Side.HOME,
        "bonuses and penalties": event.adjustments,
        "forbidden pairs": event.constraints.bans,
        "accelerations": event.constraints.accelerations,
        "forced sides": event.constraints.forced_sides,
        "the teams' players and their games": event.players,
    }


def lost_details(event: Tournament) -> dict[str, object]:
    return {
        "clubs, federations, FIDE ids, titles and personal details": any(
            each.club or each.federation or each.fide_id or each.title or each.sex or each.birth
            for each in event.entrants
        )
    }


def lost_winners(event: Tournament) -> dict[str, object]:
    return {"who went through after a level score": any(game.winner for game in event.games)}


def lost_unrated(event: Tournament) -> dict[str, object]:
    return {"which games are unrated": any(game.played and not game.rated for game in event.games)}
