/** Between a popover and its button, and between it and the window's edge, in CSS pixels. */
const MARGIN = 8;

/** Puts a `.viewer-popover` over or under its button, wherever the window has more room. */
export function putBeside(popover: HTMLElement, button: Element): void {
  const { left, width, top, bottom } = button.getBoundingClientRect();
  const { clientHeight } = document.documentElement;
  const isAbove = top > clientHeight - bottom;
  popover.style.setProperty("--middle", `${left + width / 2}px`);
  Object.assign(popover.style, {
    top: isAbove ? "auto" : `${bottom + MARGIN}px`,
    bottom: isAbove ? `${clientHeight - top + MARGIN}px` : "auto",
    maxHeight: `${(isAbove ? top : clientHeight - bottom) - 2 * MARGIN}px`,
  });
}
