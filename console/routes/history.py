"""What was done in the console, and undoing it."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pairwatch.console.current import back, session
from pairwatch.console.forms.saving import save
from pairwatch.console.store import undo as undoing
from pairwatch.console.store.steps import undo_numbers
from pairwatch.core.errors import PairwatchError

blueprint = Blueprint("history", __name__)

_PAGE_LENGTH = 100


@blueprint.get("/history")
def history(failed: int = 0, problem: PairwatchError | None = None) -> str:
    store, sought = session().store, request.args.get("find", "").strip()
    every = store.history()
    before = request.args.get("before", len(every) and every[-1].number + 1, int)
    words = sought.casefold().split()
    steps = [
        step
        for step in reversed(every)
        if step.number < before
        and all(word in f"{step.event} {step.sentence}".casefold() for word in words)
    ]
    return render_template(
        "history.html",
        steps=steps[:_PAGE_LENGTH],
        has_more=len(steps) > _PAGE_LENGTH,
        undone={step.undoes for step in every},
        undos=undo_numbers(every),
        sought=sought,
        failed=failed,
        problem=problem,
    )


@blueprint.post("/history/<int:number>/undo")
def undo(number: int) -> ResponseReturnValue:
    console = session()
    try:
        save(lambda: undoing.undo(console, number))
    except PairwatchError as problem:
        return history(number, problem), 409
    return back(url_for(".history"))
