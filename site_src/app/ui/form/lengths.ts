/** Lengths that are typed as bare numbers, in the unit that another field names. */

import type { Field, Options } from "../../engine/manifest";
import { readNumber } from "./numbers";

export const UNITS = {
  mm: { points: 72 / 25.4, decimals: 1 },
  cm: { points: 72 / 2.54, decimals: 2 },
  in: { points: 72, decimals: 2 },
  pt: { points: 1, decimals: 1 },
};

export type Unit = keyof typeof UNITS;

export function lengthText(points: number, unit: Unit): string {
  const { points: size, decimals } = UNITS[unit];
  return String(Number((points / size).toFixed(decimals)));
}

/** When the unit changes, the lengths that show beside it stay as long as they were. */
export function inNewUnit(fields: Field[], options: Options, changed: Field, to: unknown): Options {
  const from = options[changed.name];
  if (changed.name !== "unit" || !(String(from) in UNITS && String(to) in UNITS)) return {};
  const lengths = fields.filter(({ widget }) => widget === "length");
  return Object.fromEntries(
    lengths.flatMap(({ name }) => {
      const amount = readNumber(String(options[name] ?? ""));
      if (typeof amount !== "number" || !amount) return [];
      return [[name, lengthText(amount * UNITS[from as Unit].points, to as Unit)]];
    }),
  );
}
