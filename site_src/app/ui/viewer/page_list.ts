import type { EngineFile } from "../../engine/engine";
import type { WorkFile } from "../../workspace/model";
import { range } from "./numbers";

export interface FilePage<File extends EngineFile = WorkFile> {
  file: File;
  /** From 0. */
  page: number;
}

export function pagesIn(file: EngineFile): FilePage<EngineFile>[] {
  return range(0, file.pageCount ?? 1).map((page) => ({ file, page }));
}

/** The pages of several files, one after another. Any file but a ready PDF counts as one. */
export function pagesOf(files: WorkFile[]): FilePage[] {
  return files.flatMap((file) => {
    const count = file.kind === "pdf" && file.state === "ready" ? (file.pageCount ?? 1) : 1;
    return range(0, count).map((page) => ({ file, page }));
  });
}
