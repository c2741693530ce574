/** Finds typed words in a page's pieces of text, whatever their case, accents, spaces and hyphens. */

/** A stretch of one piece. */
export interface Span {
  item: number;
  start: number;
  end: number;
}

const IGNORED = /[\p{Mn}\p{Pd}\p{Cf}\s]/gu;

export function folded(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .replace(IGNORED, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** Where each match starts, in text that is folded already. */
export function startsOf(text: string, wanted: string): number[] {
  const starts = [];
  for (let at = 0; wanted; at += wanted.length) {
    at = text.indexOf(wanted, at);
    if (at < 0) break;
    starts.push(at);
  }
  return starts;
}

/** Each match, as the stretches that it covers. */
export function findIn(items: string[], query: string): Span[][] {
  const wanted = folded(query);
  const sources: Span[] = [];
  let text = "";
  for (const [item, piece] of items.entries()) {
    for (const { 0: letter, index: start } of piece.matchAll(/./gsu)) {
      text += folded(letter);
      while (sources.length < text.length)
        sources.push({ item, start, end: start + letter.length });
    }
  }
  return startsOf(text, wanted).map((at) => {
    const byItem = Map.groupBy(sources.slice(at, at + wanted.length), ({ item }) => item);
    return [...byItem.values()].map((spans) => ({
      ...(spans[0] as Span),
      end: (spans.at(-1) as Span).end,
    }));
  });
}
