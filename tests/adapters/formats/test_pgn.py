"""PGN tags as results."""

from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, NotReady, UnknownFormat
from pairwatch.core.model import ByeKind, GameStatus
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.brackets import named_games
from support.shared import ROOT

PLAYED, FORFEIT, OPEN = GameStatus.PLAYED, GameStatus.FORFEIT, GameStatus.OPEN
ENTRIES = "name,rating\nAda Arnvik,1900\nBo Brisco,1800\nCy Calder,1700\nDi Dovell,1600\n"
A, B, C, D = "Arnvik, Ada", "Brisco, Bo", "Calder, Cy", "Dovell, Di"


def game(white, black, result="1-0", number="1", moves="1. e4 e5", **tags):
    tags = {"Event": "Cup", "Round": number, "White": white, "Black": black} | tags
    lines = [f'[{name} "{value}"]' for name, value in tags.items() if value is not None]
    return "\n".join([*lines, f'[Result "{result}"]', "", moves, "", ""])


def two_rounds(first="1", second="2", **tags):
    return (
        game(A, C, number=first, **tags) + game(D, B, "0-1", first, **tags),
        game(B, A, "1/2-1/2", second, **tags) + game(C, D, number=second, **tags),
    )


def readings(*texts, **named):
    files = {f"file{at}": text for at, text in enumerate(texts)} | named
    return [registry.read(Source(name, text.encode())) for name, text in files.items()]


def event_of(*texts, **named):
    return combine(readings(*texts, **named))[0]


def said(*texts):
    return " ".join(map(str, combine(readings(*texts))[1]))


WHOLE = named_games(event_of("".join(two_rounds())))


def test_the_smallest_file():
    event = event_of((ROOT / "tests/cases/pgn/e.pgn").read_text())
    assert (event.name, len(event.entrants), event.chess) == ("Mill Lane Cup", 2, True)
    assert named_games(event) == [(1, "Arnvik", "Brisco", 1, 0, PLAYED)]


def test_details_and_boards():
    tags = {"WhiteElo": "2450", "BlackElo": "-", "WhiteTitle": "IM", "WhiteTeam": "Rooks"}
    event = event_of(game(A, B, number="1.12", WhiteFideId="700070", BlackFideId="0", **tags))
    white, black = event.entrants
    assert (white.rating, white.title, white.fide_id, white.club) == (2450, "IM", "700070", "Rooks")
    assert (black.rating, black.fide_id, event.games[0].board) == (None, "", 12)


@pytest.mark.parametrize("unknown", ["?", "-", "", "0", None])
def test_rounds_follow_the_order_where_they_are_not_given(unknown):
    files = two_rounds(unknown, unknown)
    for texts in (files, ["".join(files)], [*files, "".join(files)]):
        assert named_games(event_of(*texts)) == WHOLE
    assert "no round numbers" in said(*files)


def test_rounds_follow_dates_times_and_names_before_the_order():
    for tags in ({"Date": "2026.03.0{}"}, {"UTCDate": "2026.03.01", "UTCTime": "1{}:00:00"}):
        first, second = (
            two_rounds("-", "-", **{tag: text.format(at + 1) for tag, text in tags.items()})[at]
            for at in (0, 1)
        )
        assert named_games(event_of(second + first)) == WHOLE
    first, second = two_rounds("?", "?")
    assert named_games(event_of(**{"a-round2.pgn": second, "b_R1.pgn": first})) == WHOLE
    named = second.replace("Cup", "Cup, Round 2") + first.replace("Cup", "Cup, Round 1")
    assert (event_of(named).name, named_games(event_of(named))) == ("Cup", WHOLE)


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 {[%clk 0:01:00] 0-1} (1. d4 {a ] and a [} (1. c4)) e5 *",
        '1. e4 {See\n[Event "Other"]\n[White "Somebody"]\n[Result "0-1"]\n} e5',
        '1. e4 ; [White "Somebody"] { 0-1',
        '% [White "Somebody"]\n1. e4 [1. d4 d5] e5 {50% {nested} $1',
        "",
    ],
)
def test_nothing_among_the_moves_is_taken_for_a_tag(moves):
    event = event_of(game(A, C, moves=moves) + game(D, B, "0-1", moves=moves) + two_rounds()[1])
    assert named_games(event) == WHOLE


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("]\n[", "]["),
        lambda text: text.replace("[", "  [ ").replace("]", " ]"),
        lambda text: text.replace(' "', " “").replace('"]', "”]"),
        lambda text: "\ufeffOur games\n\n" + text.replace("[White", "[white") + "\x1a",
    ],
)
def test_other_layouts(change):
    assert named_games(event_of(change("".join(two_rounds())))) == WHOLE


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_games_without_moves_or_an_event_tag_stay_apart(gap):
    text = "".join(two_rounds(Event=None, moves="")).replace("\n\n\n\n", gap)
    assert named_games(event_of(text)) == WHOLE


def test_quotation_marks_in_names():
    event = event_of(game('Arnvik, \\"Ace\\"', 'O"Brisco [jr]'))
    assert [entrant.name for entrant in event.entrants] == ['Arnvik, "Ace"', 'O"Brisco [jr]']


@pytest.mark.parametrize(
    ("result", "more", "wanted"),
    [
        ("*", {}, (0, 0, OPEN)),
        ("*", {"moves": "1. e4 e5 0-1"}, (0, 1, PLAYED)),
        ("½-½", {}, (0.5, 0.5, PLAYED)),
        ("+/-", {}, (1, 0, FORFEIT)),
        ("--+", {"moves": "0-1"}, (0, 1, FORFEIT)),
        ("0-0", {}, (0, 0, FORFEIT)),
        ("1-0", {"moves": "1-0"}, (1, 0, PLAYED)),
        ("1-0", {"moves": "{Won by forfeit} 1-0"}, (1, 0, FORFEIT)),
        ("1-0", {"moves": "1-0", "Termination": "Unplayed"}, (1, 0, FORFEIT)),
        ("1-0", {"moves": "1-0", "Termination": "time forfeit"}, (1, 0, PLAYED)),
        ("1-0", {"Termination": "abandoned"}, (1, 0, PLAYED)),
    ],
)
def test_results(result, more, wanted):
    assert named_games(event_of(game(A, B, result, **more)))[0][3:] == wanted


def test_byes():
    event = event_of(game(A, B) + game(C, "BYE") + game("bye", D, "1/2-1/2"))
    assert [bye.kind for bye in event.byes] == [ByeKind.PAIRING, ByeKind.HALF]
    assert sorted(event.points.values()) == [0, 0.5, 1, 1]


def test_a_game_written_twice_counts_once_and_a_tie_in_full():
    assert len(event_of(game(A, B, "*") + game(A, B) + game(A, B)).games) == 1
    tie = "".join(game(*pair, number=f"1.{at}") for at, pair in enumerate([(A, B), (B, A)] * 2, 1))
    assert [game.board for game in event_of(tie, tie).games] == [None] * 4


def test_a_fide_id_joins_spellings_and_parts_namesakes():
    first = game(A, B, WhiteFideId="11", BlackFideId="22") + game(B, C, WhiteFideId="33")
    event = event_of(first + game(C, "Arnvik,A", number="2", BlackFideId="11"))
    assert [entrant.name for entrant in event.entrants] == [A, B, B, C]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (game(A, B, moves="1. e4 {oh") + game(C, D, moves="{fine}"), "line 7: A comment"),
        (game(A, B) + game(C, D)[:58], "line 12: This tag"),
        (game(A, B, moves="1. e4 " + '[a "' * 3), "line 7: This tag"),
        (game(A, B, moves="1. e4 0-1"), "moves end with 0-1"),
        (game(A, B) + game(A, B, "0-1"), "also on line 1"),
        (game(A, B) + game(A, C), "already in round 1"),
        (game(A, B) + game(C, D, number="?"), "has no round"),
        (game(A, "?") + game(C, D, "2-0") + game(C, A, number="x"), "(?s)Black.*2-0.*a round"),
        (game(A, B, WhiteFideId="7", BlackFideId="7"), "FIDE id of"),
    ],
)
def test_mistakes_are_named(text, words):
    with pytest.raises(InputError, match=words):
        event_of(text)


def test_a_missing_round_stops_the_standings():
    with pytest.raises(NotReady, match="round 1"):
        prepare(readings(two_rounds()[1]), Settings()).standings()


def test_names_are_matched_to_an_entry_list_in_either_order():
    event = event_of(ENTRIES, *two_rounds())
    assert [(e.name, event.points[e.id]) for e in event.entrants[:2]] == [
        ("Ada Arnvik", 1.5),
        ("Bo Brisco", 1.5),
    ]
    with pytest.raises(InputError, match=r"Arnvick.* is not in file0"):
        event_of(ENTRIES, two_rounds()[0].replace("Arnvik", "Arnvick"))


def test_a_table_adds_what_the_pgn_lacks():
    table = "round,white,black,result\n1,Di Dovell,Bo Brisco,-+\n"
    assert [g[5] for g in named_games(event_of(ENTRIES, table, game(A, C)))] == [PLAYED, FORFEIT]


def teams(number, home, away, results):
    text = ""
    for at, result in enumerate(results, 1):
        white, black = (home, away) if at % 2 else (away, home)
        names = f"{white} {at}", f"{black} {at}"
        text += game(*names, result, f"{number}.{at}", WhiteTeam=white, BlackTeam=black)
    return text


def test_team_tags_make_matches():
    first = teams(1, "Rooks", "Pawns", ["1-0", "0-1", "1/2-1/2"])
    event = event_of(first, teams(2, "Pawns", "Rooks", ["1-0", "*", "+/-"]))
    assert named_games(event) == [
        (1, "Rooks", "Pawns", 2.5, 0.5, PLAYED),
        (2, "Pawns", "Rooks", 0, 0, OPEN),
    ]
    assert (event.rules.boards, len(event.players.games), event.points[1]) == (3, 6, 2)
    assert "has 2 games" in said(first + teams(1, "Kings", "Queens", ["1-0", "1-0"]))


def test_clubs_in_an_individual_event_make_no_matches():
    clubs = {"WhiteTeam": "Rooks", "BlackTeam": "Pawns"}
    assert not event_of(game(A, B, **clubs) + game(C, D, WhiteTeam="Rooks")).matches


def test_a_collection_is_no_event():
    with pytest.raises(UnknownFormat, match='several events: "Cup"; "Blitz"'):
        event_of(game(A, B) + game(A, C, Event="Blitz"))
    with pytest.raises(InputError, match="different events"):
        event_of(game(A, B), game(A, C, number="2", Event="Blitz"))


@pytest.mark.parametrize(
    "stray",
    [
        game("Morphy", "Isouard", Event="Opera"),
        game("Morphy", "Isouard", "7-0") + game("Morphy", "?"),
        game("Ada Arnvik", "Di Dovell", number="?", Event="Friendly"),
    ],
)
def test_a_stray_changes_nothing_and_is_named(stray):
    table = "round,white,black,result\n1,Ada Arnvik,Cy Calder,1-0\n1,Di Dovell,Bo Brisco,0-1\n"
    trf = (ROOT / "examples/engine/lakeside.trf").read_text(encoding="utf-8")
    for files in ([ENTRIES, table], [table], [trf]):
        assert event_of(*files, stray) == event_of(*files)
        assert "not used" in said(*files, stray)


@pytest.mark.parametrize("seed", range(20))
def test_a_shuffled_event_reads_back(seed):
    dice, wanted, texts = Random(seed), [], []
    names = [f"Player {letter}" for letter in "abcdefghij"]
    for number in range(1, 6):
        dice.shuffle(names)
        for white, black in zip(names[::2], names[1::2], strict=True):
            points, result = dice.choice([(1, "1-0"), (0.5, "1/2-1/2"), (0, "0-1")])
            wanted.append((number, white, black, points, 1 - points, PLAYED))
            texts.append(game(white, black, result, str(number)))
    unnumbered = "".join(text.replace("[Round", "[Other") for text in texts)
    assert named_games(event_of(unnumbered)) == sorted(wanted)
    dice.shuffle(texts)
    assert named_games(event_of("".join(texts[:15]), "".join(texts[10:]))) == sorted(wanted)


def test_a_file_with_a_tag_but_no_game_is_refused():
    with pytest.raises(UnknownFormat, match="holds no game"):
        readings('[White\x1c"Fy"]')


@pytest.mark.parametrize("chapter", [None, "Top board"])
def test_the_chapters_of_a_lichess_study_are_one_event(chapter):
    first = game(A, C, Event=f"Cup: {chapter or f'{A} - {C}'}", ChapterName=chapter)
    event = event_of(first + game(D, B, Event=f"Cup: {D} - {B}"))
    assert (event.name, len(event.games)) == ("Cup", 2)


def test_games_listed_newest_first_are_ordered_by_when_they_ended():
    late = game(B, A, number="-", Date="2026.03.21", EndTime="10:05:00 PDT")
    early = game(A, C, number="-", Date="2026.03.21", EndTime="9:40:00 PDT")
    event = event_of(late + early)
    assert {event.by_id[game.home].name: game.round for game in event.games} == {A: 1, B: 2}


def test_a_rating_of_minus_one_is_none():
    event = event_of(game(A, B, WhiteElo="-1", BlackElo="1800"))
    assert [entrant.rating for entrant in event.entrants] == [None, 1800]


@pytest.mark.parametrize(
    "names",
    [
        ("Semifinal", "Final"),
        ("SF1", "F"),
        ("QF.1", "SF.1"),
        ("Round of 16, game 1", "1/4 final"),
        ("R16", "QF"),
        ("1", "Final"),
    ],
)
def test_named_rounds_are_numbered_in_the_order_of_play(names):
    first, second = two_rounds(*names)
    assert named_games(event_of(second + first)) == WHOLE
    assert sorted(named_games(event_of(second, first))) == sorted(WHOLE)


def test_the_games_of_a_named_tie_keep_their_order():
    event = event_of(game(B, A, "0-1", "Final.2") + game(A, B, "1/2-1/2", "Final.1"))
    assert [(played.round, played.home_points) for played in event.games] == [(1, 0.5), (1, 0)]


def test_a_final_follows_the_rounds_of_a_table():
    table = f'round,white,black,result\n1,"{A}","{C}",1-0\n1,"{D}","{B}",0-1\n'
    event = event_of(table, game(A, B, number="Final"))
    assert [played.round for played in event.games] == [1, 1, 2]


def test_a_round_in_other_words_is_refused():
    with pytest.raises(InputError, match='"Armageddon" is not a round'):
        event_of(game(A, B, number="Armageddon"))
