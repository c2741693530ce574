import { language } from "../engine/i18n";

/** In the page's language, and as the visitor's own country writes it if it speaks that too. */
export function formatDay(date: Date, timeZone?: string): string {
  const own = navigator.languages.find((locale) => locale.startsWith(language.value));
  return date.toLocaleDateString(own ?? language.value, { dateStyle: "long", timeZone });
}
