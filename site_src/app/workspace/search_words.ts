/** A request, a title or a keyword as the words that the search compares. */

import { computed } from "@preact/signals";
import { tools } from "../engine/catalogue";
import { _ } from "../engine/i18n";
import { phrase } from "../engine/outcomes";

const FILLERS = phrase(
  "a, an, and, do, file, files, for, from, how, i, in, make, my, of, pdf, pdfs, the, to",
);

/** An agent passes on whole sentences, and so do some people. */
const GRAMMAR =
  /^(about|after|all|any|are|as|at|be|by|can|could|documents?|each|every|has|have|into|is|it|its|me|on|one|or|our|please|so|that|their|them|these|this|want|where|which|with|you|your)$/;

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

const fillers = computed(() => new Set(wordsOf(`${FILLERS.template} ${_(FILLERS.template)}`)));

/** The "to" of "PDF to Word", in the page's language and in English. */
const arrows = computed(() => {
  const converters = tools.filter(({ title }) => title.startsWith("PDF to "));
  const translated = converters.map(({ title }) => wordsOf(_(title)));
  return new Set(["to", "into", ...translated.map((words) => words[words.indexOf("pdf") + 1])]);
});

/** In lower case, and without accents or Arabic's article, which people often leave out. */
export function wordsOf(text: string): string[] {
  // Chinese has no spaces between its words.
  const cut = (run: string) => Array.from(segmenter.segment(run), ({ segment }) => segment);
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  const runs = plain.match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return runs.flatMap((run) =>
    /\p{Script=Han}/u.test(run) ? cut(run) : run.replace(/^ال(?=...)/, ""),
  );
}

export function tellingWords(text: string): string[] {
  return wordsOf(text).filter((word) => !fillers.value.has(word) && !GRAMMAR.test(word));
}

/** Whether it speaks of making a PDF (1), of making something else of one (-1), or of neither. */
export function directionOf(text: string): number {
  const words = wordsOf(text).map((word) => (word === "pdfs" ? "pdf" : word));
  const at = words.indexOf("pdf");
  if (at < 0) return 0;
  if (words.slice(at + 1, at + 3).some((word) => arrows.value.has(word))) return -1;
  return Number(words.slice(Math.max(at - 2, 1), at).some((word) => arrows.value.has(word)));
}
