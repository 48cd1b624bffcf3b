"""Serve an app from threads of this process."""

import logging
import socket
from threading import Thread
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from pairwatch.core.errors import InputError


class Server:
    """Serves from the moment that it is made. Port 0 is any free one."""

    def __init__(self, app: WSGIApplication, host: str, port: int, **adjustments: Any) -> None:
        try:
            listener = socket.create_server((host, port))
        except OSError as refusal:
            message = f"Port {port} cannot be used: another program may have it."
            raise InputError(message, "Choose another port.") from refusal
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
        self.port: int = listener.getsockname()[1]
        self._sockets: dict[int, Any] = {}
        self._server: Any = create_server(app, self._sockets, sockets=[listener], **adjustments)
        self._thread = Thread(target=self._server.run, name="server", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
        self._thread.join()
