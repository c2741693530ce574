"""The tools as WebMCP registers them, and the catalogue that the browser code is built with."""

from collections.abc import Sequence
from typing import cast

from lembar.base.formats import FORMATS, UNKNOWN_FORMAT
from lembar.base.messages import Message, _
from lembar.framework.declaration import Tool
from lembar.framework.fields import fields_of
from lembar.hosts.catalogue import all_tools, categories

from .manifest import BrowserTool, Catalogue, Definition, FileFormat, InputSchema
from .schema import Json, form_field, option_schema

_READ_ONLY = {"readOnlyHint": True}
_CHANGES_THE_PAGE = {"readOnlyHint": False}
_NAMES_FILES = {"untrustedContentHint": True}
"""Whoever sent a file chose its name."""
_RUNS_A_JOB = {**_CHANGES_THE_PAGE, **_NAMES_FILES}
_CONFIRM = {
    "type": "boolean",
    "description": "Fill in the form and wait for the person to press the button.",
}


def site_definitions() -> list[Definition]:
    """The tools that every page registers. `app/agent/site_tools.ts` carries them out."""
    step = {
        "type": "object",
        "properties": {
            "tool": _text("A PDF tool's name."),
            "options": {"type": "object", "description": "That tool's options."},
            "files": _ids("File ids. An id follows its file from step to step."),
        },
        "required": ["tool"],
    }
    category = {**_text("Describe its tools."), "enum": [found.name for found in categories()]}
    return [
        _definition(
            "list_pdf_tools",
            _("List PDF tools"),
            "Find a PDF tool. With query, the tools that fit a request, or that none does; with "
            "category, a line on each tool; with name, that tool's options; with nothing, all "
            "names. You never read a document, but many tools find words that you name.",
            {
                "query": _text('What is wanted, in plain words: "one file for each payslip".'),
                "category": category,
                "name": _text("Describe this tool's options."),
            },
            _READ_ONLY,
        ),
        _definition(
            "open_pdf_tool",
            _("Open a PDF tool"),
            "Show a PDF tool's page, keeping the files. That tool can then be called by its name.",
            {"name": _text("A name from list_pdf_tools, such as merge_pdf.")},
            _CHANGES_THE_PAGE,
            required=["name"],
        ),
        _definition(
            "list_loaded_files",
            _("List loaded files"),
            "List the current files in the order shown: id, name, size, page count and state, "
            "never content. Only the person can add files.",
            {
                "offset": {"type": "integer", "minimum": 0, "description": "Files to skip."},
                "name_contains": _text("Only files with this in their name."),
            },
            {**_READ_ONLY, **_NAMES_FILES},
        ),
        _definition(
            "get_job_status",
            _("Get a job's status"),
            "Get the reply of a job, whoever started it. Waits up to 20 seconds while the job "
            "runs or waits for the person.",
            {"job": _text("A job id. Default: the latest.")},
            {**_READ_ONLY, **_NAMES_FILES},
        ),
        _definition(
            "cancel_job",
            _("Cancel a job"),
            "Stop a job that is running or waiting. The files stay as they were.",
            {"job": _text("A job id. Default: the running or waiting one.")},
            _RUNS_A_JOB,
        ),
        _definition(
            "undo_last_step",
            _("Undo the last step"),
            "Bring back the files as they were before the last finished job.",
            {"job": _text("Undo only if this job is the last.")},
            _RUNS_A_JOB,
        ),
        _definition(
            "run_workflow",
            _("Run a workflow"),
            "Run several PDF tools in a row as one job, each on the results of the one before. "
            "Checks every step first; all or nothing.",
            {
                "steps": {"type": "array", "items": step, "description": "The steps, in order."},
                "confirm": _CONFIRM,
            },
            _RUNS_A_JOB,
            required=["steps"],
        ),
        _definition(
            "download_result",
            _("Download the result"),
            "Start one download to the person's device: the latest result, or one ZIP if that is "
            "several files. Call it once, after the last step.",
            {
                "files": _ids("File ids. Default: the latest result."),
                "name": _text("A file name for the download."),
            },
            {**_RUNS_A_JOB, "consequentialHint": True},
        ),
    ]


def tool_definition(tool: Tool) -> Definition:
    fields = [field for field in fields_of(tool.options_type) if field.option.access != "person"]
    properties = {
        **{field.name: option_schema(field) for field in fields},
        "files": _ids("File ids, in order. Default: every current file that the tool accepts."),
        "confirm": _CONFIRM,
    }
    required = [field.name for field in fields if field.required]
    return _definition(tool.name, tool.title, tool.description, properties, _RUNS_A_JOB, required)


def browser_catalogue() -> Catalogue:
    return {
        "categories": [{"name": c.name, "title": c.title.template} for c in categories()],
        "tools": [_browser_tool(tool) for tool in all_tools().values()],
        "siteTools": site_definitions(),
        "formats": [
            cast(FileFormat, {**it._asdict(), "kind": it.kind, "label": it.label.template})
            for it in (*FORMATS, UNKNOWN_FORMAT)
        ],
    }


def _browser_tool(tool: Tool) -> BrowserTool:
    return {
        "name": tool.name,
        "category": tool.category,
        "url": tool.url,
        "title": tool.title.template,
        "summary": tool.summary.template,
        "action": tool.action.template,
        "keywords": tool.keywords.template,
        "icon": tool.icon,
        "accepts": tool.accepts,
        "eachFile": tool.each_file,
        "minFiles": tool.min_files,
        "maxFiles": tool.max_files,
        "exports": tool.exports,
        "keepsBytes": tool.keeps_bytes,
        "takesDamaged": tool.takes_damaged,
        "leastPagesInShare": tool.divides.least_pages if tool.divides else None,
        "usuallyShares": bool(tool.divides and tool.divides.is_usual),
        "sharesBatches": tool.shares_batches,
        "preloads": bool(tool.preloads),
        "takesPhotos": tool.takes_photos,
        "removesLock": tool.lock == "removed",
        "asks": {"code": tool.asks.code, "message": tool.asks.message.template}
        if tool.asks
        else None,
        "appends": {"change": tool.appends.change, "unless": tool.appends.unless}
        if tool.appends
        else None,
        "presets": [{"title": it.title.template, "options": it.options} for it in tool.presets],
        "chosenPages": tool.chosen_pages,
        "panel": tool.panel,
        "resultPanel": tool.result_panel,
        "implies": tool.implies,
        "fields": [form_field(field) for field in fields_of(tool.options_type)],
        "definition": tool_definition(tool),
    }


def _definition(
    name: str,
    title: Message,
    description: str,
    properties: Json,
    annotations: Json,
    required: Sequence[str] = (),
) -> Definition:
    schema: InputSchema = {
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }
    if required:
        schema["required"] = list(required)
    return {
        "name": name,
        "title": title.template,
        "description": description,
        "inputSchema": schema,
        "annotations": annotations,
    }


def _text(description: str) -> Json:
    return {"type": "string", "description": description}


def _ids(description: str) -> Json:
    return {"type": "array", "items": {"type": "string"}, "description": description}
