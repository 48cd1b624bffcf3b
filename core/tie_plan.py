"""The planned length of ties by round, and its spelling in settings and files."""

import re
from collections.abc import Mapping

from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.model import MAX_ROUNDS, Regulations
from pairwatch.core.wording import counted

DEFAULT = "default"
THIRD_PLACE = "third-place"
_STAGES = {2: "final", 4: "semi-final", 8: "quarter-final"}  # by the size of the bracket
_NAMES = (DEFAULT, *_STAGES.values(), THIRD_PLACE)
_SPELLINGS = {
    **{name.replace("-", ""): name for name in _NAMES},
    **{"semi": _STAGES[4], "quarter": _STAGES[8], "3rdplace": THIRD_PLACE, "bronze": THIRD_PLACE},
}
_MOST_GAMES = 99

TiePlan = Mapping[str, int]  # by one of `_NAMES`, or by a round's number


def stage_name(field_size: int) -> str:
    """The name of the round that so many are still in, or nothing before the quarter-finals."""
    return next((name for size, name in _STAGES.items() if field_size <= size), "")


def round_key(text: str) -> str:
    """A round's name or number in its one spelling. Raises `ValueError` with a remedy."""
    word = re.sub(r"[-_\s'\"]", "", text.casefold().replace("–", "-"))
    if (number := word.removeprefix("round")).isdecimal() and 1 <= int(number[:9]) <= MAX_ROUNDS:
        return str(int(number))
    if name := _SPELLINGS.get(word) or _SPELLINGS.get(word.removesuffix("s")):
        return name
    remedy = f"Name a round as {', '.join(_NAMES)} or by its number. {did_you_mean(text, _NAMES)}"
    raise ValueError(remedy.strip())


def parse_length(text: str) -> int:
    digits = re.fullmatch(r"(?:best[- ]of[- ]|bo)?(\d{1,2})(?:\.0)?", text.strip(), re.I)
    if not digits or not int(digits[1]):
        raise ValueError(f"Give a whole number from 1 to {_MOST_GAMES}.")
    return int(digits[1])


def parse_plan(text: str) -> int | TiePlan:
    """Read "3", or lengths by round such as "3, final: 5". Raises `ValueError` with a remedy."""
    plan: dict[str, int] = {}
    for part in re.split("[;,]", text.strip("{} ")):
        *name, games = re.split("[:=]", part, maxsplit=1)
        if (key := round_key(name[0].strip()) if name else DEFAULT) in plan:
            raise ValueError(f'"{key}" has two lengths. Keep one, as in "3, final: 5".')
        plan[key] = parse_length(games)
    return plan[DEFAULT] if plan.keys() == {DEFAULT} else plan


def plan_text(default: int | None, by_round: tuple[tuple[str, int], ...]) -> str:
    """The inverse of `parse_plan`."""
    parts = [str(default)] if default else []
    return ", ".join([*parts, *(f"{key}: {games}" for key, games in by_round)])


def split_plan(plan: int | TiePlan) -> tuple[int | None, tuple[tuple[str, int], ...]]:
    """The default length, and the lengths of particular rounds."""
    if isinstance(plan, int):
        return plan, ()
    try:
        by_round = {round_key(str(key)): games for key, games in plan.items()}
    except ValueError as wanted:
        raise InputError("games_per_tie names a round that is not known.", str(wanted)) from None
    return by_round.pop(DEFAULT, None), tuple(sorted(by_round.items()))


def require_possible(rules: Regulations) -> None:
    lengths = (rules.games_per_tie, *dict(rules.games_by_round).values())
    if not all(games is None or 1 <= games <= MAX_ROUNDS for games in lengths):
        raise InputError(
            f"A tie needs at least one game and at most {MAX_ROUNDS}.", "Correct games_per_tie."
        )


def plan_in_words(default: int, by_round: tuple[tuple[str, int], ...]) -> str:
    """Words such as "3 games, but 5 in the final"."""
    places = {THIRD_PLACE: "for third place", "final": "in the final"}
    others = [
        f"{games} {places.get(key, f'in round {key}' if key.isdecimal() else f'in the {key}s')}"
        for key, games in by_round
    ]
    return counted(default, "game") + (f", but {' and '.join(others)}" if others else "")
