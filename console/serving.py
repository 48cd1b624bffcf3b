"""Serve an app from threads of this process."""

import logging
import socket
from threading import Event, Thread
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from pairwatch.core.errors import InputError

_LONGEST_REQUEST_SECONDS = 600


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
        self._closing = Event()
        self._thread = Thread(target=self._serve, name="server", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        while not self._closing.is_set():
            wasyncore.loop(self._server.adj.asyncore_loop_timeout, map=self._sockets, count=1)

    def close(self) -> None:
        """The sockets are closed last, when no other thread can be using them."""
        # A request that outlived the sockets would signal its end into whatever file came next.
        self._server.task_dispatcher.shutdown(timeout=_LONGEST_REQUEST_SECONDS)
        self._closing.set()
        self._server.pull_trigger()
        self._thread.join()
        wasyncore.close_all(self._sockets)
