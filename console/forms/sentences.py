"""A control in plain words."""

from collections.abc import Sequence

from pairwatch.core.model import ByeKind, Side
from pairwatch.core.wording import listed, points_text
from pairwatch.job.settings.controls import Control

_BYES = {
    ByeKind.HALF: "a half-point bye",
    ByeKind.ZERO: "a zero-point bye",
    ByeKind.FULL: "a full-point bye",
    ByeKind.ABSENT: "leave of absence",
}


def sentence(control: Control, chess: bool) -> str:
    fields = control.fields
    name, number = fields.get("name"), fields.get("round")
    when = f"from round {number}" if number else ""
    match control.kind:
        case "withdrawn":
            return f"{name} is withdrawn {when or 'after their last game'}."
        case "returned":
            return f"{name} plays again {when}."
        case "late_entries":
            rating = f" ({fields['rating']:g})" if "rating" in fields else ""
            points = fields.get("points")
            missed = f", with {points_text(points)} for each round missed" if points else ""
            return f"{name}{rating} enters {when or 'late'}{missed}."
        case "byes":
            kind = _BYES[fields.get("kind", ByeKind.HALF)]
            return f"{name} has {kind} in {_rounds(fields['rounds'])}."
        case "pinned" if fields["black"].casefold() == "bye":
            return f"{fields['white']} gets the pairing's bye in round {number}."
        case "pinned":
            side = _side(Side.HOME, chess)
            return f"{fields['white']} {side} against {fields['black']} in round {number}."
        case "postponed":
            return f"{fields['white']} against {fields['black']} is postponed."
        case "colours":
            return (
                f"{name} {_side(fields['colour'], chess)} in {_rounds(fields.get('rounds', ()))}."
            )
        case "bans":
            return _ban(control)
    return f"The strength of {name} is given."


def _ban(control: Control) -> str:
    fields = control.fields
    if "between" in fields:
        who = " and ".join(fields["between"])
    elif "same" in fields:
        who = f"Entrants of the same {fields['same']}"
    else:
        groups = (f"{key} {text}" for key, text in fields.items() if key not in ("rounds", "soft"))
        who = f"Entrants of {listed(groups)}"
    unless = ", unless that would split a score group" if fields.get("soft") else ""
    when = _rounds(fields["rounds"]) if "rounds" in fields else "any round"
    return f"{who} do not meet in {when}{unless}."


def _side(side: Side, chess: bool) -> str:
    words = ("has White", "has Black") if chess else ("is at home", "is away")
    return words[side is Side.AWAY]


def _rounds(numbers: Sequence[int]) -> str:
    if len(numbers) < 2:
        return f"round {numbers[0]}" if numbers else "every round"
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"rounds {numbers[0]} to {numbers[-1]}"
    return f"rounds {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"
