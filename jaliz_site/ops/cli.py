"""The `jaliz` command: the site's processes, and every command of Django's."""

import argparse
import os
import sys
from importlib import import_module
from typing import NoReturn

from jaliz_site import environment
from jaliz_site.catalogues import compile_catalogues
from jaliz_site.integers import whole_number

PROCESSES = {
    "serve": "the whole site: upgrade if need be, then run the web server, the workers and the scheduler",
    "web": "the web server alone",
    "worker": "a worker for events and deadlines, with senders for channels and mail beside it; run as many as needed",
    "bots": "a worker for bots' moves; run as many as needed",
    "mail": "a mail sender alone; run as many as needed",
    "beat": "the scheduler; run one",
}


class OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main() -> None:
    if sys.platform == "win32":
        raise SystemExit("jaliz: Windows cannot run the site itself. Use WSL, or the container in deploy/.")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Jaliz {environment.version()}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jaliz_site.settings")
    if environment.IS_CHECKOUT:
        compile_catalogues(environment.ASSETS / "locale")
    name, *arguments = sys.argv[1:] or ["help"]
    if name == "help" and arguments and arguments[0] in PROCESSES:
        name, arguments = arguments[0], ["--help"]
    if name in PROCESSES:
        options = vars(_parser(name).parse_args(arguments))
        getattr(import_module("jaliz_site.ops.processes.commands"), name)(**options)
        return
    if name in ("help", "--help", "-h") and not arguments:
        print("[processes]", *(f"    {name:8}{purpose}" for name, purpose in PROCESSES.items()), sep="\n")
    _run_django_command()


def _parser(name: str) -> argparse.ArgumentParser:
    parser = OneLineParser(prog=f"jaliz {name}", description=f"Run {PROCESSES[name]}.")
    if name == "serve":
        parser.add_argument("--domain", help="serve the public site at this name, over HTTPS, with Caddy")
        parser.add_argument("--host", help="0.0.0.0 lets the network in (default: 127.0.0.1; with --domain, all)")
        parser.add_argument("--port", type=_port, help="default: 8000; with --domain, 443")
        parser.add_argument("--http-port", type=_port, help="with --domain, the port of plain HTTP (default: 80)")
    if name == "web":
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the network in (default: %(default)s)")
        parser.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    if name == "worker":
        parser.add_argument("--no-mail", action="store_true", help="leave the mail to `jaliz mail`")
    return parser


def _port(text: str) -> int:
    if not (port := whole_number(text, most=65535)):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return port


def _run_django_command() -> None:
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        raise environment.unusable_database(error) from None
