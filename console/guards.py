"""Who may use the arbiter's pages, and what a browser may do with them.

The key is the first part of every path. A cookie would also be sent to every other program that
serves on this computer, since cookies do not tell ports apart.
"""

from collections.abc import Iterable
from secrets import compare_digest
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request, Response

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Under "no-referrer" a browser would withhold the Origin of our own forms too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REFUSAL = "This is the arbiter's console. Open it by the whole address that pairwatch printed.\n"


def guarded(app: WSGIApplication, key: str) -> WSGIApplication:
    """Pass on only the requests that have the key, and come from this computer's own pages."""

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not (compare_digest(given.encode(), key.encode()) and _is_own(Request(environ))):
            refusal = with_headers(Response(_REFUSAL, 403, mimetype="text/plain"))
            return refusal(environ, start_response)
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = f"/{key}", slash + rest
        return app(environ, start_response)

    return guard


def with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _is_own(request: Request) -> bool:
    host, port = request.headers.get("Host", ""), request.environ["SERVER_PORT"]
    name, _, given_port = host.partition(":")
    if name not in (LOOPBACK, "localhost") or (given_port or "80") != port:
        return False
    return request.headers.get("Origin") in (None, f"http://{host}")
