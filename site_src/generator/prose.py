"""The prose pages: Markdown in `content/<language>/`, with Jinja for the generated parts."""

import re
from dataclasses import dataclass
from functools import partial

from jinja2 import Environment, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from . import reference
from .assets import Assets
from .languages import SOURCE_LANGUAGE, SiteLanguage
from .licences import licence_path
from .refusals import refusal_list
from .settings import SOURCES

CONTENT = SOURCES / "content"
PROSE_ROUTES = ("privacy/", "security/", "developers/", "developers/mcp/", "licences/")


@dataclass(frozen=True)
class Prose:
    markdown: str
    html: str
    language: SiteLanguage
    """English, where the page has no translation."""

    @property
    def title(self) -> str:
        return self._first("h1")

    @property
    def summary(self) -> str:
        return self._first("p")

    def _first(self, tag: str) -> str:
        return Markup(self.html.partition(f"</{tag}>")[0].rpartition(f"<{tag}>")[2]).striptags()


def prose_file(route: str) -> str:
    return route.split("/")[-2] + ".md"


def read_prose(
    route: str, language: SiteLanguage, assets: Assets, site_name: str, *, root: str, home: str
) -> Prose:
    """`root` and `home` are the URLs by which it links to the site's root and its language's."""
    if not (CONTENT / language.code / prose_file(route)).exists():
        language = SiteLanguage(SOURCE_LANGUAGE)
    path = CONTENT / language.code / prose_file(route)
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    markdown = templates.from_string(path.read_text("utf-8")).render(
        site_name=re.sub(r"[\\`*_\[\]<>&|!#]", r"\\\g<0>", site_name),
        root=root,
        home=home,
        refusals=partial(refusal_list, language),
        reference=reference,
        components=assets.components(),
        licence_path=licence_path,
    )
    return Prose(markdown, _as_html(markdown), language)


def _as_html(markdown: str) -> str:
    html: str = MarkdownIt("commonmark").enable("table").render(markdown)
    # What scrolls sideways must be within the keyboard's reach.
    html = html.replace("<pre>", '<pre tabindex="0">')
    html = html.replace("<table>", '<div class="table-scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return re.sub(r"<h2>(.*?)</h2>", _with_anchor, html)


def _with_anchor(heading: re.Match[str]) -> str:
    anchor = re.sub(r"\W+", "-", Markup(heading[1]).striptags().lower()).strip("-")
    return f'<h2 id="{anchor}">{heading[1]}</h2>'
