"""What a route needs of the console that it runs in."""

from flask import current_app, redirect, request, url_for
from werkzeug import Response

from pairwatch.console.hall.server import Hall
from pairwatch.console.session import Session


def session() -> Session:
    found: Session = current_app.extensions["pairwatch"]
    return found


def hall_server() -> Hall:
    found: Hall = current_app.extensions["hall"]
    return found


def back(default: str = "") -> Response:
    """Answer a form: go to `default`, or else back to the console's page that sent it."""
    own = request.referrer if (request.referrer or "").startswith(request.url_root) else ""
    return redirect(default or own or url_for("events.overview"), 303)
