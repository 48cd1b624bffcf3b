"""The hall's switch, and its QR code for the projector and for print."""

import segno
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pairwatch.console.current import back, hall_server
from pairwatch.console.hall.addresses import LOOPBACK, default_address, network_addresses

blueprint = Blueprint("hall", __name__)


@blueprint.get("/hall")
def hall() -> str:
    server, addresses = hall_server(), [*network_addresses(), LOOPBACK]
    ips = [address.ip for address in addresses]
    return render_template(
        "hall.html",
        hall=server,
        addresses=addresses,
        picked=server.ip if server.ip in ips else default_address().ip,
        loopback=LOOPBACK.ip,
        code=_qr_code(server.url),
    )


@blueprint.get("/hall/poster")
def poster() -> ResponseReturnValue:
    if not (url := hall_server().url):
        return redirect(url_for(".hall"))
    return render_template("poster.html", url=url, code=_qr_code(url))


@blueprint.post("/hall/on")
def switch_on() -> ResponseReturnValue:
    hall_server().start(request.form["address"])
    return back(url_for(".hall"))


@blueprint.post("/hall/off")
def switch_off() -> ResponseReturnValue:
    hall_server().stop()
    flash("The hall is off. No other device can reach the pages.")
    return back(url_for(".hall"))


def _qr_code(url: str) -> str:
    """The source of an image, which scales to any size."""
    return segno.make_qr(url, error="m").svg_data_uri(omitsize=True, light="#fff") if url else ""
