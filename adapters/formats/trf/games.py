"""Games and byes from the players' round cells."""

from collections.abc import Container, Mapping

from pairwatch.adapters.formats.trf.host import detect_host
from pairwatch.adapters.formats.trf.players import BLANK, Cell, Player
from pairwatch.adapters.formats.trf.records import Line, Records
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Bye, ByeKind, Game, GameStatus

REQUEST_CODES = ("XXZ", "BYE", "240")
BYE_LETTERS = {
    "U": ByeKind.PAIRING,
    "F": ByeKind.FULL,
    "H": ByeKind.HALF,
    "Z": ByeKind.ZERO,
}
_BYES = {
    **BYE_LETTERS,
    "+": ByeKind.PAIRING,
    **dict.fromkeys("1W", ByeKind.FULL),
    **dict.fromkeys("=D", ByeKind.HALF),
    **dict.fromkeys("0L", ByeKind.ZERO),
}
_PLAYED = {"1": 1.0, "=": 0.5, "0": 0.0, "W": 1.0, "D": 0.5, "L": 0.0}
_RESULTS = {
    # Two results may add up to less than 1, after a penalty, but never to more.
    **{
        home + away: (ours, theirs, GameStatus.PLAYED)
        for home, ours in _PLAYED.items()
        for away, theirs in _PLAYED.items()
        if ours + theirs <= 1
    },
    "+-": (1.0, 0.0, GameStatus.FORFEIT),
    "-+": (0.0, 1.0, GameStatus.FORFEIT),
    "--": (0.0, 0.0, GameStatus.FORFEIT),
    # Lichess marks a running game with Z.
    **{home + away: (0.0, 0.0, GameStatus.OPEN) for home in " ZX?" for away in " ZX?"},
}


def read_games(records: Records, players: Mapping[int, Player]) -> tuple[Game, ...]:
    """Each game once, after checking that both players' cells agree."""
    games = []
    with collecting() as mistakes:
        for own, player in players.items():
            with mistakes:
                for number, cell in enumerate(player.cells, 1):
                    if cell.opponent:
                        reply = _reply(records, players, player, number)
                        if own < cell.opponent:
                            games.append(_game(records, players, number, cell, reply))
    return tuple(sorted(games, key=lambda game: (game.round, game.home)))


def _reply(records: Records, players: Mapping[int, Player], player: Player, number: int) -> Cell:
    """The opponent's cell for that round, which must name the player in turn."""
    opponent = player.cells[number - 1].opponent
    other = players.get(opponent)
    if other is None or other is player:
        who = "which is their own number" if other else "who is not in the file"
        raise records.error(
            player.line,
            f"In round {number}, {player} meets number {opponent}, {who}.",
            "Export the file again if it was cut short, or correct that cell.",
        )
    reply = other.cell(number)
    if reply.opponent != player.entrant.id:
        found = f"number {reply.opponent}" if reply.opponent else "no opponent"
        raise records.error(
            player.line,
            f"In round {number}, {player} meets {other}, but line {other.line.number} gives "
            f"that player {found}.",
            "Export the file again if it was cut short, or make the two cells agree.",
        )
    return reply


def _game(
    records: Records, players: Mapping[int, Player], number: int, cell: Cell, reply: Cell
) -> Game:
    home, away = (reply, cell) if cell.colour == "b" or reply.colour == "w" else (cell, reply)
    result = _RESULTS.get(home.result + away.result)
    coloured = home.colour == "w" or away.colour == "b"
    if result is None or (coloured and home.colour == away.colour):
        first, second = players[reply.opponent], players[cell.opponent]
        raise records.error(
            first.line,
            f"The two sides of a game in round {number} disagree on the "
            f"{'colours' if result else 'result'}: {first} has {str(cell).strip()!r} and "
            f"{second} has {str(reply).strip()!r} on line {second.line.number}.",
            "Correct the wrong one, or export the file again.",
        )
    rated = home.result not in "WDL" and away.result not in "WDL"
    return Game(number, away.opponent, home.opponent, *result, coloured, rated)


def read_byes(
    players: Mapping[int, Player],
    last_round: int,
    requests: list[Bye],
    filler: Container[int] = (),
) -> tuple[Bye, ...]:
    """Every round without an opponent. A request fills a cell that has no result of its own.

    In the rounds of `filler`, a cell without points asks for nothing.
    """
    byes = {(bye.round, bye.entrant): bye for bye in requests}
    for own, player in players.items():
        cells = player.cells + [BLANK] * (last_round - len(player.cells))
        for number, cell in enumerate(cells, 1):
            if cell.opponent:
                if requests:
                    byes.pop((number, own), None)
            elif number in filler and cell.result not in "FH+1W=D":
                continue
            elif cell.result in _BYES:
                asked = cell.result == "+" and number > last_round
                byes[number, own] = Bye(number, own, ByeKind.FULL if asked else _BYES[cell.result])
            elif number <= last_round or cell != BLANK:
                byes.setdefault((number, own), Bye(number, own, ByeKind.ABSENT))
    return tuple(bye for _, bye in sorted(byes.items()))


def last_paired(players: Mapping[int, Player], last_with_games: int) -> int:
    """The latest paired round. One without games is paired if its lone entrant has the bye."""
    number = last_with_games
    while True:
        marks = [player.cell(number + 1).result for player in players.values()]
        if marks.count("U") != 1 or not all(mark in _BYES for mark in marks):
            return number
        number += 1


def filler_rounds(records: Records, players: Mapping[int, Player], last_round: int) -> list[int]:
    """The rounds to come in which a program has put an empty cell for everyone.

    Such filling runs to the end of the event. If only the next round is marked, everyone is out.
    """
    longest = max((len(player.cells) for player in players.values()), default=0)
    filled = [
        number
        for number in range(last_round + 1, longest + 1)
        if all(player.cell(number) != BLANK for player in players.values())
    ]
    if filled != [last_round + 1]:
        return filled
    if all(player.cell(filled[0]).result == " " for player in players.values()):
        return filled
    plans = (line.value.split()[:1] for line in records.all("142", "XXR", "TNR"))
    ends_there = any(plan and plan[0].lstrip("0") == str(filled[0]) for plan in plans)
    # Lichess never fills rounds, and marks those who have left in this way.
    return filled if ends_there and detect_host(records.source) != "lichess" else []


def read_requests(records: Records, known: Container[int], next_round: int) -> list[Bye]:
    """Byes and absences given outside the cells."""
    lines = records.all(*REQUEST_CODES)
    return [bye for line in lines for bye in requests_on(records, line, known, next_round)]


def requests_on(records: Records, line: Line, known: Container[int], next_round: int) -> list[Bye]:
    """The byes that a line asks for. Record 240 names its round; XXZ and BYE mean the next."""
    if line.code != "240":
        absent = records.ids(line, line.value, known)
        return [Bye(next_round, entrant, ByeKind.ABSENT) for entrant in absent]
    letter = line.text[4:5].upper()
    if letter not in BYE_LETTERS:
        raise records.misplaced(line, letter, "F, H or Z")
    number, *entrants = line.text[5:].split() or [""]
    return [
        Bye(records.round(line, number, required=True), entrant, BYE_LETTERS[letter])
        for entrant in records.ids(line, " ".join(entrants), known)
    ]
