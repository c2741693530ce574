import { useMemo } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import { pagesIn } from "./page_list";
import { Viewer, type ViewerProps } from "./viewer";

export type { Fit } from "./column";
export type { PageView } from "./page_column";

interface PageStageProps extends Omit<ViewerProps, "pages"> {
  file: EngineFile;
  page: number;
  /** Only `page` is shown, and what the pager counts need not be the pages of `file`. */
  alone?: boolean;
}

/** The viewer, on one file. */
export function PageStage({ file, page, alone, fit, ...props }: PageStageProps) {
  const pages = useMemo(
    () => (alone ? [{ file, page }] : pagesIn(file)),
    [file.id, file.pageCount, alone && page],
  );
  const key = alone ? "" : file.id;
  return <Viewer key={key} {...props} pages={pages} fit={fit ?? (alone ? "page" : "width")} />;
}
