import { useMemo, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Icon } from "../components/icon";
import { shownName } from "../files/facts";
import { type FilePage, pagesOf } from "./page_list";
import { PageStage } from "./page_stage";
import { Pager } from "./pager";
import { hasPictures, standInIcon, Thumbnail } from "./thumbnail";
import { type Tile, TileList, tileIndexOf } from "./tile_list";
import { useAnswer } from "./use_answer";

const TEXT_NAME = /\.(txt|md|csv|json|xml)$/i;
const TEXT_BYTES = 100_000;

/** The pages of some files: one large, over a strip of all. Images and text are shown too. */
export function PagePreview({ files }: { files: WorkFile[] }) {
  const subject = files.map(({ id, state, name }) => [id, state, name]).join();
  const pages = useMemo(() => pagesOf(files), [subject]);
  const [wanted, onPage] = useState(0);
  const position = wanted < pages.length ? wanted : 0;
  const current = pages[position];
  if (!current) return null;
  const paging = { page: position, count: pages.length, onPage };

  const tile = (index: number, size: number): Tile => {
    const { file, page } = pages[index] as FilePage;
    const startsFile = files.length > 1 && page === 0 && index > 0;
    return {
      label: _("{name}, page {page}", { name: shownName(file), page: page + 1 }),
      selected: index === position,
      classes: startsFile ? "starts-file" : "",
      picture: <Thumbnail key={`${file.id} ${page}`} file={file} page={page} size={size} />,
      caption: index + 1,
    };
  };

  return (
    <div class="viewer">
      {hasPictures(current.file) ? (
        <PageStage {...current} paging={paging} />
      ) : (
        <>
          <Pager {...paging} />
          <Unpictured key={current.file.id} file={current.file} />
        </>
      )}
      {files.length > 1 && <p class="muted viewer-name">{shownName(current.file)}</p>}
      {pages.length > 1 && (
        <TileList
          strip
          aria-label={_("Pages")}
          count={pages.length}
          tile={tile}
          active={position}
          onNavigate={onPage}
          onClick={(event) => onPage(tileIndexOf(event.target) ?? position)}
        />
      )}
    </div>
  );
}

function Unpictured({ file }: { file: WorkFile }) {
  if (file.state === "ready" && TEXT_NAME.test(file.name) && !previewsHidden.value) {
    return <TextPreview file={file} />;
  }
  return (
    <p class="well muted viewer-nothing">
      <Icon svg={standInIcon(file)} />
      {whyNoPicture(file)}
    </p>
  );
}

function whyNoPicture(file: WorkFile): string {
  if (file.state === "locked") return _("This file is locked, so its pages are not shown.");
  return previewsHidden.value ? _("Previews are hidden.") : _("This file has no preview.");
}

function TextPreview({ file }: { file: WorkFile }) {
  const text = useAnswer(() => file.blob.slice(0, TEXT_BYTES).text(), [file.id]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre class="well viewer-text" dir="auto" tabIndex={0}>
        {text.value}
      </pre>
      {file.blob.size > TEXT_BYTES && (
        <p class="muted">{_("Only the beginning is shown. The download holds all the text.")}</p>
      )}
    </>
  );
}
