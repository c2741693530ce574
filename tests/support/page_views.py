"""A person's hands and eyes on the page grid and the page editor."""

import base64
import io

from PIL import Image
from playwright.sync_api import expect


def field(page, label):
    return page.locator("main form").get_by_label(label, exact=True)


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

    def __init__(self, page, width):
        self.page, self.width = page, width
        self.view = page.locator(".viewer-view")
        self.sheet = page.locator(".viewer-sheet")

    def settle(self):
        expect(self.sheet.locator("canvas")).to_be_visible()
        expect(self.view).to_have_attribute("aria-busy", "false")
        self.view.evaluate("view => view.scrollIntoView({block: 'center', behavior: 'instant'})")
        return self

    def turn_to(self, number, width=None):
        field = self.page.get_by_label("Page shown")
        field.fill(str(number))
        field.press("Enter")
        expect(self.page.get_by_role("group", name=f"Page {number} of")).to_be_visible()
        self.width = width or self.width
        return self.settle()

    def picture(self):
        """What is shown, at one pixel a point."""
        image = picture_on(self.settle().sheet.locator("canvas"))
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
