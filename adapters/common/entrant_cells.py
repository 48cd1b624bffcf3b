"""An entrant's name and priors as the cells of a table hold them."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from pairwatch.adapters.common.cells import BadCell, parse_elo, parse_number, quoted, tidy, unguard
from pairwatch.adapters.common.results import bye_kind
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.validate import PRIOR_RANGES

PLACEHOLDERS = {"", "-", "--", "---", "–", "—", "?", "n/a", "tbd"}
NO_VALUE = PLACEHOLDERS | {
    "na",
    "nr",
    "unr",
    "unr.",
    "unrat",
    "unrat.",
    "ur",
    "u",
    "new",
    "nnnn",
    "unrated",
    "ug",
    "ungraded",
    "none",
    "null",
}
# Provisional, estimated or national, or with its number of games: 1850P12, 1850-12, (1850), 1850*.
_MARKED_RATING = re.compile(
    r"(?:[(*~]|fide |elo )?(\d{3,4})(?: ?(?:P\d{1,2}|/\d{1,2}|- ?\d{1,3}"
    r"|\(\w{1,5}\)|[A-HKNPRU]|fide|elo|prov\.?|est\.?|[*?)]))?",
    re.I,
)
RANK = re.compile(r"(?:[=#T]|No\. ?)?(\d{1,5})(?:st|nd|rd|th|=)?", re.I)  # 7, =7, T7 or 7th
_TOTAL = re.compile(
    r"(?:totals?|grandtotal|sum|average|summe|durchschnitt|moyenne|numberof|anzahl)"
    r"(?:(?:players|entries|entrants|teams|rating|elo|dwz|teilnehmer|joueurs)\d*)?"
)
_MARK = re.compile(r"[\[(](?:\d{1,4}|Q|WC|LL|PR|SE|Alt)[\])]")
_SHEET_ERROR = re.compile(r"#[\w/¿¡]+[?!]|#N/A|#NV")


def parse_name(text: str) -> str:
    if re.search(r"[\r\n]", text) and re.search(r"[,;\t|]", text):
        raise BadCell("A name runs on into the next line.", 'Close its quotation mark (").')
    if _SHEET_ERROR.fullmatch(text):
        raise BadCell(f"A spreadsheet has replaced a name by {text}.", "Type the name again.")
    name = unguard(tidy(text))
    if not name_key(name) or name.casefold() in PLACEHOLDERS:
        raise BadCell(
            "A name is missing.", 'Fill it in, or delete the line. A bye is written "bye".'
        )
    return name


def _bare_rating(text: str) -> str:
    marked = _MARKED_RATING.fullmatch(text) or RANK.fullmatch(text)
    return marked[1] if marked else text


def parse_prior(field: str, text: str) -> float | None:
    """Read a rating, rd, mu, sigma or variance. A rating of 0 is no rating."""
    text = unguard(text)
    if text.casefold() in NO_VALUE:
        return None
    number = parse_elo(_bare_rating(text)) if field == "rating" else parse_number(text)
    low, high = (0, 100) if field == "sigma" else PRIOR_RANGES[field]
    if number is None or not low <= number <= high:
        fault = "not a number" if number is None else "too low" if number < low else "too high"
        raise BadCell(
            f"The {field} {quoted(text)} is {fault}.",
            "Correct it, or leave the cell empty if it is not known.",
        )
    return None if field == "rating" and not number else number


def is_total(text: str) -> bool:
    """Whether a cell labels a line of sums below the table."""
    return bool(_TOTAL.fullmatch(label_key(text)))


def without_marks(name: str) -> str:
    """A name's key, without a seed, a rating or a way in beside it: [1], (1850), (WC)."""
    return name_key(_MARK.sub("", name))


@lru_cache(maxsize=256)  # the search for a header looks at each cell several times
def label_key(label: str) -> str:
    """Reduce a label to its letters and digits, without accents or a remark in brackets."""
    plain = unicodedata.normalize("NFKD", label[:80]).casefold()
    return "no" if plain == "#" else re.sub(r"(?<=.)\(\w{3,}\)|[\W_]", "", plain)


def written_names(event: Tournament) -> dict[int, str]:
    """Names that tell entrants apart: one that would not is followed by its id, as "Li (#12)"."""
    names = {entrant.id: tidy(entrant.name) for entrant in event.entrants}
    uses = Counter(map(name_key, names.values()))
    uses[""] = 0
    return {
        number: name
        if uses[name_key(name)] == 1 and not bye_kind(name)
        else f"{name} (#{number})".lstrip()
        for number, name in names.items()
    }
