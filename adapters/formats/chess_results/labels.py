"""The words of a page in each language. Where several are read, the first is written."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

LANGUAGES = ("en", "de", "es", "pt", "ru")

_COLUMNS = {
    "rank": ("Rk.|Rank", "Rg.|Rang", "Rk.", "Rk.", "Место"),
    "number": ("No.", "Nr.", "No.", "Nº.", "Ном."),
    "start": ("SNo", "Snr", "No.Ini.", "Nº.Inic.", "Ст.ном."),
    "name": ("Name", "Name", "Nombre", "Nome", "Имя"),
    "team": ("Team", "Mannschaft|Team", "Equipo", "Equipa|Equipe", "Команда"),
    "rating": ("Rtg|RtgAvg", "Elo|EloDS", "Elo", "Elo", "Рейт."),
    "international": ("RtgI", "EloI", "EloI", "EloI", "Рейт.Межд."),
    "national": ("RtgN", "EloN|DWZ", "EloN", "EloN", "Рейт.Нац."),
    "federation": ("FED", "Land", "FED", "FED", "ФЕД."),
    "fide_id": ("FideID", "FideID", "FIDE-ID", "ID FIDE", "код FIDE"),
    "club": ("Club/City", "Verein/Ort", "Club/Ciudad", "Clube/Cidade", "Клуб/Город"),
    "sex": ("sex", "sex", "sexo", "sexo", "пол"),
    "points": ("Pts.", "Pkt.", "Pts.", "Pts.", "Очки"),
    "match_points": ("MP", "MP", "MP|PM", "MP", "MP"),
    "board": ("Bo.", "Br.", "M.", "Tab.", "Bo."),
    "white": ("White", "Weiß", "Blancas", "Brancas", "Белые"),
    "black": ("Black", "Schwarz", "Negras", "Pretas", "Чёрные|Черные"),
    "result": ("Result", "Ergebnis", "Resultado", "Resultado", "Результат"),
    "score": ("Res.", "Erg.", "Res.", "Res.", "Рез."),
}
_PHRASES = {
    "round_column": ("{}.Rd", "{}.Rd", "{}.Rd", "{}.Rd", "{}.Тур"),
    "tiebreak": ("TB{}", "Wtg{}", "Des {}", "Desp{}", "Доп{}"),
    "annotation": ("Tie Break{}", "Wtg{}", "Desempate {}", "Desempate {}", "Доп{}"),
    "colours": ("wb", "ws", "wb", "wb", "wb"),
    "round": ("Round {}", "{}. Runde", "{}. Ronda", "{}. Ronda", "{}. Тур"),
    "bye": ("bye", "spielfrei", "bye|libre|descansa", "bye", "bye|свободен"),
    "unpaired": ("not paired", "nicht ausgelost", "sin emparejar|no emparejado",
                 "não emparceirado", "без пары"),
    "start_list": ("Starting rank", "Startrangliste", "Ranking inicial", "Ranking inicial",
                   "Стартовый список"),
    "crosstable": ("Starting rank crosstable", "Kreuztabelle nach Startrang",
                   "Cuadro cruzado por ranking inicial", "Tabela cruzada pelo ranking inicial",
                   "Стартовая таблица участников"),
    "pairings": ("Pairings/Results", "Paarungen/Ergebnisse", "Emparejamientos/Resultados",
                 "Emparceiramentos/Resultados", "Пары/Результаты"),
    "ranking": ("Rank after Round {}", "Zwischenstand nach der {}. Runde",
                "Clasificación después de la ronda {}", "Classificação após a ronda {}",
                "Место после {} тура"),
    "rounds": ("Number of rounds", "Rundenanzahl", "Número de rondas",
               "Número de rondas|Número de rodadas", "Количество туров|Число туров"),
    "type": ("Tournament type", "Turniertyp|Turnierart", "Tipo de torneo", "Tipo de torneio",
             "Тип турнира"),
    "date": ("Date", "Datum", "Fecha", "Data", "Дата|Дата(ы)"),
    "updated": ("Last update", "Die Seite wurde zuletzt aktualisiert|Letzte Aktualisierung",
                "Última actualización", "Última Atualização", "Последнее обновление"),
    "swiss": ("Swiss-System", "Schweizer System", "Sistema suizo|Suizo", "Sistema suíço|Suíço",
              "Швейцарская система|Швейцарка"),
    "round robin": ("Round robin", "Rundenturnier|Rundensystem", "Round robin|Liga",
                    "Round robin|Todos contra todos", "Круговая система|Круговой"),
    "knockout": ("Knockout", "K.O.-System", "Eliminatoria", "Eliminatória", "Нокаут"),
}  # fmt: skip
_WORDS = _COLUMNS | _PHRASES
_NUMBERED = {
    "round": re.compile(r"(\d{1,6})(?:rd|runde|ronda|rodada|тур)"),
    "opponent": re.compile(r"(\d{1,6})"),
    "tiebreak": re.compile(r"(?:tb|wtg|desp?|доп)(\d{1,2})"),
}
_ROUND = r"(?:round|runde|ronda|rodada|тур)"
ROUND_HEADING = re.compile(rf"{_ROUND} ?(\d{{1,6}})\b|(\d{{1,6}})\.? ?{_ROUND}\b", re.I)
# How the caption of any view begins, or a word that only captions hold.
CAPTION = re.compile(
    r"(?:team.)?starting rank|(?:final )?rank(?:ing)? (?:after|crosstable)|final ranking"
    r"|pairings/|(?:team|board) pairings|team-composition|alphabetical list|not paired$"
    r"|startrang|endtabelle|endstand|zwischen(?:stand|tabelle)|kreuztabelle|paarungen/"
    r"|ranking inicial|cuadro cruzado|clasificación|emparejamientos|classificação|tabela cruzada"
    r"|emparceiramento|стартов|пары|место после|итоговое положение",
    re.I,
)


def key(label: str) -> str:
    """Reduce a label to its letters and digits."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", label[:80]).casefold())


def word(name: str, language: str, number: int = 0) -> str:
    return _WORDS[name][LANGUAGES.index(language)].split("|")[0].format(number)


@lru_cache
def spellings(name: str) -> frozenset[str]:
    return frozenset(key(word) for words in _WORDS[name] for word in words.split("|"))


_ROLES = {spelling: role for role in _COLUMNS for spelling in spellings(role)}


@lru_cache(maxsize=1024)
def role_of(label: str) -> tuple[str, int]:
    """What a column holds and, for a round, an opponent or a tie-break, which one."""
    if label.casefold() == "ст.ном":  # the rank: only a full stop tells it from the start number
        return "rank", 0
    plain = "" if "+" in label else key(label)  # "rtg+/-" is a change, not a rating
    for role, pattern in _NUMBERED.items():
        if numbered := pattern.fullmatch(plain):
            return role, int(numbered[1])
    return _ROLES.get(plain, ""), 0


def language_of(texts: Iterable[str]) -> str:
    """The language that has most of these labels and captions, whatever numbers they hold."""
    seen = {re.sub(r"\d", "", key(text)) for text in texts} - {""}
    votes = Counter(dict.fromkeys(LANGUAGES, 0))
    for at, language in enumerate(LANGUAGES):
        own = {key(word) for words in _WORDS.values() for word in words[at].split("|")}
        votes[language] = len(seen & own)
    return votes.most_common(1)[0][0]
