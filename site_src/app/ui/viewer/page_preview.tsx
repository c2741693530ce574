import { useMemo, useRef, useState } from "preact/hooks";
import { withDocument } from "../../engine/display/documents";
import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Icon } from "../components/icon";
import { Busy } from "../components/progress";
import { shownName } from "../files/facts";
import { useFileChoice } from "./file_choice";
import { range } from "./numbers";
import { type FilePage, pagesOf } from "./page_list";
import { hasPictures, standInIcon } from "./thumbnail";
import { useAnswer } from "./use_answer";
import { useSelectAll } from "./use_select_all";
import { Viewer } from "./viewer";

const TEXT_NAME = /\.(txt|md|csv|json|xml)$/i;
const TEXT_BYTES = 100_000;

/** The pages and images of some files, one after another. Without any, their text if they have it. */
export function PagePreview({ files }: { files: WorkFile[] }) {
  const pages = usePages(files);
  if (!pages[0]) return files.length > 0 ? <Unpictured files={files} /> : null;
  return <Pictured key={pages[0].file.id} pages={pages} namesFiles={files.length > 1} />;
}

function Pictured({ pages, namesFiles }: { pages: FilePage[]; namesFiles: boolean }) {
  const [wanted, onPage] = useState(0);
  const page = wanted < pages.length ? wanted : 0;
  const current = pages[page] as FilePage;
  const name = namesFiles && <p class="muted viewer-name">{shownName(current.file)}</p>;
  return <Viewer pages={pages} paging={{ page, count: pages.length, onPage }} tools={name} />;
}

export function isShowable({ kind, name }: WorkFile): boolean {
  return kind !== "other" || TEXT_NAME.test(name);
}

/** Until Python has read a file, pdf.js says how many pages the first one has. */
function usePages(files: WorkFile[]) {
  const shown = files.filter(hasPictures);
  const early = shown.length
    ? null
    : files.find((it) => it.state === "loading" && it.kind === "pdf");
  const counted = useAnswer(
    async () => early && { early, count: await withDocument(early, (pdf) => pdf.numPages) },
    [early?.id],
  ).value;
  const count = early && counted?.early.id === early.id ? counted.count : 0;
  return useMemo(
    () => (early ? range(0, count).map((page) => ({ file: early, page })) : pagesOf(shown)),
    [shown.map(({ id, name }) => [id, name]).join(), early?.id, count],
  );
}

function Unpictured({ files }: { files: WorkFile[] }) {
  const [file, chooser] = useFileChoice(files);
  const isText = file.state === "ready" && TEXT_NAME.test(file.name) && !previewsHidden.value;
  return (
    <div class="viewer">
      {chooser}
      {isText ? (
        <TextPreview file={file} />
      ) : (
        <div class="muted viewer-nothing">
          {file.state !== "loading" && <Icon svg={standInIcon(file)} />}
          {file.state === "loading" ? <Busy>{_("Reading…")}</Busy> : whyNoPicture(file)}
        </div>
      )}
    </div>
  );
}

function whyNoPicture(file: WorkFile): string {
  if (file.state === "locked") return _("This file is locked, so its pages are not shown.");
  return previewsHidden.value ? _("Previews are hidden.") : _("This file has no preview.");
}

function TextPreview({ file }: { file: WorkFile }) {
  const text = useAnswer(() => file.blob.slice(0, TEXT_BYTES).text(), [file.id]);
  const view = useRef<HTMLPreElement>(null);
  useSelectAll(view, () => view.current && getSelection()?.selectAllChildren(view.current));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre ref={view} class="well viewer-text" dir="auto" tabIndex={0}>
        {text.value}
      </pre>
      {file.blob.size > TEXT_BYTES && (
        <p class="muted">{_("Only the beginning is shown. The download holds all the text.")}</p>
      )}
    </>
  );
}
