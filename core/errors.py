"""The failures a user can cause or fix. Their exit codes follow bbpPairings."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from pairwatch.core.advice import Advice, joined


@dataclass(frozen=True, slots=True)
class Notice:
    """Something the arbiter should know, with where it was found and what to do about it."""

    message: str
    remedy: str = ""
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return joined(f"{place}:" if place else "", self.message, self.remedy)


@dataclass(frozen=True, slots=True)
class Gap(Notice):
    """Why the files are only a part of the event, which can be converted but not ranked."""


class PairwatchError(Exception):
    """A failure that is shown as one plain message. Message and remedy are whole sentences."""

    exit_code = 3

    def __init__(
        self, message: str, remedy: str = "", file: str = "", line: int | None = None
    ) -> None:
        super().__init__(message, remedy, file, line)
        self.notice = Notice(message, remedy, file, line)
        self.notices: tuple[Notice, ...] = (self.notice,)  # the first is always `notice`

    def __str__(self) -> str:
        return joined(*map(str, self.notices), by="\n")


class InputError(PairwatchError):
    """A file, setting or option is wrong or ambiguous."""


@dataclass(frozen=True, slots=True)
class Answer:
    """One choice of a question, and the setting that makes it."""

    label: str
    key: str
    value: str

    @property
    def setting(self) -> str:
        """The line for the settings file."""
        plain = re.fullmatch(r"\w[\w ./-]*", self.value)
        return f"{self.key}: {self.value if plain else json.dumps(self.value, ensure_ascii=False)}"


class Question(InputError):
    """Two readings are plausible, and would give different pairings or ranks."""

    def __init__(
        self,
        message: str,
        answers: Sequence[Answer],
        file: str = "",
        line: int | None = None,
        otherwise: str = "",
    ) -> None:
        """`otherwise` is a sentence on how to end the question without a setting."""
        choices = (f"\n  {answer.setting}   # {answer.label}" for answer in answers)
        remedy = Advice("Put one of these lines in pairwatch.yaml:" + "".join(choices))
        super().__init__(message, joined(remedy, otherwise, by="\n"), file, line)
        self.otherwise = otherwise
        self.answers = tuple(answers)


class UnknownFormat(InputError):
    """A file is in none of the formats that can be read."""


class NotReady(PairwatchError):
    """The next round cannot be paired until more results or decisions arrive."""


class NothingToPair(PairwatchError):
    """The event is over, or its pairings are fixed in advance. It gets standings only."""


class NoLegalPairing(PairwatchError):
    """Every way to pair the round breaks a hard rule."""

    exit_code = 1


class TooLarge(PairwatchError):
    """The input is past a stated limit."""

    exit_code = 4


class FileAccessError(PairwatchError):
    """A file or folder cannot be read or written."""

    exit_code = 5


class Unexpected(PairwatchError):
    """A fault in pairwatch itself."""

    exit_code = 2


@contextmanager
def only_named_errors(file: str = "") -> Iterator[None]:
    """Turn a fault of ours into a message, so that it cannot stop a whole tournament day."""
    try:
        yield
    except PairwatchError:
        raise
    except Exception as fault:
        raise Unexpected(
            f"pairwatch failed unexpectedly ({type(fault).__name__}: {fault}).",
            "Your files are untouched. Please report this with a copy of them.",
            file,
        ) from fault


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the closest choice, or nothing if none is close."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return f'Did you mean "{by_folded[close[0]]}"?' if close else ""
