import { useMemo } from "preact/hooks";
import { textOf } from "../../engine/display/contents";
import type { EngineFile } from "../../engine/engine";
import type { FilePage } from "./page_list";

export interface PageTexts {
  count: number;
  /** Those that have been read, by their index. */
  known: ReadonlyMap<number, string>;
  read(index: number): Promise<string>;
}

/** The text of a viewer's pages, on the screen or not. Each is read once, when first wanted. */
export function usePageTexts(pages: FilePage<EngineFile>[]): PageTexts {
  return useMemo(() => {
    const known = new Map<number, string>();
    const read = async (index: number) => {
      const { file, page } = pages[index] as FilePage<EngineFile>;
      const text = known.get(index) ?? (await textOf(file, page));
      known.set(index, text);
      return text;
    };
    return { count: pages.length, known, read };
  }, [pages]);
}
