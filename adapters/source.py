"""A file's bytes as they reach a reader."""

import locale
import logging
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from pairwatch.core.errors import Answer, InputError, Question
from pairwatch.core.validate import check_limits

# A photo in the watched folder is not text, and that is no news.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

# Windows programs save text in the computer's code page. Other systems have none.
CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "windows-1252"


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    legacy_encoding: str = CODE_PAGE  # for text that is not Unicode
    answers: tuple[tuple[str, str], ...] = ()  # the settings that say how to read it
    by_name: bool = False  # it was given to a command, and not just found in a folder

    @cached_property
    def _decoded(self) -> tuple[str, str]:
        from bs4.dammit import UnicodeDammit

        # The last two keep every byte in its column when the code page lacks one, such as "ť".
        encodings = ["utf-8", self.legacy_encoding, "windows-1250", "iso-8859-1"]
        decoded = UnicodeDammit(self.data, user_encodings=encodings)
        return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    @property
    def text(self) -> str:
        """The text, without any byte-order mark and with its line ends as they were."""
        return self._decoded[0]

    @property
    def encoding(self) -> str:
        return self._decoded[1]

    @property
    def is_archive(self) -> bool:
        """Whether it is a zip or an old Office file, as every workbook is."""
        return self.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))

    def error(self, message: str, remedy: str, line: int | None = None) -> InputError:
        return InputError(message, remedy, self.name, line)

    def answer(self, key: str) -> str | None:
        return dict(self.answers).get(key)

    def ask(self, message: str, answers: Sequence[Answer], line: int | None) -> str:
        """The value that the arbiter chose. Without one, it raises the question."""
        if chosen := self.answer(answers[0].key):
            return chosen
        raise Question(message, answers, self.name, line)

    def check_limits(self, entrants: int = 0, rounds: int = 0, size: int = 0) -> None:
        """Refuse a file past a limit. Readers call this as soon as they can count."""
        check_limits(self.name, entrants, rounds, size)

    def check_round_numbers(self, pattern: str) -> None:
        """Refuse a late round before any parsing. The pattern's group is a round's number."""
        for found in re.finditer(pattern, self.text):
            self.check_limits(rounds=int(found[1]))
