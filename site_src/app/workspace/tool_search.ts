/** Finds tools by their titles and by everyday words, in the page's language and in English. */

import { computed } from "@preact/signals";
import MiniSearch from "minisearch";
import { tools } from "../engine/catalogue";
import { _ } from "../engine/i18n";
import type { Tool } from "../engine/manifest";

/** A match that scores under this share of the best one is noise. */
const WEAKEST_MATCH = 0.2;

/** A tool must know more than this share of the words. */
const LEAST_SHARE = 0.49;

const PEOPLES_FIELDS = ["title", "keywords", "summary", "english"];

/** An agent passes on whole sentences. */
const GRAMMAR =
  /\b(about|after|all|any|are|as|at|be|by|can|could|documents?|each|every|has|have|into|is|it|its|me|on|one|or|our|please|so|that|their|them|these|this|want|where|which|with|you|your)\b/gi;

const fillers = computed(
  () =>
    new Set(
      _(
        "a, an, and, do, file, files, for, from, how, i, in, make, my, of, pdf, pdfs, the, to",
      ).split(", "),
    ),
);

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** Chinese has no spaces between its words. */
function wordsOf(text: string): string[] {
  const cut = (run: string) => Array.from(segmenter.segment(run), ({ segment }) => segment);
  const runs = text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return runs.flatMap((run) => (/\p{Script=Han}/u.test(run) ? cut(run) : run));
}

const index = computed(() => {
  const built = new MiniSearch({
    tokenize: wordsOf,
    fields: [...PEOPLES_FIELDS, "description"],
    processTerm: (term) => (fillers.value.has(term.toLowerCase()) ? null : term.toLowerCase()),
    searchOptions: {
      boost: { title: 4, keywords: 3 },
      prefix: true,
      fuzzy: (term) => term.length > 4 && 0.2,
    },
  });
  built.addAll(
    tools.map((tool, id) => ({
      id,
      title: _(tool.title),
      keywords: _(tool.keywords),
      summary: _(tool.summary),
      english: `${tool.title} ${tool.keywords}`,
      // What it says of other tools is no sign of what this one does.
      description: tool.definition.description.replace(/[^.]*\b(use|needs|run) \w+_[^.]*\./gi, ""),
    })),
  );
  return built;
});

/** The best match comes first. */
export function searchTools(query: string): Tool[] {
  return search(query, PEOPLES_FIELDS, LEAST_SHARE);
}

/** For a request in a sentence, which may hold names and dates that no tool knows. */
export function toolsForRequest(request: string): { found: Tool[]; isSure: boolean } {
  const query = request.replace(GRAMMAR, " ").replace(/\s+/g, " ");
  const fields = [...PEOPLES_FIELDS, "description"];
  const sure = search(query, fields, LEAST_SHARE);
  return { found: [...new Set([...sure, ...search(query, fields, 0)])], isSure: sure.length > 0 };
}

function search(query: string, fields: string[], leastShare: number): Tool[] {
  const phrase = query.trim().toLowerCase();
  const found = index.value.search(phrase, { fields });
  // "Translate to French" shares a word with some tool, and still none of them does it.
  const words = wordsOf(phrase).filter((word) => !fillers.value.has(word));
  const matches = found.filter(({ queryTerms }) => queryTerms.length > words.length * leastShare);
  const threshold = (matches[0]?.score ?? 0) * WEAKEST_MATCH;
  const byWords = matches.flatMap(({ id, score }) => (score < threshold ? [] : (tools[id] ?? [])));
  // "PDF to JPG" and "JPG to PDF" have the same words, so a whole phrase counts for more.
  const byPhrase = tools.filter((tool) =>
    `${_(tool.title)}, ${_(tool.keywords)}`.toLowerCase().split(", ").includes(phrase),
  );
  const byTitle = tools.filter((tool) => _(tool.title).toLowerCase().includes(phrase));
  return [...new Set([...byPhrase, ...(byWords.length ? byWords : byTitle)])];
}
