/** Translates templates into the page's language, and fills their placeholders. */

import { computed, signal } from "@preact/signals";
import { fetchAsset } from "./assets";
import { manifest } from "./catalogue";
import type { Message, Quoted } from "./outcomes";

export type Translations = Record<string, string | string[]>;
type Placeholders = Record<string, string | number>;

const active = signal<{ code: string; translations: Translations }>({
  code: "en",
  translations: {},
});
// Made when first needed, as the first use of Intl holds up the page for tens of milliseconds.
const formats = computed(() => ({
  number: new Intl.NumberFormat(language.value, { useGrouping: "min2" }),
  plural: new Intl.PluralRules(language.value),
}));

export const language = computed(() => active.value.code);
export const translations = computed(() => active.value.translations);

export async function setLanguage(code: string): Promise<void> {
  if (code === language.peek()) return;
  const path = manifest.locales[code];
  const json = path ? new TextDecoder().decode(await fetchAsset(path)) : "{}";
  active.value = { code, translations: JSON.parse(json) };
}

export function _(template: string, placeholders: Placeholders = {}): string {
  return fill(translate(template), placeholders);
}

export function ngettext(
  one: string,
  many: string,
  count: number,
  placeholders: Placeholders = {},
): string {
  return fill(translate(one, many, count), { count, ...placeholders });
}

/** A message as text. By default for the person, who may read every blank. */
export function say(message: Message, quote = (quoted: Quoted) => quoted.text): string {
  const placeholders: Placeholders = {};
  for (const [name, blank] of Object.entries(message.placeholders)) {
    if (typeof blank === "number") placeholders[name] = blank;
    else placeholders[name] = "template" in blank ? say(blank, quote) : quote(blank);
  }
  return fill(
    translate(message.template, message.plural, Number(placeholders.count)),
    placeholders,
  );
}

function translate(template: string, plural?: string | null, count = 1): string {
  const known = Object.hasOwn(translations.value, template) && translations.value[template];
  const forms = known || (plural ? [template, plural] : template);
  if (typeof forms === "string") return forms;
  return forms.at(formats.value.plural.select(count) === "one" ? 0 : -1) ?? template;
}

/** As Python's `str.format` does, except that a blank with no value is left as it stands. */
function fill(template: string, placeholders: Placeholders): string {
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (whole, name?: string) => {
    if (!name) return whole.charAt(0);
    const value = placeholders[name] ?? whole;
    return typeof value === "number" ? formats.value.number.format(value) : value;
  });
}
