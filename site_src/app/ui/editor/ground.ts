/** Red, green and blue, each from 0 to 1. */
type Colour = number[];

/** Of WCAG's relative luminance: above it, ink reads better on the dark ground than on white. */
const PALE = 0.23;
const LUMINANCE_SHARES = [0.2126, 0.7152, 0.0722];
const GAMMA = 2.2;

/** The class that gives what is typed in this colour a ground on which it can be read. */
export function groundFor(colour: Colour): string {
  const shares = LUMINANCE_SHARES.map((share, at) => share * (colour[at] ?? 0) ** GAMMA);
  return shares.reduce((sum, share) => sum + share) > PALE ? "on-dark" : "";
}

export function colourOfHex(hex: string): Colour {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
}
