"""Tabs on the built site, which is served under a sub-path with no special headers."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.hosting import StaticHost
from tests.support.programs import CHROMIUM_FLAGS, chromium_path
from tests.support.tab import PATIENCE_SECONDS, Tab

DESKTOP = {"width": 1280, "height": 900}

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 4)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": chromium_path(), "args": CHROMIUM_FLAGS}


def _open_tab(browser, host, folder, route="", **context_options):
    context = browser.new_context(**{"viewport": DESKTOP, "locale": "en-GB", **context_options})
    context.set_default_timeout(PATIENCE_SECONDS * 1000 / 2)
    return Tab(context.new_page(), host.url, folder).visit(route)


@pytest.fixture
def host(site):
    """This test's own host, from which `open_tab` and `new_tab` load."""
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def open_tab(browser, host, tmp_path):
    """Makes a first visit to a route. Keyword arguments are those of Playwright's new context."""
    tabs = []

    def open_tab(route="", *, host=host, **context_options):
        tabs.append(_open_tab(browser, host, tmp_path, route, **context_options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [crash for tab in tabs for crash in tab.crashes] == []


@pytest.fixture
def new_tab(open_tab):
    """A first visit to the home page: nothing cached, and an engine still to start."""
    return open_tab()


class WarmTabs:
    """Keeps one tab from test to test, because starting the engine takes longer than most tests."""

    def __init__(self, browser, host, route="", **context_options):
        self.open = partial(_open_tab, browser, host, route=route, **context_options)
        self.tab = None

    def take(self, folder):
        tab, self.tab = self.tab or self.open(folder), None
        tab.folder = folder
        for log in (tab.replies, tab.console, tab.crashes, tab.dialogs):
            log.clear()
        return tab

    def give_back(self, tab):
        tab.accepts_dialogs = True
        tab.page.set_viewport_size(DESKTOP)
        tab.page.evaluate("localStorage.clear()")
        tab.start_over()
        self.tab = tab


@pytest.fixture(scope="session")
def _warm_tabs(browser, site):
    with StaticHost(site) as host:
        yield WarmTabs(browser, host)


@pytest.fixture
def tab(_warm_tabs, tmp_path, request):
    """An empty workspace with a warm engine, on whichever English page the last test left."""
    failures = request.session.testsfailed
    tab = _warm_tabs.take(tmp_path)
    yield tab
    if request.session.testsfailed == failures:
        _warm_tabs.give_back(tab)
    else:
        tab.page.context.close()
    assert tab.crashes == []
