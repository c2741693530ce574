"""Renders every route of one language as a complete HTML file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from lembar.base.messages import _
from lembar.framework.declaration import Tool
from lembar.hosts.catalogue import all_tools, categories

from .assets import Assets, icon_svg
from .hosting import CONTENT_SECURITY_POLICY
from .languages import SiteLanguage
from .prose import PROSE_ROUTES, Prose, read_prose
from .settings import SOURCES, BuildSettings

TAGLINE = _("PDF tools that never upload your files")
SUMMARY = _(
    "Merge, split, compress, sign and convert PDFs in your browser. Free, with no account, "
    "and your files never leave your device."
)
WORKFLOWS_SUMMARY = _(
    "Line up several tools, run them with one press, and keep the steps for next time."
)


@dataclass(frozen=True)
class Page:
    route: str
    """Relative to its language's root."""
    template: str
    title: str
    description: str
    tool: Tool | None = None
    prose: Prose | None = None


def way_up(route: str) -> str:
    """The relative URL of the folder that `route` starts from."""
    return "../" * route.count("/") or "./"


@dataclass(frozen=True)
class PageRenderer:
    language: SiteLanguage
    languages: list[SiteLanguage]
    assets: Assets
    settings: BuildSettings

    def render_all(self) -> dict[str, str]:
        """Each page's HTML, by its route from the site's root."""
        routes = {self.language.prefix + page.route: page for page in self._pages()}
        return {
            route: self._render(page, way_up(route), way_up(page.route))
            for route, page in routes.items()
        }

    def render_not_found(self) -> str:
        """Hosts serve this page at any depth, so it alone cannot use relative URLs."""
        say, root = self.language.say, self.settings.base_path
        page = Page("", "not_found.html", self._title(say(_("Page not found"))), say(SUMMARY))
        return self._render(page, root, root + self.language.prefix, is_listed=False)

    def _pages(self) -> Iterator[Page]:
        say = self.language.say
        yield Page("", "home.html", f"{self.settings.brand.name}: {say(TAGLINE)}", say(SUMMARY))
        for tool in all_tools().values():
            title = say(_("{tool}, right in your browser", tool=tool.title))
            yield Page(tool.url, "tool.html", self._title(title), say(tool.summary), tool)
        title = self._title(say(_("Workflows")))
        yield Page("workflows/", "workflows.html", title, say(WORKFLOWS_SUMMARY))
        for route in PROSE_ROUTES:
            root = way_up(self.language.prefix + route)
            name = self.settings.brand.name
            prose = read_prose(
                route, self.language, self.assets, name, root=root, home=way_up(route)
            )
            title = self._title(prose.title)
            yield Page(route, "prose.html", title, prose.summary, prose=prose)

    def _title(self, subject: str) -> str:
        return f"{subject} · {self.settings.brand.name}"

    def _render(self, page: Page, root: str, home: str, *, is_listed: bool = True) -> str:
        context = {**vars(page), "root": root, "home": home}
        head = self._templates.get_template("head.html").render(context, is_listed=is_listed)
        return self._templates.get_template(page.template).render(context, head=Markup(head))

    @cached_property
    def _templates(self) -> Environment:
        templates = Environment(
            loader=FileSystemLoader([SOURCES / "templates", SOURCES / "generator"]),
            extensions=["jinja2.ext.i18n"],
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.globals.update(
            gettext=self.language.gettext,
            t=self.language.say,
            icon=lambda name: Markup(icon_svg(name)),
            language=self.language.code,
            direction=self.language.direction,
            prefix=self.language.prefix,
            languages=self.languages,
            language_offer=_("Use Lembar in English"),
            categories=categories(),
            assets=self.assets,
            settings=self.settings,
            brand=self.settings.brand,
            policy=CONTENT_SECURITY_POLICY,
        )
        return templates
