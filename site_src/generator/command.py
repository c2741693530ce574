"""`lembar build` and `lembar serve`."""

import contextlib
import logging
import sys
from argparse import Namespace
from dataclasses import replace

from .branding import Brand
from .server import SiteServer
from .settings import BuildError, BuildSettings
from .site import build_site


def build_or_serve(arguments: Namespace) -> None:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    try:
        settings = settings_from(arguments)
        build_site(arguments.out, settings)
        if arguments.command == "serve":
            server = SiteServer(arguments.out, arguments.port, settings.base_path)
            with server, contextlib.suppress(KeyboardInterrupt):
                print(f"Serving at {server.url} (Ctrl+C stops it)", flush=True)
                server.serve_forever()
    except (BuildError, OSError) as error:
        sys.exit(f"lembar: {error}")


def settings_from(arguments: Namespace) -> BuildSettings:
    try:
        brand = Brand.read(arguments.name, arguments.logo, arguments.colour)
    except ValueError as error:
        raise BuildError(error) from None
    return replace(
        BuildSettings.read(arguments.base_url, arguments.contact, arguments.origin_trial_token),
        brand=brand,
        tools=_listed(arguments.tools),
        languages=_listed(arguments.languages),
    )


def _listed(values: list[str] | None) -> tuple[str, ...]:
    return tuple(" ".join(values or ()).replace(",", " ").split())
