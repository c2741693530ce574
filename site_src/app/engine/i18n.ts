/** Translates templates into the page's language, and fills their placeholders. */

import { computed, signal } from "@preact/signals";
import { fetchAsset } from "./assets";
import { manifest } from "./catalogue";
import type { Message, Quoted } from "./outcomes";

export type Translations = Record<string, string | string[]>;
type Placeholders = Record<string, string | number>;

/** As in `lembar/base/messages.py`. */
const PLURAL_RULE = "";
const CONTEXT_END = "\x04";

const active = signal({ code: "en", translations: manifest.english as Translations });
// Made when first needed, as the first use of Intl holds up the page for tens of milliseconds.
const numberFormat = computed(() => new Intl.NumberFormat(language.value, { useGrouping: "min2" }));

export const language = computed(() => active.value.code);
export const translations = computed(() => active.value.translations);

export async function setLanguage(code: string): Promise<void> {
  if (code === language.peek()) return;
  const path = manifest.locales[code];
  const json = path && new TextDecoder().decode(await fetchAsset(path));
  active.value = { code, translations: json ? JSON.parse(json) : manifest.english };
}

export function _(template: string, placeholders: Placeholders = {}): string {
  return fill(translate(template), placeholders);
}

/** For a word that has another sense elsewhere. */
export function pgettext(context: string, template: string): string {
  return _(context + CONTEXT_END + template);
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
  const known = translations.value;
  const forms = template !== PLURAL_RULE && Object.hasOwn(known, template) && known[template];
  if (!forms) return (plural && count !== 1 ? plural : template).split(CONTEXT_END).at(-1) ?? "";
  if (typeof forms === "string") return forms;
  return forms[Number(known[PLURAL_RULE]?.[Math.min(count, 100 + (count % 100))])] ?? template;
}

/** As Python's `str.format` does, except that a blank with no value is left as it stands. */
function fill(template: string, placeholders: Placeholders): string {
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (whole, name?: string) => {
    if (!name) return whole.charAt(0);
    const value = placeholders[name] ?? whole;
    return typeof value === "number" ? numberFormat.value.format(value) : value;
  });
}
