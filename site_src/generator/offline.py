"""The web app manifest, and the service worker with the list of all that it may fetch."""

import json
from collections.abc import Mapping

from lembar.base.messages import Message
from lembar.hosts.catalogue import all_tools
from lembar.hosts.native.cache import digest

from .assets import Assets
from .branding import Brand
from .bundles import service_worker_script
from .languages import SiteLanguage
from .packs import Content, read, size

ICONS = (
    ("icon-192.png", "192x192", "any"),
    ("icon-512.png", "512x512", "any"),
    ("icon-maskable-512.png", "512x512", "maskable"),
)


def web_app_manifest(language: SiteLanguage, description: Message, brand: Brand) -> str:
    root, logo = "../" if language.prefix else "./", brand.logo
    icons = [(logo.file, logo.sizes, "any")] if logo else ICONS
    media_type = logo.media_type if logo else "image/png"
    manifest = {
        "name": brand.name,
        "short_name": brand.name,
        "description": language.say(description),
        "lang": language.code,
        "dir": language.direction,
        "start_url": "./",
        "scope": root,
        "display": "standalone",
        "theme_color": brand.theme_colour,
        "background_color": brand.theme_colour,
        "icons": [
            {"src": root + name, "sizes": sizes, "type": media_type, "purpose": purpose}
            for name, sizes, purpose in icons
        ],
        "shortcuts": [
            {"name": language.say(tool.title), "url": tool.url}
            for tool in all_tools().values()
            if tool.popular
        ],
        "file_handlers": [{"action": "./", "accept": {"application/pdf": [".pdf"]}}],
        # Navigating the open window would throw away the documents that it holds.
        "launch_handler": {"client_mode": "focus-existing"},
    }
    return json.dumps(manifest, ensure_ascii=False, indent=2)


def service_worker(
    pages: Mapping[str, str],
    others: Mapping[str, Content],
    assets: Assets,
    languages: list[SiteLanguage],
) -> bytes:
    """`pages` are by route, and `others` are the unhashed files that pages need."""
    hashed, core = assets.files(), assets.files(core_only=True)
    listing = {
        "version": digest(*hashed, *pages, *pages.values(), *map(read, others.values())),
        "entryPoints": [assets.url("app"), assets.url("styles")],
        "pages": list(pages),
        "core": [*others, *core],
        "translations": {
            it.prefix: assets.url("locales", f"{it.code}.json") for it in languages[1:]
        },
        "sizes": {url: size(content) for url, content in hashed.items()},
    }
    return service_worker_script(listing)
