"""One browser tab, with a person at the page and an agent at Chromium's own WebMCP."""

import os
import tempfile
import time
import zipfile
from pathlib import Path

PATIENCE_SECONDS = int(os.environ.get("LEMBAR_TEST_PATIENCE", 120))
"""Only a failing test waits this long, so it is set for a machine that is very busy."""


class Agent:
    """Lists and calls a page's tools from outside, through the DevTools domain `WebMCP`."""

    def __init__(self, page):
        self.tools = {}
        self.responses = {}
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.on("WebMCP.toolsAdded", self._add)
        self.devtools.on("WebMCP.toolsRemoved", self._remove)
        self.devtools.on("WebMCP.toolResponded", self._respond)
        self.devtools.on("Page.frameNavigated", self._forget)
        self.devtools.send("Page.enable")
        self.devtools.send("WebMCP.enable")

    def invoke(self, name, arguments):
        request = {"frameId": self.tools[name]["frameId"], "toolName": name, "input": arguments}
        return self.devtools.send("WebMCP.invokeTool", request)["invocationId"]

    def abort(self, call):
        self.devtools.send("WebMCP.cancelInvocation", {"invocationId": call})

    def _add(self, event):
        for tool in event["tools"]:
            self.tools[tool["name"]] = tool

    def _remove(self, event):
        for tool in event["tools"]:
            self.tools.pop(tool["name"], None)

    def _respond(self, event):
        self.responses[event["invocationId"]] = event

    def _forget(self, event):
        if "parentId" not in event["frame"]:
            self.tools.clear()


class Tab:
    def __init__(self, page, root, folder):
        self.page = page
        self.root = root
        self.folder = folder
        """Where downloads are saved."""
        self.agent = Agent(page)
        self.replies = []
        self.console = []
        self.crashes = []
        """Exceptions that the page did not catch. Any of them fails the test."""
        page.on("console", lambda message: self.console.append(message.text))
        page.on("pageerror", lambda error: self.crashes.append(error.stack or error.words))
        page.on("dialog", self._answer_dialog)
        self.dialogs = []
        """The type of each dialog that was shown, such as `confirm` or `beforeunload`."""
        self.accepts_dialogs = True

    def _answer_dialog(self, dialog):
        self.dialogs.append(dialog.type)
        dialog.accept() if self.accepts_dialogs else dialog.dismiss()

    def visit(self, route=""):
        """A real navigation, which loses the files and the engine."""
        self.page.goto(self.root + route)
        self.wait_until(lambda: "list_loaded_files" in self.agent.tools)
        return self

    def wait_until(self, condition):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            assert time.monotonic() < give_up, (
                f"Waited in vain. Console: {self.console + self.crashes}"
            )
            self.page.wait_for_timeout(25)
        return found

    def begin(self, tool, /, **arguments):
        """Starts a call, for `reply_to` or `agent.abort`."""
        self.wait_until(lambda: tool in self.agent.tools)
        return self.agent.invoke(tool, arguments)

    def reply_to(self, call):
        response = self.wait_until(lambda: self.agent.responses.get(call))
        assert response["status"] == "Completed", response
        self.replies.append(response["output"])
        return response["output"]

    def call(self, tool, /, **arguments):
        return self.reply_to(self.begin(tool, **arguments))

    def open(self, tool):
        """Swaps to the tool's page, keeping the files."""
        reply = self.call("open_pdf_tool", name=tool)
        assert reply["status"] == "done", reply

    def run(self, tool, /, **options):
        """Opens and calls a tool, and gives its first reply that is not `running`."""
        if tool not in self.agent.tools:
            self.open(tool)
        reply = self.call(tool, **options)
        return self.finish() if reply["status"] == "running" else reply

    def finish(self):
        """The latest job's reply, once it has stopped running."""

        def stopped():
            reply = self.call("get_job_status")
            return reply["status"] != "running" and reply

        return self.wait_until(stopped)

    def files(self):
        found, offset = [], 0
        while offset is not None:
            reply = self.call("list_loaded_files", offset=offset)
            found += reply["files"]
            offset = reply.get("next_offset")
        return found

    def pick(self, *paths):
        """Picks files as the person does, and gives the current files once they have loaded."""
        expected = len(self.files()) + len(paths)
        self.page.locator("input[type=file]").first.set_input_files(paths)

        def loaded():
            files = self.files()
            return len(files) >= expected and all(f["state"] != "loading" for f in files) and files

        return self.wait_until(loaded)

    def unlock(self, password):
        """Types the right password of the first locked file."""

        def still_shut():
            return sum(file["state"] in ("locked", "loading") for file in self.files())

        before = still_shut()
        field = self.page.locator("input[type=password]:visible").first
        field.fill(password)
        field.press("Enter")
        self.wait_until(lambda: still_shut() < before)

    def press_run(self):
        """Presses the form's button, and gives the job's reply."""
        self.page.locator("main form button[type=submit]:visible").first.click()
        return self.finish()

    def download(self, **arguments):
        """The latest result's files. A ZIP is unpacked, in its order."""
        self.page.locator("h1").first.click()  # A browser allows one download for each click.
        with self.page.expect_download() as started:
            reply = self.call("download_result", **arguments)
            assert reply["status"] == "done", reply
        return self.save(started.value)

    def save(self, download):
        path = Path(tempfile.mkdtemp(dir=self.folder), download.suggested_filename)
        download.save_as(path)
        if path.suffix != ".zip":
            return [path]
        with zipfile.ZipFile(path) as archive:
            return [Path(archive.extract(name, path.parent)) for name in archive.namelist()]

    def make(self, tool, /, *paths, **options):
        """Picks, runs and downloads."""
        self.pick(*paths)
        reply = self.run(tool, **options)
        assert reply["status"] == "done", reply
        return self.download()

    def start_over(self, label="Start over"):
        button = self.page.get_by_role("button", name=label).first
        if self.files() or button.is_visible():
            button.click()
            self.wait_until(lambda: not self.files())
