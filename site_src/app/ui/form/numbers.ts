import { language } from "../../engine/i18n";

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)$/;
const THOUSANDS_OR_DECIMALS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Takes a decimal comma or point. Anything doubtful stays text, for the engine to judge. */
export function readNumber(typed: string): number | string | null {
  const text = withPlainDigits(typed).trim().replace("٫", ",");
  if (!text) return null;
  const isPlain = DECIMAL.test(text) && !THOUSANDS_OR_DECIMALS.test(text);
  return isPlain ? Number(text.replace(",", ".")) : typed;
}

/** As Arabic and Chinese keyboards type them. Each script's digits begin at a multiple of 16. */
export function withPlainDigits(typed: string): string {
  return typed.normalize("NFKC").replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

export function writeNumber(value: unknown): string {
  return typeof value === "number"
    ? value.toLocaleString(language.value, { useGrouping: false, maximumFractionDigits: 10 })
    : String(value ?? "");
}
