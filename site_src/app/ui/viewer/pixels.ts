/** A style whose lengths are in CSS pixels: Preact adds no unit to a number. */
export function inPixels(lengths: Record<string, number>): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, value]) => [name, `${value}px`]));
}

/** The style of a box that is given in shares of its parent. */
export function inShares(box: object): Record<string, string> {
  return Object.fromEntries(Object.entries(box).map(([name, share]) => [name, `${share * 100}%`]));
}
