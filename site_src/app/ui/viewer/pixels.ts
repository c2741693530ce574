/** A style whose lengths are in CSS pixels: Preact adds no unit to a number. */
export function inPixels(lengths: Record<string, number>): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, value]) => [name, `${value}px`]));
}
