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
  return `${formatNumber(amount, amount < 100 && power > 1 ? 1 : 0)}\u00a0${units[power]}`;
}
export function jobTitle({ steps }: Job): string {
  return steps.map(({ tool }) => _(tool.title)).join(" → ");
}
