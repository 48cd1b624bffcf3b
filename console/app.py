"""The Flask app: its routes, its guards and how it shows an error."""

from importlib import import_module
from pkgutil import iter_modules
from secrets import token_bytes

from flask import Flask, current_app, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from pairwatch.console import routes
from pairwatch.console.guards import guarded, with_headers
from pairwatch.console.hall.server import Hall
from pairwatch.console.session import NoFolder, NoSuchEvent, Session, Stale
from pairwatch.core.errors import InputError, PairwatchError, TooLarge, only_named_errors
from pairwatch.core.validate import MAX_BYTES

MOST_REQUEST_BYTES = MAX_BYTES + 1_000_000  # the largest file, and the form around it
_HTTP_STATUS = {Stale: 409, NoSuchEvent: 404, NoFolder: 409, TooLarge: 413}


def create_app(session: Session, hall: Hall, key: str) -> Flask:
    app = Flask(__name__)
    app.extensions.update(pairwatch=session, hall=hall)
    app.config["MAX_FORM_MEMORY_SIZE"] = 5_000_000  # a pasted list of the most entrants
    # The cookie holds nothing but the messages for the next page.
    app.secret_key = token_bytes()
    app.config.update(SESSION_COOKIE_PATH=f"/{key}", SESSION_COOKIE_SAMESITE="Strict")
    app.jinja_options = {
        "autoescape": True,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.globals.update(console=session)
    for module in iter_modules(routes.__path__):
        app.register_blueprint(import_module(f"{routes.__name__}.{module.name}").blueprint)
    # Taken before the page is made, so that a change meanwhile is fetched again.
    app.before_request(lambda: setattr(g, "version", session.version))
    app.register_error_handler(Exception, _show_error)
    app.after_request(with_headers)
    app.wsgi_app = guarded(app.wsgi_app, key)  # type: ignore[method-assign, assignment]
    return app


def _show_error(error: Exception) -> ResponseReturnValue:
    if isinstance(error, NoFolder) and request.method == "GET":
        return redirect(url_for("events.overview"))
    if isinstance(error, HTTPException):
        problem: PairwatchError = InputError(error.description or error.name)
        code = error.code or 400
    elif isinstance(error, PairwatchError):
        problem, code = error, _HTTP_STATUS.get(type(error), 422)
    else:
        current_app.logger.error("A page failed.", exc_info=error)
        try:
            with only_named_errors():
                raise error
        except PairwatchError as fault:
            problem, code = fault, 500
    if request.accept_mimetypes.best == "application/json":
        return jsonify(error=str(problem)), code
    return render_template("error.html", problem=problem), code
