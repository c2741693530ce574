"""Builds the whole site."""

import logging
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from lembar.hosts.catalogue import CATEGORY_NAMES, all_tools, offering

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
from .settings import SOURCES, BuildError, BuildSettings


def build_site(folder: Path, settings: BuildSettings) -> None:
    check_folder(folder)
    node()  # Said before anything is downloaded, if it is missing.
    with offering(_chosen_tools(settings)):
        files, count = site_files(settings), len(all_tools())
    write_site(folder, files)
    for warning in settings.warnings():
        logging.warning("Note: %s", warning)
    logging.info("Built %d tools, %d files, in %s", count, len(files), folder)


def _chosen_tools(settings: BuildSettings) -> list[str]:
    known = [*CATEGORY_NAMES, *all_tools()]
    chosen = [name.lower().replace("-", "_") for name in settings.tools]
    for name in chosen:
        if name not in known:
            near = get_close_matches(name, known, cutoff=0.5) or CATEGORY_NAMES
            raise BuildError(
                f"--tools: there is no tool or category {name}. Try {', '.join(near)}."
            )
    return chosen or known


def site_files(settings: BuildSettings) -> dict[str, Content]:
    """In an order that is safe to write over a live site: a page follows all that it names."""
    brand = settings.brand
    languages = site_languages(settings.languages, brand.name)
    assets = gather_assets(languages, brand)
    renderers = [PageRenderer(language, languages, assets, settings) for language in languages]
    pages = {route: html for it in renderers for route, html in it.render_all().items()}
    static: dict[str, Content] = {it.name: it for it in sorted((SOURCES / "static").glob("[!.]*"))}
    icons = {name: content for name, content in static.items() if name != "social.png"}
    if not brand.is_own:
        static = icons = {brand.logo.file: brand.logo.data} if brand.logo else icons
    manifests = _encoded(
        {
            f"{it.prefix}manifest.webmanifest": web_app_manifest(it, SUMMARY, brand)
            for it in languages
        }
    )
    return {
        **assets.files(),
        **static,
        **manifests,
        **_encoded(licence_files(assets)),
        **_encoded(discovery_files(assets, settings)),
        **_encoded(hosting_files(pages, settings)),
        **_encoded({f"{route}index.html": html for route, html in pages.items()}),
        **_encoded({f"{it.language.prefix}404.html": it.render_not_found() for it in renderers}),
        "sw.js": service_worker(pages, {**icons, **manifests}, assets, languages),
    }


def _encoded(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in files.items()}
