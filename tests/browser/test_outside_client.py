"""`chrome-devtools-mcp`, a real MCP server for browsers, drives the site over stdio."""

import itertools
import json
import os
import re
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.documents import numbered
from tests.support.programs import CHROMIUM_FLAGS, chromium_path
from tests.support.readers import page_texts

PROJECT = Path(__file__).parents[2]
SERVER = PROJECT / "node_modules/.bin/chrome-devtools-mcp"


def documented_flags(page="README.md"):
    """The server's own, without those for a Chrome that it starts."""
    block = re.search(r"```json\n(.*?)```", (PROJECT / page).read_text("utf-8"), re.DOTALL)[1]
    _package, *flags = json.loads(block)["mcpServers"]["lembar"]["args"]
    return [flag for flag in flags if not flag.startswith("--chromeArg")]


class McpClient:
    def __init__(self, process):
        self.process = process
        self.ids = itertools.count(1)
        client = {"name": "lembar-tests", "version": "1"}
        self.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.send({"method": "notifications/initialized"})

    def send(self, message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def request(self, method, /, **params):
        number = next(self.ids)
        self.send({"id": number, "method": method, "params": params})
        answers = map(json.loads, self.process.stdout)
        return next(answer for answer in answers if answer.get("id") == number)["result"]

    def use(self, tool, /, **arguments):
        result = self.request("tools/call", name=tool, arguments=arguments)
        assert not result.get("isError"), result
        return result["content"][0]["text"]

    def call_page_tool(self, tool, /, **arguments):
        text = self.use("execute_webmcp_tool", toolName=tool, input=json.dumps(arguments))
        return json.JSONDecoder().raw_decode(text, text.index("{"))[0]["output"]


@pytest.fixture
def page_and_client(browser_type, host, tmp_path):
    profile = tmp_path / "profile"
    flags = [*CHROMIUM_FLAGS, "--remote-debugging-port=0"]
    context = browser_type.launch_persistent_context(
        profile, executable_path=chromium_path(), args=flags
    )
    page = context.pages[0]
    page.goto(host.url)
    port = (profile / "DevToolsActivePort").read_text().split()[0]
    with subprocess.Popen(
        [SERVER, f"--browserUrl=http://127.0.0.1:{port}", *documented_flags()],
        env={**os.environ, "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield page, McpClient(process)
        process.terminate()
    context.close()


def test_the_documented_set_up_has_no_tool_that_reads_the_page(page_and_client):
    _page, client = page_and_client
    offered = {tool["name"] for tool in client.request("tools/list")["tools"]}
    assert offered == {"list_webmcp_tools", "execute_webmcp_tool"}
    for language in ("en", "id"):
        assert documented_flags(f"site_src/content/{language}/mcp.md") == documented_flags()


def test_the_readmes_request_by_content(page_and_client, tmp_path):
    page, client = page_and_client
    page.locator("input[type=file]").first.set_input_files(
        numbered(tmp_path / "pay.pdf", 2, "Employee: No")
    )
    found = client.call_page_tool("list_pdf_tools", query="one file for each payslip")
    assert "split_pdf" in found["tools"]
    client.call_page_tool("open_pdf_tool", name="split_pdf")
    reply = client.call_page_tool("split_pdf", mode="text", name_after="Employee:")
    while reply["status"] == "running":
        reply = client.call_page_tool("get_job_status")
    assert (reply["status"], reply["code"]) == ("needs_user", "confirm")

    page.get_by_text("This makes 2 files.").wait_for()
    page.locator("main form [type=submit]").click()
    while reply["status"] != "done":
        reply = client.call_page_tool("get_job_status")
    assert [file["name"] for file in reply["files"]] == ["pay-page-1.pdf", "pay-page-2.pdf"]
    with page.expect_download() as started:
        client.call_page_tool("download_result")
    assert ZipFile(started.value.path()).namelist() == ["pay-No 1.pdf", "pay-No 2.pdf"]


def test_it_lists_the_tools_and_completes_a_merge(page_and_client, tmp_path):
    page, client = page_and_client
    picked = [numbered(tmp_path / "a.pdf", 2), numbered(tmp_path / "b.pdf", 1, "Back")]
    page.locator("input[type=file]").first.set_input_files(picked)

    assert "open_pdf_tool" in client.use("list_webmcp_tools")
    assert client.call_page_tool("open_pdf_tool", name="merge_pdf")["status"] == "done"
    assert "merge_pdf" in client.use("list_webmcp_tools")
    reply = client.call_page_tool("merge_pdf")
    while reply["status"] == "running":
        reply = client.call_page_tool("get_job_status")
    assert [file["page_count"] for file in reply["files"]] == [3]

    with page.expect_download() as started:
        assert client.call_page_tool("download_result")["status"] == "done"
    started.value.save_as(tmp_path / "merged.pdf")
    assert page_texts(tmp_path / "merged.pdf") == ["Leaf 1", "Leaf 2", "Back 1"]
