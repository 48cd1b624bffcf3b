"""The main settings, each with the words that explain it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pairwatch.console.forms.prizes import written
from pairwatch.core.code_pages import ENCODINGS
from pairwatch.job.files import base_name
from pairwatch.job.settings.console_file import setter_of
from pairwatch.job.settings.file import Configuration


@dataclass(frozen=True)
class Field:
    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)  # their labels, by value

    def words(self, text: str) -> str:
        return self.choices.get(text.casefold(), text.replace("\n", "; ")) or "not set"


_SWITCH = {"yes": "Yes", "no": "No"}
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
        "first_colour": Field(
            "First colour",
            "The top seed's side in round 1, as you drew it by lot.",
            {"white": "White, or home", "black": "Black, or away"},
        ),
        "acceleration": Field(
            "Acceleration",
            "In a large Swiss, this makes the strong players meet sooner.",
            {"baku": "FIDE's Baku method", "none": "None"},
        ),
        "home_advantage": Field(
            "Home advantage",
            "What White or the home side is worth, where 0.1 is 28 Elo. It is usually 0.1 in "
            "individual chess, and otherwise 0.",
        ),
        "boards": Field("Boards", "How many boards a team match has."),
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
        "bye_points": Field("Bye", "The points for the one who is left over in an odd field."),
        "bye_game_points": Field("Team bye", "The game points of that bye, in a team event."),
    },
    "Prizes": {
        "prizes": Field(
            "Prize list",
            "One row for each category, with its prizes from the first down, as in 100, 60, "
            'Trophy. You can also write "club Riverside" or "women and rating under 1800". '
            "Nobody gets two prizes. Saving gives you more rows.",
        ),
        "prize_sharing": Field(
            "Sharing",
            "What happens to the money of those on equal points. Usually it is shared equally.",
            {
                "equal": "Shared equally",
                "hort": "Hort: half by tie-breaks, half shared",
                "none": "Not shared: tie-breaks decide",
            },
        ),
        "start_date": Field("First day", "As in 2027-03-04. Ages are counted in its year."),
    },
    "Groups and knockouts": {
        "groups": Field("Groups", "Draw this many round-robin groups, evenly by seeding."),
        "cycles": Field("Cycles", "How often everyone meets in a round robin. 2 is a double one."),
        "reverse_last_rounds": Field(
            "Reverse last rounds",
            "Swap the last two rounds of a cycle, so that nobody has the same side three times "
            "running where the next begins.",
            _SWITCH,
        ),
        "top_cut": Field("Top cut", "After the Swiss or the groups, this many play a knockout."),
        "games_per_tie": Field(
            "Tie length",
            'The games that a knockout pair plays: "3" is best of three. For a longer final, '
            'write "3, final: 5".',
        ),
        "series_scores": Field(
            "Series scores",
            "What a result such as 2-1 means in a tie of several games.",
            {"yes": "The games won in the whole series", "no": "The score of one game"},
        ),
        "balance_sides": Field(
            "Balance sides", "Pair a knockout so that home and away stay level.", _SWITCH
        ),
        "seed": Field("Seed of the lots", "Another whole number gives another draw by lot."),
        "third_place": Field(
            "Third place",
            "Whether the beaten semi-finalists play each other.",
            {"yes": "Played", "no": "Not played"},
        ),
    },
    "Files": {
        "encoding": Field(
            "Language of the accents",
            "If names look wrong, choose the language that your program saved them in. This "
            "counts for all files beside the event's.",
            ENCODINGS,
        ),
        "sections": Field(
            "Sections",
            "What the sections of an entry list are. This counts for all files beside the event's.",
            {"yes": "Separate events", "no": "One event: all play together"},
        ),
    },
}
FIELDS = {key: setting for section in SECTIONS.values() for key, setting in section.items()}


@dataclass(frozen=True)
class Value:
    text: str = ""
    file: str = ""  # the user's file that sets it, where the console's does not


def values_in_force(configuration: Configuration, event: str) -> dict[str, Value]:
    settings = configuration.settings(event)
    from_console, values = settings.from_console, {}
    for key, setting in FIELDS.items():
        layer = setter_of(key, configuration.layers(event, console=key in from_console))
        text = layer.texts[key] if layer else ""
        if key == "prizes":
            text = written(settings.prizes)
        file = base_name(layer.file) if layer and key not in from_console else ""
        values[key] = Value(text.casefold() if text.casefold() in setting.choices else text, file)
    return values
