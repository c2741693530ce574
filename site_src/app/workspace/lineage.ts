/** A removed file takes its document out of the history: its earlier versions, and its later ones. */

import type { HistoryEntry, WorkFile } from "./model";

/** `entries` are oldest first, and the first `applied` of them are not undone. */
export function goneWith(
  removed: string,
  entries: HistoryEntry[],
  applied: number,
  current: string[],
): Set<string> {
  const gone = new Set([removed]);
  for (const { after, origins } of entries.slice(0, applied).toReversed()) {
    const staying = new Set(
      after.flatMap(({ id }) => (gone.has(id) ? [] : (origins.get(id) ?? id))),
    );
    const replaced = after.flatMap(({ id }) => origins.get(id) ?? []);
    for (const id of replaced) if (!staying.has(id) && !current.includes(id)) gone.add(id);
  }
  for (const [made, from] of entries.flatMap(({ origins }) => [...origins])) {
    if (!current.includes(made) && from.some((id) => gone.has(id))) gone.add(made);
  }
  return gone;
}

/** The entry without those files, or nothing if they were all that it made. */
export function without(entry: HistoryEntry, gone: Set<string>): HistoryEntry[] {
  const stays = (file?: WorkFile) => !file || !gone.has(file.id);
  const origins = new Map([...entry.origins].filter(([made]) => !gone.has(made)));
  if (!origins.size) return [];
  const { outputs, inputs, failed, notices, reports } = entry.result;
  const result = {
    outputs: outputs.filter(stays),
    inputs: inputs.filter(stays),
    failed: failed.filter(({ file }) => stays(file)),
    notices: notices.filter(({ file }) => stays(file)),
    summaries: [],
    reports: [...inputs, ...outputs].every(stays) ? reports : null,
  };
  const [before, after, setAside] = [entry.before, entry.after, entry.setAside];
  return [
    {
      ...entry,
      result,
      origins,
      before: before.filter(stays),
      after: after.filter(stays),
      setAside: setAside.filter(stays),
    },
  ];
}
