"""The list of events, and each event's page."""

from flask import Blueprint, current_app, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pairwatch.console.current import session

blueprint = Blueprint("events", __name__)


@blueprint.get("/")
def overview() -> ResponseReturnValue:
    if not session().root and "start.start" in current_app.view_functions:
        return redirect(url_for("start.start"))
    return render_template("overview.html")


@blueprint.get("/version")
def version() -> ResponseReturnValue:
    return session().version, {"Content-Type": "text/plain"}


@blueprint.get("/events/<name>/")
def event(name: str) -> str:
    return render_template("event.html", status=session().event(name))
