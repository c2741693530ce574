/** What is wrong with the screen as it stands, each fault in a few words. */
(mainAction) => {
  const LEAST_TARGET = 44;
  const faults = [];
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const nameOf = (it) =>
    (it.ariaLabel || it.textContent || it.className || it.tagName).slice(0, 50);
  const boxOf = (it) => it.getBoundingClientRect();

  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");

  for (const drawn of all("main :is(canvas, img, .preview, .viewer-view)")) {
    const { width, height } = boxOf(drawn);
    if (width < 8 || height < 8) faults.push(`no size: ${nameOf(drawn)}`);
  }

  const [action] = all(mainAction);
  const box = action && boxOf(action);
  const isUncovered = (y) => action.contains(document.elementFromPoint(box.x + box.width / 2, y));
  if (!action || ![box.top + 2, box.bottom - 2].every(isUncovered))
    faults.push("the main action is out of view");

  // What lies on a page has that page's scale.
  const controls = "main :is(button, a.button, input, select, summary):not(.viewer-sheet *)";
  for (const control of innerWidth < 640 ? all(controls) : []) {
    const { width, height } = boxOf(control.closest("label") ?? control);
    const isForReadersOnly = width <= 1;
    if (!isForReadersOnly && Math.min(width, height) < LEAST_TARGET - 0.5)
      faults.push(`too small for a finger: ${nameOf(control)}`);
  }
  return faults;
};
