"""A person's hands and eyes on the page grid and the page editor."""

import base64
import io

from PIL import Image
from playwright.sync_api import expect


def field(page, label):
    return page.locator("main form").get_by_label(label, exact=True)


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    overflow = page.locator("html").evaluate("root => root.scrollWidth - root.clientWidth")
    assert overflow == 0, f"{page.url} is {overflow} px too wide"


def follow(page, name):
    """A link of the masthead, which is in the toolbar's menu while a document fills the window."""
    if page.get_by_role("banner").is_visible():
        page.get_by_role("banner").get_by_role("link", name=name).click()
    else:
        page.locator("[popovertarget=more]").click()
        page.locator("#more").get_by_role("link", name=name).click()


def open_drawer(page, name):
    """`files`, `history` or `activity`."""
    button = page.locator(f".drawer-button.{name}")
    if button.get_attribute("aria-expanded") == "false":
        button.click()


def tile(page, place):
    """The grid's tile at this place, counted from 1."""
    return page.locator(f".tiles [role=option][aria-posinset='{place}']")


def middle_of(locator, across=0.5):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def touch(tab, phase, *spots):
    """Chromium's own touch input: `phase` is Start, Move or End."""
    points = [{"x": x, "y": y} for x, y in spots]
    event = {"type": f"touch{phase}", "touchPoints": points}
    tab.agent.devtools.send("Input.dispatchTouchEvent", event)


def drag_by_finger(tab, start, end):
    touch(tab, "Start", start)
    for step in range(1, 5):
        touch(tab, "Move", tuple(a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)))
    touch(tab, "End")


def picture_on(canvas):
    address = canvas.evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


class Stage:
    """The large view of a page, which is `width` points wide as it is seen."""

    def __init__(self, page, width, number=1):
        self.page, self.width, self.number = page, width, number

    @property
    def sheet(self):
        return self.page.locator(f".viewer-sheet[aria-label^='Page {self.number} of']")

    def settle(self):
        expect(self.sheet.locator("canvas").first).to_be_visible()
        expect(self.sheet).to_have_attribute("aria-busy", "false")
        return self

    def whole(self):
        """Zooms out until all of the page is in view."""
        view = self.page.locator(".viewer-view")
        while self.settle().sheet.bounding_box()["height"] > view.bounding_box()["height"] - 30:
            self.page.get_by_role("button", name="Zoom out").click()
        return self.turn_to(self.number) if self.page.get_by_label("Page shown").count() else self

    def turn_to(self, number, width=None):
        field = self.page.get_by_label("Page shown")
        field.fill(str(number))
        field.press("Enter")
        self.width, self.number = width or self.width, number
        return self.settle()

    def picture(self):
        """What is shown, at one pixel a point."""
        image = picture_on(self.settle().sheet.locator("canvas").first)
        return image.resize((self.width, round(image.height * self.width / image.width)))

    def spot(self, x, y):
        """Where a point of the page is in the window."""
        box = self.sheet.bounding_box()
        scale = box["width"] / self.width
        return box["x"] + x * scale, box["y"] + y * scale

    def place_of(self, element):
        """Where the middle of an element is on the page."""
        shares = element.evaluate(
            """element => {
                const box = element.getBoundingClientRect();
                const sheet = element.closest(".viewer-sheet").getBoundingClientRect();
                const middle = [box.x + box.width / 2 - sheet.x, box.y + box.height / 2 - sheet.y];
                return middle.map((length) => length / sheet.width);
            }"""
        )
        return tuple(share * self.width for share in shares)

    def drag(self, start, end):
        drag(self.page, self.spot(*start), self.spot(*end))
