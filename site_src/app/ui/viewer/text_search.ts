/**
 * Finds typed words in a page's text, whatever their case, accents and ligatures, and across the
 * end of a line. Two words, or two cells, are never read as one.
 */

import type { Stretch } from "../../engine/display/page_text";

/** Stands for a hyphen at the end of a line, which may or may not belong to the word. */
const BROKEN = "\ufdd0";
/** Stands for a space or the end of a line that need not part two words. */
const JOINT = "\ufdd1";

/** Scripts that put no spaces between words, and their punctuation. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\uff01-\uff60]`;
const BESIDE_UNSPACED = new RegExp(`(?<=${UNSPACED})[ \\n]+|[ \\n]+(?=${UNSPACED})`, "gu");
/** Korean has spaces, but a line may end inside a word. */
const KOREAN_WRAP = /(?<=\p{sc=Hangul})\n(?=\p{sc=Hangul})/gu;
const LINE_END_HYPHEN = /(?<=[\p{L}\p{M}])[-\u2010\u00ad] ?[\n\u2029] ?(?=\p{L})/gu;
/** A  H E A D I N G: four lone letters in a row are no words. */
const SPACED_OUT = /(?<![\p{L}\p{N}])\p{L}(?: \p{L}){3,}(?![\p{L}\p{N}])/gu;
/** InDesign draws a space under each ligature, which is then read as "offi ce". */
const AFTER_LIGATURE = /(?<=f[il]) (?=\p{Ll})/gu;
const WHOLE_LIGATURE = /f[il]\p{Ll}/gu;
/** One may be "wifi zone". Several, and more than are whole, are the page's way of writing. */
const LEAST_SPLIT_LIGATURES = 3;

const LETTER = /.[\p{M}\uff9e\uff9f]*/gsu;
/** As TeX draws them, beside their letter. */
const LOOSE_ACCENTS = /[`¨¯´¸ˆˇ˘-˝]/g;
/** But for the voicing marks of kana, which make another letter. \u0640 stretches an Arabic word. */
const IGNORED = /(?![\u3099\u309a])[\p{Mn}\p{Cf}\u0640]/gu;

const foldedLetters = new Map<string, string>();

function foldedLetter(letter: string): string {
  let result = foldedLetters.get(letter);
  if (result === undefined) {
    result = letter
      .replace(LOOSE_ACCENTS, "")
      .normalize("NFKD")
      .replace(IGNORED, "")
      .normalize("NFC")
      .toUpperCase()
      .replace(/[\p{Pd}−]/gu, "-")
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"');
    foldedLetters.set(letter, result);
  }
  return result;
}

const asJoints = (found: string) => JOINT.repeat(found.length);

/** It keeps its length. */
function withJoints(text: string): string {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const splits =
    count(AFTER_LIGATURE) >= Math.max(LEAST_SPLIT_LIGATURES, count(WHOLE_LIGATURE) + 1);
  return text
    .replace(AFTER_LIGATURE, splits ? JOINT : " ")
    .replace(LINE_END_HYPHEN, (found) => BROKEN.padEnd(found.length, JOINT))
    .replace(BESIDE_UNSPACED, asJoints)
    .replace(KOREAN_WRAP, asJoints)
    .replace(SPACED_OUT, (found) => found.replaceAll(" ", JOINT));
}

/** A page's text as `patternOf` expects it. */
export function folded(text: string): string {
  return withJoints(text).replace(LETTER, foldedLetter);
}

/** Null if nothing was typed that can be found. */
export function patternOf(query: string): RegExp | null {
  const typed = query.trim().replace(BESIDE_UNSPACED, asJoints).replace(LETTER, foldedLetter);
  const parts = [...typed.trim().replace(/\s+/g, " ")].map((letter) => {
    if (letter === " ") return `[-\\s${BROKEN}${JOINT}]+`;
    if (letter === JOINT) return "\\s*";
    if (letter === "-") return `[-${BROKEN}][\\n\\u2029]?`;
    return `\\u{${letter.codePointAt(0)?.toString(16)}}`;
  });
  return parts.length ? new RegExp(parts.join(`[${BROKEN}${JOINT}]*`), "gu") : null;
}

/** Where each match lies in a page's text. */
export function findIn(text: string, query: string): Stretch[] {
  const pattern = patternOf(query);
  if (!pattern) return [];
  const sources: Stretch[] = [];
  for (const { 0: letter, index: start } of withJoints(text).matchAll(LETTER)) {
    const { length } = foldedLetter(letter);
    sources.push(...Array(length).fill({ start, end: start + letter.length }));
  }
  return [...folded(text).matchAll(pattern)].map(({ 0: found, index }) => ({
    start: (sources[index] as Stretch).start,
    end: (sources[index + found.length - 1] as Stretch).end,
  }));
}
