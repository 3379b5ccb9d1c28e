"""`dealer-assist serve`"""

import logging
import signal
from contextlib import closing
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any

import click
from waitress.server import create_server

from dealer_assist.cli.options import data_option
from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import Casino, open_casino
from dealer_assist.web import logs
from dealer_assist.web.app import MAX_REQUEST_BYTES, create_app

LOOPBACK = "127.0.0.1"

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
    with closing(open_casino(data)) as casino:
        run_server(casino, host, port, str(proxy) if proxy else None, log_requests=log_requests)


def run_server(
    casino: Casino, host: str, port: int, proxy: str | None = None, *, log_requests: bool = False
) -> None:
    app = create_app(casino)
    if log_requests:
        logs.log_requests(app)
    trust: dict[str, Any] = {}
    if proxy:
        app.config["SESSION_COOKIE_SECURE"] = True
        trust = {
            "trusted_proxy": proxy,
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        }
    # Waitress warns of every request that waits for a thread, which is normal on a busy floor.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=8,
            connection_limit=1000,
            asyncore_use_poll=True,
            # Above the application's own limit, so that its clearer refusal is the usual one.
            max_request_body_size=16 * MAX_REQUEST_BYTES,
            **trust,
        )
    except (OSError, ValueError) as error:
        message = f"cannot listen on {host}:{port} ({error}); choose another with --port"
        raise RefusalError("cannot-listen", message) from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    address = f"http://{host}:{getattr(server, 'effective_port', port)}/"
    with casino.notary.keeping_up():
        click.echo(f"{casino.profile.name} is at {address} (Ctrl+C stops it)")
        if casino.notary.halt:
            logging.getLogger(__name__).warning(casino.notary.halt)
        server.run()
