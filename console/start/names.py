"""Turn what somebody typed or sent into a name that is safe for a file or a folder."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from pairwatch.adapters.common.cells import quoted, tidy
from pairwatch.core.errors import InputError
from pairwatch.daemon.inputs.candidates import is_skipped_folder
from pairwatch.job.files import path_key

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')  # the last reverse the text
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?", re.I)
_MOST_BYTES = 150


def safe_name(text: str) -> str:
    """The name with "-" for each character that some system forbids. A reserved one is refused."""
    name = _FORBIDDEN.sub("-", tidy(unicodedata.normalize("NFC", text))).rstrip(". ")
    if not name:
        raise InputError("The name is missing.", "Give it a name.")
    if len(name.encode()) > _MOST_BYTES:
        raise InputError(f"The name {quoted(name)} is too long.", "Shorten it.")
    if _DEVICE.fullmatch(name) or is_skipped_folder(name):
        message = f"The name {quoted(name)} is reserved, or is that of a hidden or temporary file."
        raise InputError(message, "Choose another name.")
    return name


def taken_names(folder: Path) -> dict[str, Path]:
    """What a folder holds, by names in which letter case does not count, as on Windows."""
    return {path_key(path.name).name: path for path in folder.glob("*")}


def free_folder(parent: Path, name: str) -> Path:
    names: Iterator[str] = (f"{name} {number}" if number > 1 else name for number in count(1))
    taken = taken_names(parent)
    return parent / next(name for name in names if path_key(name).name not in taken)
