"""Builds the whole site."""

import logging
from collections.abc import Mapping
from pathlib import Path

from lembar.hosts.catalogue import all_tools

from .assets import gather_assets
from .discovery import discovery_files
from .hosting import hosting_files
from .languages import site_languages
from .licences import licence_files
from .npm import node
from .offline import service_worker, web_app_manifest
from .output import check_folder, write_site
from .packs import Content
from .pages import SUMMARY, PageRenderer
from .settings import SOURCES, Settings


def build_site(folder: Path, settings: Settings) -> None:
    check_folder(folder)
    node()  # Said before anything is downloaded, if it is missing.
    files = site_files(settings)
    write_site(folder, files)
    for warning in settings.warnings():
        logging.warning("Note: %s", warning)
    logging.info("Built %d tools, %d files, in %s", len(all_tools()), len(files), folder)


def site_files(settings: Settings) -> dict[str, Content]:
    """In an order that is safe to write over a live site: a page follows all that it names."""
    languages = site_languages()
    assets = gather_assets(languages)
    renderers = [PageRenderer(language, languages, assets, settings) for language in languages]
    pages = {route: html for it in renderers for route, html in it.render_all().items()}
    static = {path.name: path for path in sorted((SOURCES / "static").glob("[!.]*"))}
    manifests = _encoded(
        {f"{it.prefix}manifest.webmanifest": web_app_manifest(it, SUMMARY) for it in languages}
    )
    icons = {name: path for name, path in static.items() if name != "social.png"}
    return {
        **assets.files(),
        **static,
        **manifests,
        **_encoded(licence_files(assets)),
        **_encoded(discovery_files(assets, settings)),
        **_encoded(hosting_files(pages, settings)),
        **_encoded({f"{route}index.html": html for route, html in pages.items()}),
        **_encoded({f"{it.language.prefix}404.html": it.render_not_found() for it in renderers}),
        "sw.js": service_worker(pages, {**icons, **manifests}, assets),
    }


def _encoded(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in files.items()}
