"""Reword the daemon's messages for the console, which has a button where they name a command."""

import re

_WORDINGS = {
    r'([Rr])un "pairwatch pair --redo"(?: on this event)?': lambda found: (
        f'{"Press" if found[1] == "R" else "press"} "Pair again"'
    ),
    r' \("pairwatch pair --redo"\)': lambda _: "",
    r" ?A command also takes --[\w-]+\.": lambda _: "",
    r", and pairwatch\.yaml can": lambda _: ". Add any under Entrants",
    r'(?:under )?"byes", "withdrawn" or "late_entries" in pairwatch\.yaml': lambda _: (
        "under Entrants"
    ),
    r'under "pinned" in pairwatch\.yaml': lambda _: "under Entrants",
    r'add "round: (\d+)" to their withdrawal': lambda found: (
        f"withdraw them from round {found[1]} under Entrants"
    ),
    r'"rounds: (\d+)" or fewer in pairwatch\.yaml': lambda found: (
        f"the number of rounds to {found[1]} or fewer under Settings"
    ),
    r'"(rounds|cycles):" in pairwatch\.yaml': lambda found: (
        f"the number of {found[1]} under Settings"
    ),
    r'set "system: round-robin" and "cycles: 2"': lambda _: (
        "choose a round robin of 2 cycles under Settings"
    ),
    r' ?If these are match scores, head the columns "home_goals" and "away_goals"\.': lambda _: "",
    r'"tiebreaks:" in pairwatch\.yaml': lambda _: "the tie-breaks under Settings",
}


def for_console(message: object) -> str:
    text = str(message)
    for pattern, wording in _WORDINGS.items():
        text = re.sub(pattern, wording, text)
    return text
