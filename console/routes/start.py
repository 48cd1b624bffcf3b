"""Choose or make a folder, and add files or pasted names to it."""

from datetime import date
from pathlib import Path, PurePosixPath

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pairwatch.adapters.contract import Reading
from pairwatch.console.current import back, hall_server, session
from pairwatch.console.session import Session
from pairwatch.console.start import folders, pasted, uploads
from pairwatch.console.start.demo import write_demo
from pairwatch.console.start.names import free_folder, safe_name, taken_names
from pairwatch.console.store.entry_list import as_own
from pairwatch.core.errors import InputError
from pairwatch.core.validate import MAX_BYTES
from pairwatch.core.wording import counted
from pairwatch.job.files import path_key
from pairwatch.job.watched_folder import watched_root

blueprint = Blueprint("start", __name__)
blueprint.add_app_template_global(lambda: MAX_BYTES, "most_upload_bytes")


@blueprint.get("/start")
def start() -> str:
    return render_template("start.html", recent=folders.recent(), parent=folders.usual_parent())


@blueprint.get("/start/browse")
def browse() -> str:
    folder = folders.typed_folder(request.args.get("path") or str(folders.usual_parent()))
    subfolders, files = folders.contents(folder)
    return render_template(
        "browse.html", folder=folder, subfolders=subfolders, files=files, folders=folders
    )


@blueprint.post("/start/open")
def open_folder() -> ResponseReturnValue:
    folder = folders.typed_folder(request.form["path"])
    if folders.is_too_wide(folder) and not folders.was_watched(folder):
        message = "pairwatch reads every file in its folder, and this one is for much else."
        raise InputError(message, "Make a folder for the tournament inside it.", str(folder))
    _open(watched_root(folder) or folder)
    return _events_or_add()


@blueprint.post("/start/new")
def new_folder() -> ResponseReturnValue:
    parent = folders.typed_folder(request.form["parent"])
    if outer := watched_root(parent):
        remedy = "Open that one and add an event to it, or make the new folder elsewhere."
        raise InputError("This is inside another tournament's folder.", remedy, str(outer))
    _open(folders.make(parent / safe_name(request.form["name"])))
    return _events_or_add()


@blueprint.post("/start/demo")
def demo() -> ResponseReturnValue:
    folder = folders.make(free_folder(folders.usual_parent(), "pairwatch demo"))
    write_demo(folder)
    _open(folder)
    flash(f"This demo is in {folder}. Publish a round and type its results: nothing here is real.")
    return _events_or_add()


@blueprint.get("/add")
def add() -> str:
    return render_template("add.html")


@blueprint.post("/add/files")
def add_files() -> ResponseReturnValue:
    """Take all of the files or, if one is refused, none."""
    sent = [(file.filename, file) for file in request.files.getlist("files") if file.filename]
    if not sent:
        raise InputError("No file was chosen.", "Choose one, or drop it on the page.")
    readings = [uploads.read_upload(name, file.read(MAX_BYTES + 1)) for name, file in sent]
    console, event = session(), request.form.get("event", "")
    title = request.form.get("title", "").strip()
    said: list[str] = []

    def save() -> list[Path]:
        places = [_place(console, reading, event, title) for reading in readings]
        saved = []
        for reading, place in zip(readings, places, strict=True):
            source = reading.source
            if name := uploads.free_name(console.folder.root / place, source):
                path = place / name
                sentence = f"Added {source.name}" + f" as {path}" * (str(path) != source.name)
                console.store.add_file(f"{sentence}.", str(path), source.data)
                saved.append(Path(path))
            said.append(f"{sentence}." if name else f"The folder has {source.name} already.")
        return saved

    _need_folder(f"Tournament {date.today()}")
    console.change(save)
    flash(" ".join(said) if len(said) < 6 else f"The folder has all {len(said)} files.")
    return back() if "stay" in request.form else back(url_for("events.overview"))


@blueprint.post("/add/names")
def check_names() -> ResponseReturnValue:
    names = _pasted()
    page = render_template("pasted.html", names=names, roles=pasted.ROLES)
    return page, 200 if names.reading else 422


@blueprint.post("/add/names/save")
def save_names() -> ResponseReturnValue:
    names = _pasted()
    if not names.reading:
        return check_names()
    console, title = session(), safe_name(request.form["title"])
    sentence = f"Made {title}, with {counted(len(names.reading.event.entrants), 'entrant')}."

    def save() -> list[Path]:
        path = _new_place(console, title) / pasted.FILE_NAME
        console.store.add_file(sentence, str(path), as_own(names.data))
        return [Path(path)]

    _need_folder(title)
    console.change(save)
    flash(sentence)
    return back(url_for("events.overview"))


def _pasted() -> pasted.Pasted:
    form = request.form
    return pasted.read_pasted(form["names"], form.getlist("role"), "as_teams" in form)


def _open(folder: Path) -> None:
    earlier = session().root
    # Showing one folder to the hall is no consent to show another.
    if earlier and earlier != folder and hall_server().url:
        hall_server().stop()
        flash("The hall is off, since the folder has changed. Switch it on under Hall.", "warning")
    session().open(folder)
    folders.remember(folder)


def _need_folder(name: str) -> None:
    if not session().root:
        _open(folder := folders.make(free_folder(folders.usual_parent(), name)))
        flash(f"The new tournament folder is {folder}.")


def _events_or_add() -> ResponseReturnValue:
    is_empty = not (session().events or session().folder_status)
    return redirect(url_for(".add" if is_empty else "events.overview"), 303)


def _place(console: Session, reading: Reading, event: str, new_event: str) -> PurePosixPath:
    if new_event:
        return _new_place(console, safe_name(new_event))
    if event:
        return console.event(event).place
    return uploads.likeliest_place(reading, console.events)


def _new_place(console: Session, title: str) -> PurePosixPath:
    taken = taken_names(console.folder.root).get(path_key(title).name)
    if taken and not (taken.is_dir() and not any(taken.iterdir())):
        raise InputError(f'The folder has "{title}" already.', "Give the event another name.")
    return PurePosixPath(taken.name if taken else title)
