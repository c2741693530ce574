/** An engine whose documents are lists of page names, such as `a1`, so that tests can follow them. */

import { signal } from "@preact/signals";

export const engineStatus = signal({ state: "ready", problem: null });
/** While it holds a promise, jobs wait for that. */
export const gate = { opens: null };

const listeners = [];

export const documentOf = (pages) => `%PDF-1.7 ${JSON.stringify(pages)}`;
export const pagesIn = async ({ blob }) => JSON.parse((await blob.text()).slice(9));
export const inspectFile = async (file) => ({ pageCount: (await pagesIn(file)).length });
export const checkOptions = async (_tool, options) => options;
export const onFilesReleased = (listener) => listeners.push(listener);

export function releaseFiles(files) {
  for (const listener of listeners) listener(files.map(({ id }) => id));
}

/** What each tool makes of its documents. Ranges are single page numbers, or "all". */
export const TOOLS = {
  rotate_pages: ([pages]) => [pages],
  pdf_to_text: ([pages]) => [pages],
  split_pdf: ([pages]) => [pages.slice(0, 1), pages.slice(1)].filter((part) => part.length),
  delete_pages: ([pages], options) => [pages.filter((_page, at) => `${at + 1}` !== options.pages)],
  merge_pdf: (all, { ranges }) => [all.flatMap((pages, at) => chosen(pages, ranges?.[at]))],
  organize_pages: (all, { order }) => [chosen(all.flat(), order)],
};

function chosen(pages, range) {
  return !range || range === "all" ? pages : pages.slice(Number(range) - 1, Number(range));
}

export async function runTool(tool, targets, shared, _supporting, { optionsByFile }) {
  await gate.opens;
  const outputs = [];
  for (const group of tool.eachFile ? targets.map((file) => [file]) : [targets]) {
    const options = { ...shared, ...optionsByFile?.[group[0].id] };
    for (const pages of TOOLS[tool.name](await Promise.all(group.map(pagesIn)), options)) {
      const names = { name: "made.pdf", agentName: "made.pdf", source: group[0].id };
      outputs.push({ ...names, blob: new Blob([documentOf(pages)]), pageCount: pages.length });
    }
  }
  return { outputs, notices: [], summaries: [], failed: [], reports: [] };
}
