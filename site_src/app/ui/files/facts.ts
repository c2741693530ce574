import { ngettext } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { formatSize } from "../format";

export function totalSize(files: WorkFile[]): number {
  return files.reduce((sum, file) => sum + file.blob.size, 0);
}

/** Such as "3 files · 12 pages · 1.4 MB". */
export function describeFiles(files: WorkFile[]): string {
  const count = files.length;
  const pages = files.reduce((sum, file) => sum + (file.pageCount ?? 0), 0);
  return [
    count > 1 && ngettext("{count} file", "{count} files", count, { count }),
    pages > 0 && ngettext("{count} page", "{count} pages", pages, { count: pages }),
    formatSize(totalSize(files)),
  ]
    .filter(Boolean)
    .join(" · ");
}
