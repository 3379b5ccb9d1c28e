"""`dealer-assist serve`"""

import logging
import os
import signal
from contextlib import closing, suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from threading import Timer

import click

from dealer_assist.cli.options import data_option
from dealer_assist.errors import RefusalError
from dealer_assist.floor.admin.recorded_settings import record_settings
from dealer_assist.floor.casino import Casino, open_casino
from dealer_assist.ledger.database import FOR_REQUESTS
from dealer_assist.pool import Pool
from dealer_assist.web import logs
from dealer_assist.web.server import listen

LOOPBACK = "127.0.0.1"
STOPPING_SECONDS = 30

_log = logging.getLogger(__name__)

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)


@click.command()
@data_option
@click.option(
    "--host",
    default=LOOPBACK,
    show_default=True,
    help="The address to listen on. Traffic is not encrypted: put a TLS proxy in front.",
)
@port_option
@click.option(
    "--proxy",
    type=ip_address,
    metavar="ADDRESS",
    help="The IP address of the TLS proxy in front. Its X-Forwarded-Proto and X-Forwarded-For "
    "are believed, and cookies are marked Secure.",
)
@click.option("--log-requests", is_flag=True, help="Log every request, besides the warnings.")
def serve(
    data: Path, host: str, port: int, proxy: IPv4Address | IPv6Address | None, log_requests: bool
) -> None:
    """Serve a casino until interrupted. The log goes to standard error, as lines of JSON."""
    logs.log_to_standard_error()
    with closing(open_casino(data.absolute())) as casino:
        run_server(casino, host, port, str(proxy) if proxy else None, log_requests=log_requests)


def run_server(
    casino: Casino, host: str, port: int, proxy: str | None = None, *, log_requests: bool = False
) -> None:
    """The casino's folder must be an absolute path."""

    host = host.strip("[]")

    def stop(*_: object) -> None:
        # A second signal would cut the last checkpoint short.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        deadline = Timer(STOPPING_SECONDS, _give_up_stopping)
        deadline.daemon = True
        deadline.start()
        # Before waitress waits for its threads, which may be waiting for reports.
        pool.close()
        raise KeyboardInterrupt

    # A worker cannot start in a directory that the user may not enter, as under `sudo -u`.
    os.chdir(casino.folder.anchor)
    casino.database.deadlines = FOR_REQUESTS
    # A casino that can record nothing now must still be served. Its next entry takes the edit.
    with suppress(RefusalError):
        record_settings(casino)
    pool = Pool()
    server = listen(casino, pool, host, port, proxy, log_requests=log_requests)
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    # A name such as localhost may have several addresses, and then each has a socket.
    port = getattr(server, "effective_port", None) or vars(server)["effective_listen"][0][1]
    address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    with suppress(KeyboardInterrupt), casino.signer.signing_regularly():
        click.echo(f"{casino.profile.name} is at {address} (Ctrl+C stops it)")
        if casino.signer.halt:
            _log.warning(casino.signer.halt)
        server.run()
    pool.join()


def _give_up_stopping() -> None:
    _log.error(
        "the server was still waiting for its database or a folder %s seconds after it was told "
        "to stop; all that it confirmed is recorded, and its next start signs it",
        STOPPING_SECONDS,
    )
    os._exit(1)
