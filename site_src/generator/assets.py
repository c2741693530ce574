"""Gathers every pack, and tells the browser code where each one is."""

import re
from dataclasses import dataclass
from functools import cache

from lembar.hosts.catalogue import all_tools

from .branding import Brand
from .bundles import app_pack, styles_pack, worker_pack
from .components import Component
from .definitions import browser_catalogue
from .languages import SiteLanguage, locales_pack
from .npm import npm_path
from .packs import Content, Pack, declared_packs, read, size
from .python.libraries import python_manifest, python_packs

_STATIC_IMPORT = re.compile(r'(?:from|import)"\./(chunk-\w+\.js)"')


@dataclass(frozen=True)
class Assets:
    packs: dict[str, Pack]

    def url(self, pack: str, file: str = "") -> str:
        """Relative to the site's root."""
        return f"assets/{pack}-{self.packs[pack].hash}/{file}"

    def files(self, *, core_only: bool = False) -> dict[str, Content]:
        return {
            self.url(name, file): content
            for name, pack in self.packs.items()
            if pack.core or not core_only
            for file, content in pack.files.items()
        }

    def startup_chunks(self) -> list[str]:
        """What main.js imports, so that a page can ask for it all at once."""
        script = read(self.packs["app"].files["main.js"]).decode()
        return [self.url("app", name) for name in _STATIC_IMPORT.findall(script)]

    def interface_fonts(self) -> list[str]:
        names = self.packs["styles"].files
        return [self.url("styles", name) for name in names if name.endswith(".woff2")]

    def components(self) -> list[Component]:
        shipped = {component for pack in self.packs.values() for component in pack.components}
        return sorted(shipped, key=lambda it: (it.name.lstrip("@").lower(), it.licence))


@cache
def icon_svg(name: str) -> str:
    svg = npm_path(f"lucide-static/icons/{name}.svg").read_text("utf-8")
    return " ".join(re.sub(r"<!--.*?-->", "", svg).split()).replace("> <", "><")


def gather_assets(languages: list[SiteLanguage], brand: Brand) -> Assets:
    runtime = Assets(
        {
            "worker": worker_pack(),
            "locales": locales_pack(languages),
            **declared_packs(),
            **python_packs(),
        }
    )
    icons = {tool.icon: icon_svg(tool.icon) for tool in all_tools().values()}
    app = app_pack(_manifest(runtime, languages), icons)
    return Assets({**runtime.packs, "app": app, "styles": styles_pack(brand.styles())})


def _manifest(runtime: Assets, languages: list[SiteLanguage]) -> dict[str, object]:
    """The `Manifest` of app/engine/manifest.ts."""
    packs = {
        name: {
            "url": runtime.url(name),
            "files": {file: size(content) for file, content in sorted(pack.files.items())},
        }
        for name, pack in runtime.packs.items()
    }
    locales = {it.code: f"locales/{it.code}.json" for it in languages if it.prefix}
    words = {"locales": locales, "english": languages[0].translations}
    return {**browser_catalogue(), "packs": packs, "python": python_manifest(), **words}
