"""The headings that tables have, in several languages, and what each stands for."""

import re
from collections.abc import Mapping

from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.rounds import ANY_ROUND_WORD
from pairwatch.adapters.formats.table.chart.columns import RANK_LABELS
from pairwatch.core.model import RatingScale

SIDES = ("home", "away")
# A role's labels come best first: of two columns, the one with the earlier label is read.
RATING = "rating rtg rtng elo fiderating fideelo rtgi irtg nationalrating rtgn elofide dwz twz nwz"
COMPETITORS = "playername player entrant participant competitor teamname team "
COMPETITORS += "spieler spielerin spielername mannschaft joueur joueuse equipe jugador equipo "
COMPETITORS += "giocatore squadra speler jogador zawodnik"
LIST_TITLES = "players entrants participants competitors entries teams teilnehmer joueurs"
LIST_TITLE = re.compile(f"(?:{LIST_TITLES.title().replace(' ', '|')}):")
_NUMBERS = "startnumber startno startnr sno pairnum pairno pair no nr num number id playerid seed n"
NUMBER_LABELS = (*_NUMBERS.split(), *sorted(RANK_LABELS))  # of a wall chart's rows, best first
_ENTRY_LABELS = {
    "name": f"name fullname {COMPETITORS} names nombre nom nome naam nomprenom "
    "namevorname namertng namertngid namn navn nimi jmeno adsoyad adısoyadı apellidosynombre "
    f"nombreyapellidos nombrecompleto nomecompleto imieinazwisko фио имя {LIST_TITLES}",
    "surname": "lastname surname familyname nachname last apellidos apellido cognome achternaam "
    "surnames secondname lname namelast namelastname familienname nomdefamille apellido1 "
    "primerapellido sobrenome nazwisko efternamn etternavn efternavn prijmeni фамилия",
    "forename": "firstname forename givenname vorname prenom voornaam first "
    "firstnames forenames givennames christianname fname namefirst namefirstname imie fornamn "
    "fornavn",
    "id": "id startnumber startno startnr startnummer sno no nr number playerid n",
    "seed": "seed seeding seedno seednumber seeds seeded setzung setzplatz tetedeserie tds "
    "cabezadeserie",
    "rating": f"{RATING} {label_key('рейтинг')}",
    "rd": "rd ratingdeviation deviation",
    "sigma": "sigma σ",
    "mu": "mu μ mean",
    "variance": "variance var sigma2",
    "club": "club clubcity school verein vereinort schule ecole klub klubb clube",
    "federation": "federation fed feder country nation land pays pais",
    "fide_id": "fideid idfide fideno",
    "title": "title fidetitle titel titre",
    "sex": "sex gender mf boygirl geschlecht sexe sexo",
    "birth": "birth birthdate dateofbirth birthyear born dob yob yearofbirth geburtsdatum "
    "geburtsjahr gebjahr gebdatum jahrgang datedenaissance naissance",
    "score": "points pts score total tot totalpts totalpoints totalscore punkte puntos",
}
_WHOSE = "(?:whatis)?(?:your)?(?:student|pupil|child|member|your|player|participant|entrant"
_WHOSE += "|competitor|athlete|attendee)s?"
# On a form, these say who plays, and a plain "Name" beside them says who filled it in.
OWN_NAME = re.compile(rf"{_WHOSE}(?:full|first|fore|given|sur|last|family)?name")
NATIONAL_RATING = re.compile(
    r"(?:rating)?(?:fide|uscf|ecf|cfc|acf|knsb|national|loc)(?:rating|rtg|elo)?"
)
# These head the ratings only if the numbers below them could be Elo.
PERHAPS_RATING = re.compile(
    r"classement|clt|wertung|grade|grading|q?ttr|fide|ecf|uscf|cfc|acf|knsb|standard|rapid|blitz"
    r"|regular|quick|current|strength|lichess|chesscom|loc|pre"
)
# Headings that are read only where a table has no better one, such as "USCF Rating".
LOOSE_LABELS = {
    "rating": re.compile(
        r"(?!.*(?:post|new|perf|peak|change|diff|av|opp|date|(?:id|code|number|type)$))"
        r"(?:.*(?:rating|rtg|rtng)|elo|.*elo$"
        r"|(?:singles)?utr(?:singles)?$|trueskill|.*(?:rank(?:ing)?|atp|wta|itf)(?:points|pts)$)"
    ),
    "name": re.compile(
        rf"{_WHOSE}(?:full)?(?:name|$)|playername|nameof(?:the)?{_WHOSE}|namesurname"
    ),
    "surname": re.compile(rf"{_WHOSE}(?:(?:sur|last|family)name|last)$"),
    "forename": re.compile(rf"{_WHOSE}(?:(?:first|fore|given)name|first)$"),
}
# The scale that a column of ratings names in its heading.
SCALE_LABELS = {
    RatingScale.UTR: re.compile(r"\butr|utr\b", re.I),
    RatingScale.TRUESKILL: re.compile(r"true.?skill", re.I),
    RatingScale.POINTS: re.compile(
        r"(?:rank(?:ing)?|atp|wta|itf).?(?:points|pts)|\(points\)", re.I
    ),
    RatingScale.RANK: re.compile(
        r"^(?:(?:world|national|atp|wta|itf).?)?rank(?:ing)?$|\(rank\)", re.I
    ),
}
CHESS_LABELS = re.compile(r"^(?:id|elo)?fide|uscf|^ecf|^[dtn]wz")
# A table of names is an entry list if one of its headings is about competitors.
OF_ENTRANTS = re.compile(
    r"rating|rtg|^elo|utr$|trueskill|seed|club|team|school|class|grade|form$|year(?:group)?$|^age|house|section"
    r"|group|division|categor|paid|fee$|e?mail|member|uscf|fide|ecf|dwz|rank|level|handicap|bye"
    r"|check(?:ed)?in|regist|entry|shirt|coach|teacher|parent|captain|partner|^fed|licen[cs]e.|"
    r"verein|klass|^cat$|^mu$|nickname|username|discord|gamertag|^dob$|birth|gender|^sex$|note|comment"
)
OF_OTHER_THINGS = re.compile(
    r"price|cost|amount|salary|qty|quantity|invoice|stock|^sku|population|version|^size$|^path$"
    r"|company|department|jobtitle|password|latitude|description"
)
_SIDE_LABELS = {
    "colour": (
        "white weiss blancas blancs blanc brancas wit bianco",
        "black schwarz negras noirs noir pretas zwart nero",
    ),
    "venue": (
        "home heim local domicile recevant thuis casa",
        "away gast auswarts visitor visitors visitante guest exterieur visiteur uit ospite",
    ),
    "order": (
        "playera player1 teama team1 entranta entrant1 p1 spieler1 spielera joueur1 equipe1 "
        "mannschaft1 jugador1 a 1",
        "playerb player2 teamb team2 entrantb entrant2 p2 spieler2 spielerb joueur2 equipe2 "
        "mannschaft2 jugador2 b 2",
    ),
    "player": ("player spieler joueur", "opponent gegner adversaire"),
    "outcome": ("winner sieger vainqueur", "loser verlierer perdant"),
}
_SIDE_DETAILS = {
    "": "name player playername whoplayed team teamname mannschaft equipe",
    # Beside any of the others, "points" are those of the league table, or the points so far.
    "_points": "goals tore buts goles gamepoints score sets result points pts",
    "_rating": "rating elo rtg",
    "_no": "no sno number",
    "_awarded": "awarded",
    "_penalties": "penalties pens pen shootout",
}
# Only football's sites use these, so they also say that a win is worth three points.
FOOTBALL_LABELS = {"fthg", "hg", "ft", "xg", "homexg", "matchreport", "hometeamgoalcount"}
_ROUNDS = ANY_ROUND_WORD.replace("|", " ")
_GAME_LABELS = {
    "round": f"wk matchweek round roundno roundnumber {_ROUNDS} session stage phase",
    "result": "result res results score outcome ergebnis resultado resultat ft fulltime ftr "
    "erg uitslag risultato ftscore finalscore gameresult matchresult whatwastheresult",
    "winner": "winner through advances qualifier wonby sieger vainqueur",
    "penalties": "penalties pens shootout pso penaltyshootout elfmeter elfmeterschiessen tab",
    "leg": "leg",
    "leg1": "1stleg firstleg leg1 hinspiel aller ida",
    "leg2": "2ndleg secondleg leg2 ruckspiel retour vuelta",
    "aggregate": "agg aggregate",
    **{f"set{number}": f"set{number} satz{number}" for number in range(1, 10)},
    "board": "board bo bd table brett tisch echiquier ech mesa tablero",
    "date": "date datum fecha datetime matchdate",
    "neutral": "neutral",
}

# A heading that stands twice is once for each side.
FOR_EACH_SIDE = {
    **dict.fromkeys(
        ("score", "res", "result", "goals", "sets", "tore", "buts", "goles"), "_points"
    ),
    **dict.fromkeys(("rating", "rtg", "elo", "dwz"), "_rating"),
    **dict.fromkeys(("pens", "penalties"), "_penalties"),
}
FOR_BOTH_SIDES = {"name", "player", "team", "teilnehmer", "spieler", "mannschaft"}
CHESS_DETAILS = {"title", "titel", "elo", "rtg", "dwz", "twz", "nwz"}
# The second line of a header, under a merged heading such as "Name" or "White".
SUBHEADING = re.compile(
    "no|name|(?:first|last)(?:name)?|surname|rating|rtg|elo|score|result|pts|club"
    "|fide|national|uscf|ecf|dwz|standard|rapid|blitz"
)
SCORED = {"result", "winner", "home_points", "away_points", "set1", "leg1"}

Labels = Mapping[str, tuple[str, int]]  # a label's role, and its place among the role's labels


def _by_label(roles: Mapping[str, str]) -> Labels:
    return {
        label: (role, place)
        for role, labels in roles.items()
        for place, label in enumerate(dict.fromkeys(labels.split()))
    }


def _result_labels(sides: tuple[str, str]) -> Labels:
    roles = dict(_GAME_LABELS)
    for side, words in zip(SIDES, sides, strict=True):
        for suffix, details in _SIDE_DETAILS.items():
            roles[side + suffix] = " ".join(
                f"{word}{detail} {detail}{word}"
                for word in words.split()
                for detail in [""] * (not suffix) + details.split()
                if detail or len(word) > 1
            )
    roles["home_points"] += " fthg hg hometeamgoalcount"
    roles["away_points"] += " ftag ag awayteamgoalcount"
    return _by_label(roles)


ENTRIES = _by_label(_ENTRY_LABELS)
PLAYERS = {**ENTRIES, "team": ("club", 9)}  # beside a name, the team is the club
RESULTS = {style: _result_labels(sides) for style, sides in _SIDE_LABELS.items()}
# Points may be headed in another style than the names: white, black, home_points, away_points.
_ANY_DETAILS = {
    label: (role, place + 1000)
    for labels in RESULTS.values()
    for label, (role, place) in labels.items()
    if role not in SIDES
}
RESULTS = {style: {**_ANY_DETAILS, **labels} for style, labels in RESULTS.items()}
RESULTS["player"] = {**RESULTS["player"], **_by_label({"colour": "colour color farbe couleur"})}
STATUS_LABELS = re.compile(r"(?:game|match)?status|notes?|comments?|remarks?|bemerkung(?:en)?")
MATCH_LABELS = {"match", "fixture", "pairing", "paarung", "begegnung", "rencontre"}  # "A - B"
CLUB_LABELS = {"club", "school", "verein", "schule"}  # the entrants, where no column has names
# Every header has a column of names. Most files and lines have none, which is quick to see.
NAME_LABELS = {
    label
    for labels in (ENTRIES, *RESULTS.values())
    for label, (role, _) in labels.items()
    if role in ("name", "surname", "forename", *SIDES)
} | {*MATCH_LABELS, *CLUB_LABELS}
