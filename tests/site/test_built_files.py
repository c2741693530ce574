"""What a build holds: pages, discovery files and hosting files."""

import json
import re
from datetime import UTC, datetime, timedelta
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

import jsonschema
import pytest

from lembar.hosts.catalogue import all_tools
from site_src.generator import reference
from site_src.generator.languages import site_languages
from site_src.generator.manual import MANUAL, manual_text
from site_src.generator.packs import read
from site_src.generator.refusals import refusal_templates
from site_src.generator.settings import BuildSettings
from site_src.generator.site import site_files
from site_src.generator.typescript import TYPES_FILE, python_types

BASE_URL = "https://example.org/pdf/"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append({"tag": tag, **dict(attributes)})

    def where(self, **wanted):
        return [tag for tag in self.found if wanted.items() <= tag.items()]


@pytest.fixture(scope="module")
def pages(site):
    """Each page's tags, by its route."""
    return {
        path.relative_to(site).as_posix().removesuffix("index.html"): Tags(path.read_text())
        for path in site.rglob("index.html")
    }


@pytest.fixture(scope="module")
def published():
    files = site_files(BuildSettings.read(BASE_URL, "security@example.org", 'a"token'))
    return lambda name: read(files[name]).decode()


def test_every_link_is_relative_and_leads_somewhere(site, pages):
    for route, tags in pages.items():
        for link in {tag.get("href") or tag.get("src") or "" for tag in tags.found}:
            if not link.startswith(("https://", "mailto:")):
                target = urljoin(BASE_URL + route, link)
                assert target.startswith(BASE_URL), (route, link)
                path, _, anchor = target.removeprefix(BASE_URL).partition("#")
                assert path in pages or (site / path).is_file(), (route, link)
                assert not anchor or pages[path].where(id=anchor), (route, link)


def test_every_page_has_one_heading_the_policy_and_nothing_inline(pages):
    for route, tags in pages.items():
        assert len(tags.where(tag="h1")) == 1, route
        (policy,) = tags.where(**{"http-equiv": "Content-Security-Policy"})
        assert policy["content"].startswith("default-src 'self';")
        assert all("src" in script for script in tags.where(tag="script")), route
        assert not any("style" in tag for tag in tags.found), route


def test_every_page_exists_in_every_language(pages):
    codes = [language.code for language in site_languages()]
    for route, tags in pages.items():
        alternates = {
            tag["hreflang"]: tag["href"] for tag in tags.where(tag="link", rel="alternate")
        }
        assert list(alternates) == [*codes, "x-default"]
        (html,) = tags.where(tag="html")
        assert urljoin(BASE_URL + route, alternates[html["lang"]]) == BASE_URL + route


def test_it_fits_static_hosts(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert max(path.stat().st_size for path in files) < 25 * 2**20
    assert not [path for path in files if path.suffix == ".mjs"]
    assert {".nojekyll", "_headers", "404.html", "robots.txt"} <= {path.name for path in files}


def test_the_catalogue_is_published_twice_with_valid_schemas(site):
    text = (site / "agents/webmcp.json").read_bytes()
    assert text == (site / ".well-known/webmcp.json").read_bytes()
    catalogue = json.loads(text)
    assert [tool["name"] for tool in catalogue["pdf_tools"]] == list(all_tools())
    for tool in catalogue["site_tools"] + catalogue["pdf_tools"]:
        jsonschema.Draft202012Validator.check_schema(tool["inputSchema"])
    for tool in catalogue["pdf_tools"]:
        assert (site / tool["url"] / "index.html").is_file()


def test_llms_files_cover_every_tool_and_option(site):
    short, full = ((site / name).read_text() for name in ("llms.txt", "llms-full.txt"))
    assert short.startswith("# Lembar\n\n> ")
    assert full.startswith(short.strip())
    assert all(f"({route})" in short for route in ("privacy/", "security/", "developers/mcp/"))
    for tool in reference.pdf_tools():
        assert f"({tool['url']})" in short
        section = full.partition(f"`{tool['name']}`, at")[2].partition("\n#")[0]
        assert all(f"`{option}`" in section for option in tool["inputSchema"]["properties"])


def test_the_security_page_names_every_refusal(site):
    page = (site / "security/index.html").read_text()
    assert {"too_large", "no_pages_left", "missing_glyphs"} <= refusal_templates().keys()
    assert [code for code in refusal_templates() if f"<code>{code}</code>" not in page] == []


def test_licences_cover_what_ships_and_none_is_gpl(site):
    page = (site / "licences/index.html").read_text()
    for name in ("CPython", "pyodide", "pypdf", "pypdfium2", "preact", "lucide-static"):
        assert f">{name}</a>" in page
    assert not re.search(r"\bA?GPL-", page)
    linked = set(re.findall(r'href="(?:\.\./licences/)?([\w-]+\.txt)"', page))
    assert len(linked) > 20
    assert all((site / "licences" / name).stat().st_size > 500 for name in linked)


def test_the_manual_is_current():
    assert MANUAL.read_text("utf-8") == manual_text(), "Run `make generated`."


def test_a_published_page_names_its_address_and_token(published):
    tags = Tags(published("merge-pdf/index.html"))
    assert tags.where(rel="canonical", href=f"{BASE_URL}merge-pdf/")
    assert tags.where(property="og:image", content=f"{BASE_URL}social.png")
    assert tags.where(**{"http-equiv": "origin-trial", "content": 'a"token'})


def test_the_page_for_a_missing_address_works_at_any_depth(published):
    tags = Tags(published("404.html"))
    (styles,) = tags.where(rel="stylesheet")
    assert styles["href"].startswith(urlsplit(BASE_URL).path + "assets/")
    assert tags.where(name="robots", content="noindex")


def test_the_sitemap_lists_every_page(published, pages):
    listed = {url[0].text for url in ElementTree.fromstring(published("sitemap.xml"))}
    assert listed == {BASE_URL + route for route in pages}
    assert f"Sitemap: {BASE_URL}sitemap.xml" in published("robots.txt")


def test_security_txt_has_a_contact_and_expires_within_a_year(published):
    fields = dict(line.split(": ") for line in published(".well-known/security.txt").splitlines())
    assert fields["Contact"] == "mailto:security@example.org"
    left = datetime.fromisoformat(fields["Expires"]) - datetime.now(UTC)
    assert timedelta(0) < left < timedelta(days=365)


def test_the_browsers_types_are_those_of_python():
    assert TYPES_FILE.read_text("utf-8") == python_types(), "Run `make generated`."
