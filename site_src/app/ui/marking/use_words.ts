import { useEffect, useRef } from "preact/hooks";
import { ask } from "../../engine/engine";
import type { Lines } from "./snapping";
import type { Board } from "./use_board";

export interface Words {
  /** Those that have arrived. */
  known(page: number): Lines | undefined;
  /** A page that cannot be read has none. */
  on(page: number): Promise<Lines>;
}

/** While they are `wanted`, the words of the page in view are fetched ahead of the first drag. */
export function useWords({ tool, file, page }: Board<"annotate_pdf">, wanted: boolean): Words {
  const pages = useRef(new Map<number, Lines>()).current;
  const on = async (page: number) => {
    const lines =
      pages.get(page) ?? (await ask(tool, "page_words", [file], { page }).catch(() => null));
    if (lines) pages.set(page, lines);
    return lines ?? [];
  };
  useEffect(() => {
    if (wanted) void on(page);
  }, [wanted, page]);
  return { known: (page) => pages.get(page), on };
}
