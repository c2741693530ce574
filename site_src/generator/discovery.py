"""The static files for agents that have not loaded a page."""

import json
import re

from lembar.hosts.catalogue import categories

from . import reference
from .assets import Assets
from .languages import SOURCE_LANGUAGE, SiteLanguage
from .prose import Prose, read_prose
from .settings import BuildSettings

TRUST_ROUTES = ("privacy/", "security/", "developers/mcp/")
INTRODUCTION = """> PDF tools that run wholly in the visitor's browser. No file is uploaded, and there is no API or remote MCP server: an agent in the browser calls the tools through WebMCP.

Open any page in a browser that has WebMCP. The person picks the files. Call `list_pdf_tools`, then `open_pdf_tool`, then the tool by its own name, then `download_result`. No reply holds anything from inside a document, and passwords are typed by the person into the page.

You can still ask by content: "delete the pages that say DRAFT" is `delete_pages` with `containing`, and "fill in my name" is `fill_form` with `answers`. Such a call only proposes. Its reply is `needs_user` / `confirm` whether or not anything matches, the person sees the matches and presses once, and `get_job_status` then gives the result."""  # noqa: E501


def discovery_files(assets: Assets, settings: BuildSettings) -> dict[str, str]:
    english, root = SiteLanguage(SOURCE_LANGUAGE), settings.link("")
    name = settings.brand.name
    trust = {it: read_prose(it, english, assets, name, root=root, home=root) for it in TRUST_ROUTES}
    catalogue = {
        "version": 1,
        "name": name,
        "site_tools": reference.site_tools(),
        "pdf_tools": reference.pdf_tools(),
    }
    webmcp = json.dumps(catalogue, ensure_ascii=False, indent=2) + "\n"
    index = _index(trust, settings)
    return {
        "agents/webmcp.json": webmcp,
        ".well-known/webmcp.json": webmcp,
        "llms.txt": index,
        "llms-full.txt": _in_full(index, trust),
    }


def _index(trust: dict[str, Prose], settings: BuildSettings) -> str:
    def link(title: object, route: str, note: object) -> str:
        return f"- [{title}]({settings.link(route)}): {note}"

    sections = {
        str(category.title): [
            link(tool.title, tool.url, f"`{tool.name}`. {tool.summary}") for tool in category.tools
        ]
        for category in categories()
    }
    sections["Trust"] = [link(page.title, route, page.summary) for route, page in trust.items()]
    sections["Optional"] = [
        link("Everything in one file", "llms-full.txt", "Every option, reply and limit."),
        link("Tool definitions", "agents/webmcp.json", "Each tool's JSON Schema."),
    ]
    blocks = [f"## {title}\n\n" + "\n".join(links) for title, links in sections.items()]
    return "\n\n".join([f"# {settings.brand.name}", INTRODUCTION, *blocks]) + "\n"


def _in_full(index: str, trust: dict[str, Prose]) -> str:
    blocks = [index.strip(), "## Tools on every page"]
    for definition in reference.site_tools():
        blocks += [f"### {definition['name']}", definition["description"]]
        blocks.append(reference.options_table(definition, leave_out=()))
    blocks.append(reference.tool_sections(leave_out=()))
    blocks += [re.sub(r"(?m)^#", "##", page.markdown).strip() for page in trust.values()]
    return "\n\n".join(filter(None, blocks)) + "\n"
