"""Files sent to a console as a browser sends them."""

from io import BytesIO

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart


def upload(client, files, **fields):
    """`files` has each file's text or bytes under its name."""
    values = MultiDict(fields)
    for name, text in files.items():
        values.add(
            "files", FileStorage(BytesIO(text if isinstance(text, bytes) else text.encode()), name)
        )
    boundary, body = encode_multipart(values)
    headers = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    return client.request("POST", "add/files", body, headers)


def users_files(root):
    """The bytes of every file but the daemon's state and outputs, by its path."""
    paths = (path.relative_to(root) for path in root.rglob("*"))
    return {
        path.as_posix(): (root / path).read_bytes()
        for path in paths
        if not {".pairwatch", "out"} & set(path.parts) and (root / path).is_file()
    }
