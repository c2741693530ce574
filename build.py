"""Lembar's command line: build the site, or build it and serve it."""

import argparse
import contextlib
import logging
import sys
from pathlib import Path

# Installed, this file and the sources beside it live inside the package `lembar`, so that
# nothing called `build` or `tools` lands in site-packages.
sys.path.insert(0, str(Path(__file__).parent))

from site_src.generator.server import SiteServer
from site_src.generator.settings import BuildError, Settings
from site_src.generator.site import build_site


def parse_arguments() -> argparse.Namespace:
    site = argparse.ArgumentParser(add_help=False)
    site.add_argument(
        "--out", type=Path, default=Path("public"), metavar="DIR", help="default: public"
    )
    site.add_argument("--base-url", metavar="URL", help="the address of the published site")
    site.add_argument("--contact", help="an email or https address for security.txt")
    site.add_argument("--origin-trial-token", metavar="TOKEN", help="turns WebMCP on for visitors")

    parser = argparse.ArgumentParser(prog="lembar", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build", parents=[site], help="build the site")
    serve = commands.add_parser("serve", parents=[site], help="build it and serve it on loopback")
    serve.add_argument("--port", type=int, help="default: 8000, or any free port")
    return parser.parse_args()


def serve(folder: Path, port: int | None, path: str) -> None:
    with SiteServer(folder, port, path) as server, contextlib.suppress(KeyboardInterrupt):
        print(f"Serving at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def main() -> None:
    arguments = parse_arguments()
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    try:
        settings = Settings.read(
            arguments.base_url, arguments.contact, arguments.origin_trial_token
        )
        build_site(arguments.out, settings)
        if arguments.command == "serve":
            serve(arguments.out, arguments.port, settings.base_path)
    except (BuildError, OSError) as error:
        sys.exit(f"lembar: {error}")


if __name__ == "__main__":
    main()
