/** Finds tools by their titles and by everyday words, in the page's language and in English. */

import { computed } from "@preact/signals";
import MiniSearch from "minisearch";
import { tools } from "../engine/catalogue";
import { _ } from "../engine/i18n";
import type { Tool } from "../engine/manifest";
import { directionOf, tellingWords, wordsOf } from "./search_words";

/** A match that scores under this share of the best one is noise. */
const WEAKEST_MATCH = 0.2;

/** A tool must know more than this share of the words. */
const LEAST_SHARE = 0.49;

/** How much more a tool scores that converts the way the request asks: to a PDF, or from one. */
const SAME_WAY = 2;

/** A word in so many titles, such as "pages", does not tell them apart. */
const COMMON_IN_TITLES = 5;

const PEOPLES_FIELDS = ["title", "keywords", "summary", "englishTitle", "englishKeywords"];

/** How a request names a tool, from the surest way. Scores only decide within one kind. */
const KINDS = ["title", "phrase", "gist", "synonym", "words", "backwards"] as const;

const index = computed(() => {
  const isKnown = (term: string): boolean => built.search(term, { fuzzy: false }).length > 0;
  const built: MiniSearch = new MiniSearch({
    tokenize: stems,
    fields: [...PEOPLES_FIELDS, "description"],
    searchOptions: {
      boost: { title: 4, keywords: 3, englishTitle: 1.5 },
      prefix: true,
      fuzzy: (term) => term.length > 4 && !isKnown(term) && 0.2,
    },
  });
  built.addAll(
    tools.map((tool, id) => ({
      id,
      title: _(tool.title),
      keywords: _(tool.keywords),
      summary: _(tool.summary),
      englishTitle: tool.title,
      englishKeywords: tool.keywords,
      // What it says of other tools is no sign of what this one does.
      description: tool.definition.description.replace(/[^.]*\b(use|needs|run) \w+_[^.]*\./gi, ""),
    })),
  );
  return built;
});

/** What each tool is called, as words. */
const namings = computed(() => {
  const inTitles = tools.flatMap(({ title }) => [...new Set(stems(`${title} ${_(title)}`))]);
  const isCommon = (word: string) =>
    inTitles.filter((it) => it === word).length >= COMMON_IN_TITLES;
  return new Map(
    tools.map((tool) => {
      const titles = [_(tool.title), tool.title, tool.name];
      const keywords = `${_(tool.keywords)},${tool.keywords}`.split(/[,，、،]/);
      const naming = {
        titles: titles.map(spelt),
        titleWords: titles.map(stems),
        gists: titles.map((title) => stems(title).filter((word) => !isCommon(word))),
        phrases: keywords.filter((it) => wordsOf(it).length > 1).map(spelt),
        keywords: keywords.map(stems).filter((words) => words.length > 0),
        direction: directionOf(tool.title),
      };
      return [tool, naming];
    }),
  );
});

/** The best match comes first. */
export function searchTools(query: string): Tool[] {
  return search(query, PEOPLES_FIELDS, LEAST_SHARE);
}

/** For a request in a sentence, which may hold names and dates that no tool knows. */
export function toolsForRequest(request: string): { found: Tool[]; isSure: boolean } {
  const fields = [...PEOPLES_FIELDS, "description"];
  const sure = search(request, fields, LEAST_SHARE);
  return { found: [...new Set([...sure, ...search(request, fields, 0)])], isSure: sure.length > 0 };
}

function search(query: string, fields: string[], leastShare: number): Tool[] {
  const direction = directionOf(query);
  const boostDocument = (id: number) =>
    direction && namings.value.get(tools[id] as Tool)?.direction === direction ? SAME_WAY : 1;
  const found = index.value.search(query, { fields, boostDocument });
  // "Translate to French" shares a word with some tool, and still none of them does it.
  const words = new Set(stems(query));
  const matches = found.filter(({ queryTerms }) => queryTerms.length > words.size * leastShare);
  const rankOf = ranking(query);
  const best = matches.find(({ id }) => rankOf(tools[id] as Tool) < KINDS.indexOf("backwards"));
  const threshold = (best?.score ?? 0) * WEAKEST_MATCH;
  const byWords = matches.flatMap(({ id, score }) => (score < threshold ? [] : (tools[id] ?? [])));
  const typed = spelt(query);
  const byLetters = tools.filter((tool) => typed && spelt(_(tool.title)).includes(typed));
  const named = tools.filter((tool) => rankOf(tool) < KINDS.indexOf("words"));
  const all = new Set([...(byWords.length ? byWords : byLetters), ...named]);
  return [...all].sort((one, other) => rankOf(one) - rankOf(other));
}

function ranking(query: string): (tool: Tool) => number {
  const [typed, words, direction] = [spelt(query), stems(query), directionOf(query)];
  const areAsked = (some: string[]) => some.every((it) => words.includes(it));
  const kindOf = (tool: Tool): (typeof KINDS)[number] => {
    const naming = namings.value.get(tool);
    if (!naming) return "words";
    if (naming.titles.includes(typed)) return "title";
    if (naming.phrases.includes(typed)) return "phrase";
    // "PDF to JPG" and "JPG to PDF" have the same words.
    if (naming.direction * direction < 0) return "backwards";
    // "Crop" is all that "Crop pages" says. The last word may be only half typed.
    const isGist = naming.titleWords.some((title, at) => {
      const last = title.find((it) => it.startsWith(words.at(-1) ?? " "));
      const [asked, gist = []] = [[...words.slice(0, -1), last ?? ""], naming.gists[at]];
      return asked.every((it) => title.includes(it)) && gist.every((it) => asked.includes(it));
    });
    if (isGist) return "gist";
    // "Remove pages" is "Delete pages", with one of its keywords for the verb.
    const isSynonym = naming.keywords.filter(areAsked).some((keyword) => {
      const rest = words.filter((it) => !keyword.includes(it));
      if (!rest.length) return keyword.length > 1;
      return naming.titleWords.some((it) => rest.every((word) => it.includes(word)));
    });
    return isSynonym ? "synonym" : "words";
  };
  return (tool) => KINDS.indexOf(kindOf(tool));
}

function spelt(text: string): string {
  return wordsOf(text).join(" ");
}

/** Without the s of a plural. */
function stems(text: string): string[] {
  return tellingWords(text).map((word) => word.replace(/(?<=..[^s])s$/, ""));
}
