import { language } from "../../engine/i18n";

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)$/;
const THOUSANDS_OR_DECIMALS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const POINTED_THOUSANDS = /^\s*[-+]?[1-9]\d{0,2}(\.\d{3})+(?![\d.])/;

/** In a language that writes 1.000 for a thousand, that is what it means: "1.000 KB". */
export function withoutThousands(typed: string, locale = language.value): string {
  if (!(1_000_000).toLocaleString(locale).includes(".")) return typed;
  return typed.replace(POINTED_THOUSANDS, (number) => number.replaceAll(".", ""));
}

/** A number that may have a unit. It stays text, as only the file can tell what "500" means. */
export function readAmount(typed: string): string | null {
  return withoutThousands(withPlainDigits(typed).replace("٫", ",")).trim() || null;
}

/** Takes a decimal comma or point. Anything doubtful stays text, for the engine to judge. */
export function readNumber(typed: string): number | string | null {
  const text = readAmount(typed);
  if (!text) return null;
  const isPlain = DECIMAL.test(text) && !THOUSANDS_OR_DECIMALS.test(text);
  return isPlain ? Number(text.replace(",", ".")) : text;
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
