import { ngettext } from "../../engine/i18n";
import { renameFile } from "../../workspace/files";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { formatSize, inOneLine } from "../format";

const MOST_NAMES = 3;

const namedByThePerson = new Set<string>();

export function rename(file: WorkFile, name: string): void {
  namedByThePerson.add(file.id);
  renameFile(file.id, name);
}

/** An output may be named after a chapter or an attachment, which hiding previews hides too. */
export function shownName({ id, name, agentName, picked }: WorkFile): string {
  return previewsHidden.value && !picked && !namedByThePerson.has(id) ? agentName : name;
}

export function namesOf(list: WorkFile[]): string {
  const names = list.slice(0, MOST_NAMES).map(shownName);
  return [...names, ...(list.length > MOST_NAMES ? ["…"] : [])].join(", ");
}

/** Such as "3 files · 12 pages · 1.4 MB". */
export function describeFiles(files: WorkFile[]): string {
  const count = files.length;
  const pages = files.reduce((sum, file) => sum + (file.pageCount ?? 0), 0);
  return inOneLine([
    count > 1 && ngettext("{count} file", "{count} files", count, { count }),
    pages > 0 && ngettext("{count} page", "{count} pages", pages, { count: pages }),
    formatSize(files.reduce((sum, file) => sum + file.blob.size, 0)),
  ]);
}
