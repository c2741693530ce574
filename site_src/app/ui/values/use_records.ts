import { useState } from "preact/hooks";
import { ask } from "../../engine/engine";
import type { NamedTool, QueryOptions } from "../../engine/manifest";
import type {
  ShownRecord,
  ShownRecords,
  ToolOptions,
  ToolsOfPanel,
} from "../../engine/python_types";
import { optionsToRun } from "../../workspace/drafts";
import type { WorkFile } from "../../workspace/model";
import { useAnswer } from "../viewer/use_answer";
import { TYPING_DELAY_MS } from "../viewer/use_query";

export type ValueTool = ToolsOfPanel["values"];
export type Row = ShownRecord & { key: string; file: WorkFile };
/** Each tool's own options go along with these. */
type Question = Pick<QueryOptions<ValueTool, "records">, "mends" | "page">;

/** Drawing the table anew for each of hundreds of files would take longer than reading them. */
const MS_BETWEEN_UPDATES = 250;

/** The options that the values depend on. */
export function questionOf(tool: NamedTool<ValueTool>, options: ToolOptions[ValueTool]): Question {
  const given = Object.entries(optionsToRun(tool, options));
  return Object.fromEntries(given.filter(([name]) => name !== "format"));
}

/** Reads the files one by one, the one in hand first. Until then each keeps its earlier rows. */
export function useRecords(
  tool: NamedTool<ValueTool>,
  files: WorkFile[],
  question: Question,
  idInHand: string | undefined,
) {
  const [known, setKnown] = useState({ records: new Map<string, ShownRecord[]>(), filesRead: 0 });
  const readAll = async (signal: AbortSignal) => {
    const records = new Map(files.map(({ id }) => [id, known.records.get(id) ?? []]));
    const inTurn = files.toSorted((a, b) => Number(b.id === idInHand) - Number(a.id === idInHand));
    let updated = 0;
    for (const [at, file] of inTurn.entries()) {
      const own: ShownRecord[] = [];
      for (let page: number | null = 0; page !== null; ) {
        const asked: Question = { ...question, page };
        const part: ShownRecords = await ask(tool, "records", [file], asked, signal);
        signal.throwIfAborted();
        own.push(...part.records);
        page = part.next_page;
      }
      records.set(file.id, own);
      if (at === files.length - 1 || Date.now() - updated > MS_BETWEEN_UPDATES) {
        setKnown({ records: new Map(records), filesRead: at + 1 });
        updated = Date.now();
      }
    }
  };
  const answer = useAnswer(readAll, [files.map(({ id }) => id), question], TYPING_DELAY_MS);
  const rows = files.flatMap((file) =>
    (known.records.get(file.id) ?? []).map(
      (record): Row => ({ ...record, file, key: `${file.id} ${record.page}` }),
    ),
  );
  return { rows, filesRead: known.filesRead, answer };
}
