"""The main settings, each with the words that explain it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pairwatch.job.files import base_name
from pairwatch.job.settings.console_file import setter_of
from pairwatch.job.settings.file import Configuration


@dataclass(frozen=True)
class Field:
    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)  # their labels, by value

    def words(self, text: str) -> str:
        return self.choices.get(text.casefold(), text) or "not set"


SECTIONS = {
    "Pairing": {
        "system": Field(
            "System",
            "How each round is paired. A FIDE-rated Swiss needs one of FIDE's systems.",
            {
                "dutch": "Swiss: FIDE Dutch",
                "swiss": "Swiss: Bayesian, not FIDE's",
                "burstein": "Swiss: FIDE Burstein",
                "dubov": "Swiss: FIDE Dubov",
                "round-robin": "Round robin",
                "ladder": "Ladder",
                "standard": "Knockout: the usual seeded bracket",
                "knockout": "Knockout: paired anew each round",
                "lookahead": "Knockout: paired with later rounds in mind",
                "fixed": "Knockout: the best fixed bracket",
                "hwang": "Knockout: seeded again each round",
                "schwenk": "Knockout: seeds drawn by lot",
                "random": "Knockout: drawn by lot each round",
            },
        ),
        "rounds": Field("Rounds", "How many rounds a Swiss has. Nothing is paired after the last."),
        "sport": Field(
            "Sport",
            "Chess has White and Black, and chess tie-breaks. Other sports have home and away.",
            {"chess": "Chess", "other": "Another sport or game"},
        ),
        "rating_scale": Field(
            "Rating scale",
            "What the numbers in the rating column are. They seed the event.",
            {
                "elo": "Elo",
                "utr": "UTR (tennis)",
                "trueskill": "TrueSkill",
                "points": "Ranking points: more is better",
                "rank": "Ranks: 1 is best",
            },
        ),
    },
    "Standings": {
        "method": Field(
            "Deciding order",
            "What gives the rank. LLSM and EM weigh each result by the opponent's strength, "
            "and are shown beside the rank in any case.",
            {
                "official": "Points and tie-breaks, or the stage reached",
                "llsm": "LLSM (least squares)",
                "em": "EM (eigenvector)",
                "bayes": "Estimated strength",
            },
        ),
        "tiebreaks": Field(
            "Tie-breaks",
            "What parts those on equal points, in order, as in BH/C1, BH, SB. BH is Buchholz, "
            "/C1 leaves out the lowest opponent, SB is Sonneborn-Berger, DE direct encounter, "
            "WIN wins, GD goal difference and H2H head-to-head.",
        ),
        "scoring": Field("Scoring", "The points for a win, a draw and a loss, as in 3-1-0."),
    },
    "Groups and knockouts": {
        "groups": Field("Groups", "Draw this many round-robin groups, evenly by seeding."),
        "cycles": Field("Cycles", "How often everyone meets in a round robin. 2 is a double one."),
        "top_cut": Field("Top cut", "After the Swiss or the groups, this many play a knockout."),
        "games_per_tie": Field(
            "Tie length",
            'The games that a knockout pair plays: "3" is best of three. For a longer final, '
            'write "3, final: 5".',
        ),
    },
}
FIELDS = {key: one for section in SECTIONS.values() for key, one in section.items()}


@dataclass(frozen=True)
class Value:
    text: str = ""
    file: str = ""  # the user's file that sets it, where the console's does not


def values_in_force(configuration: Configuration, event: str) -> dict[str, Value]:
    from_console = configuration.settings(event).from_console
    values = {}
    for key, one in FIELDS.items():
        layer = setter_of(key, configuration.layers(event, console=key in from_console))
        text = layer.texts[key] if layer else ""
        file = base_name(layer.file) if layer and key not in from_console else ""
        values[key] = Value(text.casefold() if text.casefold() in one.choices else text, file)
    return values
