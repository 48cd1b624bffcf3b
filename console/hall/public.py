"""The WSGI application of the hall. It knows the public pages, and no other file."""

import gzip
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug.http import parse_accept_header, parse_etags
from werkzeug.urls import iri_to_uri
from werkzeug.wsgi import get_path_info

from pairwatch.adapters.page import GENERATOR_TAG
from pairwatch.daemon.outputs.outbox import PAGE
from pairwatch.job.files import OUTPUT_FOLDER, digest_of, stat_of

# An event's folder is made of words and hyphens, so no path that matches can leave `out`.
_PATH = re.compile(rf"(?:/(?P<event>\w[\w-]{{0,99}}))?(?P<page>/(?:{re.escape(PAGE)})?)?")
_ALWAYS = [("Cache-Control", "no-cache"), ("X-Content-Type-Options", "nosniff")]
_TEXT = ("Content-Type", "text/plain; charset=utf-8")

_Answer = tuple[str, list[tuple[str, str]], bytes]


@dataclass(frozen=True, slots=True)
class _Page:
    stamp: tuple[int, int, int]
    tag: str
    plain: bytes
    compressed: bytes


class PublicPages:
    """Each page is read and compressed once. A phone that has it costs one `stat`."""

    def __init__(self, folder: Callable[[], Path | None]) -> None:
        self._folder = folder
        self._pages: dict[str, _Page] = {}
        self._loading = Lock()

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        status, headers, body = self._answer(request)
        length = [("Content-Length", str(len(body)))] if body else []
        start(status, [*_ALWAYS, *headers, *length])
        return [] if request["REQUEST_METHOD"] == "HEAD" else [body]

    def _answer(self, request: WSGIEnvironment) -> _Answer:
        if request["REQUEST_METHOD"] not in ("GET", "HEAD"):
            return "405 Method Not Allowed", [_TEXT, ("Allow", "GET, HEAD")], b"Read only.\n"
        asked = _PATH.fullmatch(get_path_info(request))
        if not (asked and (page := self._page(asked["event"] or ""))):
            return "404 Not Found", [_TEXT], b"There is no such page, or none yet.\n"
        if asked["event"] and not asked["page"]:
            return "302 Found", [_TEXT, ("Location", iri_to_uri(f"/{asked['event']}/"))], b"\n"
        headers = [("ETag", f'W/"{page.tag}"'), ("Vary", "Accept-Encoding")]
        if parse_etags(request.get("HTTP_IF_NONE_MATCH")).contains_weak(page.tag):
            return "304 Not Modified", headers, b""
        headers.append(("Content-Type", "text/html; charset=utf-8"))
        if parse_accept_header(request.get("HTTP_ACCEPT_ENCODING"))["gzip"]:
            return "200 OK", [*headers, ("Content-Encoding", "gzip")], page.compressed
        return "200 OK", headers, page.plain

    def _page(self, event: str) -> _Page | None:
        root = self._folder()
        if not (root and (status := stat_of(root / OUTPUT_FOLDER / event / PAGE))):
            return None
        stamp, key = (status.st_ino, status.st_size, status.st_mtime_ns), event.casefold()
        with self._loading:
            page = self._pages.get(key)
            if page and page.stamp == stamp:
                return page
            if data := _public_bytes(root.resolve() / OUTPUT_FOLDER / event / PAGE):
                page = _Page(stamp, digest_of(data)[:20], data, gzip.compress(data, 5))
                self._pages[key] = page
                return page
        return None


def _public_bytes(path: Path) -> bytes | None:
    """A page that pairwatch drew, unless a link leads to it."""
    with suppress(OSError):
        if (
            path.is_file()
            and path.resolve() == path
            and GENERATOR_TAG in (data := path.read_bytes())
        ):
            return data
    return None
