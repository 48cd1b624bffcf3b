"""Tell from a file's name, or from its first bytes, that it cannot be an input."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from pairwatch.adapters import registry, unread
from pairwatch.adapters.source import Source
from pairwatch.core.errors import UnknownFormat
from pairwatch.job.files import OUTPUT_FOLDER, accessing, load_source

# Hidden, lock, temporary and backup files, the systems' own, and the copies of sync programs.
_TEMPORARY = re.compile(
    r"^[.~]|^#.*#$|~$|\.(tmp|temp|part|partial|crdownload|download|swp|bak|old|lock)$"
    r"|conflicted copy|sync-conflict|\(conflict|_conflict-"
    r"|^(desktop\.ini|(eh)?thumbs\.db|\$recycle\.bin|system volume information|__macosx)$",
    re.IGNORECASE,
)
# Nobody expects these to be read, so they are never mentioned.
_MEDIA = re.compile(
    r"\.(jpe?g|png|gif|bmp|tiff?|webp|hei[cf]|svg|ico|raw|cr[23]|nef|dng|psd"
    r"|mp[34]|m4[av]|mov|avi|mkv|webm|wmv|mpe?g|m2?ts|3gp|flv|wav|wma|ogg|flac|aac"
    r"|iso|exe|dll|msi|jar|lnk|url|ttf|otf|css|js|md|log|man|list)$",
    re.IGNORECASE,
)
# These are not opened either, but somebody may have hoped that they would be.
_DOCUMENT = re.compile(
    r"\.(pdf|docx?|pptx?|odt|rtf|zip|7z|rar|tu[nmrt]x?|vegz|qtf|bakz)$", re.IGNORECASE
)
_OUTPUT = re.compile(r"status\.txt|index\.html|pairings|standings|schedule|prizes|boards")

_HEAD_BYTES = 1 << 18  # a longer file must show within these that it may be an input
_SAMPLE_BYTES = 1024
_CONTROL_BYTES = bytes([*range(1, 9), *range(14, 26)])
_MOST_CONTROL_SHARE = 0.03  # random bytes have 0.08
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")
_WORKBOOK = re.compile(rb"xl/|\[Content_Types\]|spreadsheet|W\0o\0r\0k\0b\0o\0o\0k")
_MARKUP = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[<{\[]")


def is_skipped_folder(name: str) -> bool:
    return name.casefold() == OUTPUT_FOLDER or bool(_TEMPORARY.search(name))


def is_skipped_file(name: str) -> bool:
    return bool(_TEMPORARY.search(name) or _MEDIA.search(name))


def are_outputs(names: Collection[str]) -> bool:
    """Say whether these files are a copy of an event's folder under `out/`."""
    return {"status.txt", "standings.json"} <= set(names) and all(map(_OUTPUT.match, names))


def is_ignored(relative: Path) -> bool:
    """Say whether a change to this path can be passed over, as our own outputs are."""
    return any(map(is_skipped_folder, relative.parts)) or is_skipped_file(relative.name)


def refusal_by_name(name: str) -> UnknownFormat | None:
    if not _DOCUMENT.search(name):
        return None
    remedy = "Export a TRF or a table."
    return unread.by_name(name) or UnknownFormat("Files of this kind are not read.", remedy, name)


def load_candidate(path: str, name: str, encoding: str) -> Source:
    """Read a file, unless its start shows that it is no input. Then raise `UnknownFormat`."""
    with accessing(name, "read"), open(path, "rb") as stream:  # noqa: PTH123
        head = Source(name, stream.read(_HEAD_BYTES), encoding)
    is_whole = len(head.data) < _HEAD_BYTES
    if head.is_archive:
        is_other = not (is_whole or _WORKBOOK.search(head.data) or ".xls" in name.casefold())
    else:
        is_other = _is_binary(head.data[:_SAMPLE_BYTES])
    if is_other:
        known = unread.by_name(name) or unread.by_content(head)
        raise known or UnknownFormat("This is neither text nor a workbook.", "", name)
    if is_whole:
        return head
    # What marks an XML or JSON format may come late in the file.
    if not (head.is_archive or _MARKUP.match(head.data)):
        registry.detect(replace(head, data=head.data.rpartition(b"\n")[0] or head.data))
    return load_source(Path(path), name, encoding)


def _is_binary(sample: bytes) -> bool:
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    return controls > _MOST_CONTROL_SHARE * len(sample) and not sample.startswith(_UTF_16)
