import { _, language } from "../engine/i18n";
import type { Job } from "../workspace/model";

export function formatNumber(value: number, decimals = 0): string {
  return value.toLocaleString(language.value, { maximumFractionDigits: decimals });
}

/** In decimal units, as the limits and `target_mb` are. */
export function formatSize(bytes: number): string {
  const units = ["B", "kB", "MB", "GB"];
  const power = [999.5, 999.5e3, 999.5e6].filter((threshold) => bytes >= threshold).length;
  const amount = bytes / 1000 ** power;
  const number = formatNumber(amount, amount < 100 && power > 1 ? 1 : 0);
  return isolated(`${number}\u00a0${units[power]}`);
}

export function jobTitle({ steps }: Job): string {
  const titles = steps.map(({ tool }) => isolated(_(tool.title)));
  return titles.join(isRightToLeft() ? " ← " : " → ");
}

export function inOneLine(parts: (string | false | undefined)[]): string {
  return parts.flatMap((part) => (part ? isolated(part) : [])).join(" · ");
}

/** Among right-to-left words, Latin ones and numbers would otherwise run into their neighbours. */
function isolated(text: string): string {
  return isRightToLeft() ? `\u2068${text}\u2069` : text;
}

function isRightToLeft(): boolean {
  return globalThis.document?.dir === "rtl";
}
