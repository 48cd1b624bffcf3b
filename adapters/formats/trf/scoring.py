"""What results are worth: records 162, 362, XXS, BB* and the exceptions of 299."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pairwatch.adapters.formats.trf.games import BYE_LETTERS
from pairwatch.adapters.formats.trf.records import Line, Records
from pairwatch.core.model import Adjustment, Bye, ByeKind, Game, GameStatus, Scoring, Tournament

BBP_CODES = ("BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
GAME_SCORING_CODES = ("162", "XXS", *BBP_CODES)

# Every spelling is reduced to JaVaFo's keys.
_KEYS = ("WW", "BW", "WD", "BD", "WL", "BL", "ZPB", "HPB", "FPB", "PAB", "FW", "FL")
_MEANS = {
    **{key: (key,) for key in _KEYS},
    **dict.fromkeys(("W", "BBW", "TW"), ("WW", "BW", "FW", "FPB")),
    **dict.fromkeys(("D", "BBD", "TD"), ("WD", "BD", "HPB")),
    **dict.fromkeys(("L", "BBL", "TL"), ("WL", "BL")),
    **dict.fromkeys(("A", "Z"), ("ZPB", "FL")),
    **dict.fromkeys(("P", "U", "BBU"), ("PAB",)),
    "BBZ": ("ZPB",),
    "BBF": ("FL",),
    "F": ("FPB",),
    "H": ("HPB",),
    "X": (),
}
_BYE_KEYS = {
    ByeKind.PAIRING: "PAB",
    ByeKind.FULL: "FPB",
    ByeKind.HALF: "HPB",
    ByeKind.ZERO: "ZPB",
    ByeKind.ABSENT: "ZPB",
}
_LETTER_OF_BYE = {kind: letter for letter, kind in BYE_LETTERS.items()} | {ByeKind.ABSENT: "Z"}


class Abnormal(NamedTuple):
    """Record 299. Round 0 means every round, and no entrants means all of them."""

    letter: str
    points: float | None
    game_points: float | None
    round: int
    entrants: list[int]


Rules = dict[tuple[str, int, int], Abnormal]  # by letter, round and entrant, with 0 for any


def bye_letter(kind: ByeKind) -> str:
    return _LETTER_OF_BYE[kind]


def outcome_letter(game: Game, outcome: float) -> str:
    if game.status is GameStatus.FORFEIT and outcome != 0.5:
        return "+" if outcome else "-"
    return {1.0: "W", 0.5: "D"}.get(outcome, "L")


def read_values(records: Records, *codes: str) -> dict[str, float]:
    values: dict[str, float] = {}
    for line in records.all(*codes):
        text = line.text if line.code in BBP_CODES else line.value
        words = re.findall(r"[A-Z]+|[^A-Z\s=]+", text.upper())
        for key, value in zip(words[::2], [*words[1::2], "nothing"], strict=False):
            if key not in _MEANS:
                raise records.misplaced(line, key, "the letter of a result")
            values.update(dict.fromkeys(_MEANS[key], records.points(line, value) or 0.0))
    return values


def scoring_of(values: Mapping[str, float], usual: Scoring) -> Scoring:
    """The scoring of these values. Those that the win, draw and loss imply are left unset."""
    plain = Scoring(
        values.get("WW", usual.win), values.get("WD", usual.draw), values.get("WL", usual.loss)
    )
    return replace(
        plain,
        forfeit_win=values.get("FW") if values.get("FW") != plain.win else None,
        forfeit_loss=values.get("FL") or None,
        byes={
            kind: values[key]
            for kind, key in _BYE_KEYS.items()
            if key in values and values[key] != plain.of_bye(kind)
        },
    )


def with_game_scoring(records: Records, event: Tournament) -> Tournament:
    values = read_values(records, *GAME_SCORING_CODES)
    scoring = scoring_of(values, Scoring())
    event = replace(event, scoring=scoring) if values else event
    white = {1.0: scoring.win, 0.5: scoring.draw, 0.0: scoring.loss}
    black = {1.0: values.get("BW", 1.0), 0.5: values.get("BD", 0.5), 0.0: values.get("BL", 0.0)}
    if black == white:
        return event
    games = (
        replace(game, awarded=(white[game.home_points], black[game.away_points]))
        if game.played
        else game
        for game in event.games
    )
    return replace(event, games=tuple(games))


def with_abnormal_points(records: Records, event: Tournament) -> Tournament:
    """Apply record 299: bonuses, penalties and results with a value of their own."""
    rules = [_abnormal(records, line, event) for line in records.all("299") if line.value]
    if not rules:
        return event
    adjustments = tuple(
        Adjustment(entrant, rule.points or 0.0, rule.game_points or 0.0, rule.round)
        for rule in rules
        if not rule.letter
        for entrant in rule.entrants or event.by_id
    )
    table: Rules = {}
    for rule in rules:
        if rule.letter and not rule.round and not rule.entrants and rule.points is not None:
            event = replace(event, scoring=_rescored(event.scoring, rule.letter, rule.points))
            rule = rule._replace(points=None)
        table.update({(rule.letter, rule.round, who): rule for who in rule.entrants or [0]})
    named = {who for _, _, who in table}
    return replace(
        event,
        adjustments=adjustments,
        games=tuple(
            game
            if named.isdisjoint((0, game.home, game.away))
            else _abnormal_game(event, game, table)
            for game in event.games
        ),
        byes=tuple(_abnormal_bye(bye, table) for bye in event.byes),
    )


def _abnormal(records: Records, line: Line, event: Tournament) -> Abnormal:
    text = line.text.ljust(22)
    letter = text[4].strip().upper()
    if letter not in "WDLFHZU+-":
        raise records.misplaced(line, letter, "the letter of a result")
    # Sharly Chess sets the fields closer together than the specification does.
    close = (text[11:13] + text[17:19]).strip() or (len(text) > 22 and len(text) % 5 == 4)
    second, third = (15, 19) if close else (17, 22)
    first = 10 if close else 11
    match, game = records.points(line, text[5:first]), records.points(line, text[first:second])
    if not event.matches:
        match, game = (match if game is None or (match and not game) else game), None
    elif letter and records.has("802"):
        game = None  # record 802 gives each match's game points as they were counted
    entrants = records.ids(line, text[third:], event.by_id)
    return Abnormal(letter, match, game, records.round(line, text[second:third]), entrants)


def _rescored(scoring: Scoring, letter: str, points: float) -> Scoring:
    if letter in BYE_LETTERS:
        kinds = [kind for kind in ByeKind if bye_letter(kind) == letter]
        return replace(scoring, byes={**scoring.byes, **dict.fromkeys(kinds, points)})
    fields = {"W": "win", "D": "draw", "L": "loss", "+": "forfeit_win", "-": "forfeit_loss"}
    change: dict[str, Any] = {fields[letter]: points}
    return replace(scoring, **change)


def _rules_for(table: Rules, letter: str, number: int, entrant: int) -> list[Abnormal]:
    """The rules that touch a result, the most particular last."""
    keys = ((letter, when, who) for who in (0, entrant) for when in (0, number))
    return [table[key] for key in keys if key in table]


def _abnormal_game(event: Tournament, game: Game, table: Rules) -> Game:
    if game.status is GameStatus.OPEN:
        return game
    awarded, played = list(event.awarded(game)), [game.home_points, game.away_points]
    for side, entrant in enumerate((game.home, game.away)):
        letter = outcome_letter(game, event.outcomes(game)[side])
        for rule in _rules_for(table, letter, game.round, entrant):
            if rule.points is not None:
                awarded[side] = rule.points
            if rule.game_points is not None and not game.played:
                played[side] = rule.game_points
    game = replace(game, home_points=played[0], away_points=played[1])
    if tuple(awarded) == event.awarded(game):
        return game
    return replace(game, awarded=(awarded[0], awarded[1]))


def _abnormal_bye(bye: Bye, table: Rules) -> Bye:
    for rule in _rules_for(table, bye_letter(bye.kind), bye.round, bye.entrant):
        if rule.points is not None:
            bye = replace(bye, points=rule.points)
        if rule.game_points is not None:
            bye = replace(bye, game_points=rule.game_points)
    return bye
