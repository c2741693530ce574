import sortIcon from "lucide-static/icons/arrow-down-a-z.svg";
import plus from "lucide-static/icons/plus.svg";
import { useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { targetsOf } from "../../workspace/drafts";
import { files as allFiles, moveFile, sortFilesByName } from "../../workspace/files";
import type { WorkFile } from "../../workspace/model";
import { announce } from "../announcer";
import { Button } from "../components/button";
import { Icon } from "../components/icon";
import { shownName } from "../files/facts";
import { withRange } from "../form/pages_of_each";
import { FileCard } from "../grid/file_card";
import { blankPage, Legend, markedPage } from "../grid/file_marks";
import { Carried } from "../grid/grid_parts";
import { PageGrid } from "../grid/page_grid";
import { useReordering } from "../grid/use_reordering";
import { type Share, useShares } from "../grid/use_shares";
import type { PanelProps } from "../panels";
import { openPicker } from "../picking";

/** The files of a merge as cards to put in order, or the pages that the result will have. */
export default function FileCardsPanel({ tool, options, setOptions }: PanelProps<"merge_pdf">) {
  // A file that is locked or still loading has its place in the order too.
  const files = targetsOf(tool);
  const ranges = options.ranges ?? [];
  const shares = useShares(files, ranges, options.pad_to_even === true);
  const [showsPages, setShowsPages] = useState(false);

  const move = (from: number, to: number) => {
    const [file, other] = [files[from], files[to]];
    if (!file || !other || from === to) return;
    moveFile(
      file.id,
      allFiles.value.findIndex(({ id }) => id === other.id),
    );
    const place = { name: shownName(file), place: to + 1, count: files.length };
    announce(_("{name} is now number {place} of {count}.", place));
  };
  const { drag, onPointerDown } = useReordering((from, gap) =>
    move(from, gap - Number(gap > from)),
  );
  const carried = drag && shares[drag.from];
  const classesOf = (index: number) => {
    if (drag?.from === index) return "carried";
    return drag?.over === index ? (drag.after ? "drop-after" : "drop-before") : "";
  };

  const views = (
    <div class="grid-views">
      <Button size="small" aria-pressed={!showsPages} onClick={() => setShowsPages(false)}>
        {_("Order of files")}
      </Button>
      <Button size="small" aria-pressed={showsPages} onClick={() => setShowsPages(true)}>
        {_("Pages of the result")}
      </Button>
    </div>
  );
  return (
    <div class="viewer">
      {views}
      {showsPages ? (
        <MergedPages {...{ shares, files }} />
      ) : (
        <>
          <ol class="file-cards" aria-label={_("Order of files")} onPointerDown={onPointerDown}>
            {shares.map((share, index) => (
              <FileCard
                key={share.file.id}
                {...{ share, index }}
                count={files.length}
                range={ranges[index] ?? ""}
                classes={classesOf(index)}
                onRange={(range) =>
                  setOptions({ ranges: withRange(ranges, files.length, index, range) })
                }
                onMove={(to) => move(index, to)}
              />
            ))}
            <li>
              <button type="button" class="file-card-add" onClick={openPicker}>
                <Icon svg={plus} />
                {_("Add more")}
              </button>
            </li>
          </ol>
          <div class="grid-foot">
            <p class="grid-summary" aria-live="polite">
              {summary(shares)}
            </p>
            <Button size="small" icon={sortIcon} disabled={files.length < 2} onClick={sort}>
              {_("Sort by name")}
            </Button>
          </div>
        </>
      )}
      {carried && (
        <Carried
          drag={drag}
          page={{ source: { file: carried.file, page: carried.pages?.[0] ?? 0 } }}
        />
      )}
    </div>
  );
}

function MergedPages({ shares, files }: { shares: Share[]; files: WorkFile[] }) {
  // A file whose pages are not known has one tile that stands for them all.
  const tiles = shares.flatMap(({ file, pages, isPadded }) => [
    ...(pages ?? [null]).map((page) => ({ file, page })),
    ...(isPadded ? [null] : []),
  ]);
  const pageAt = (place: number) => {
    const tile = tiles[place];
    if (!tile) return blankPage();
    const source = { file: tile.file, page: tile.page ?? 0 };
    if (tile.page !== null) return markedPage(source, files);
    return { ...markedPage(source, files, "…", _("Pages not counted yet")), source: undefined };
  };
  return (
    <PageGrid
      label={_("Pages of the result")}
      count={tiles.length}
      pageAt={pageAt}
      busy={shares.some(({ loading }) => loading)}
      summary={summary(shares)}
      actions={<Legend files={files} />}
    />
  );
}

function sort(): void {
  sortFilesByName();
  announce(_("The files are now sorted by name."));
}

function summary(shares: Share[]): string {
  if (shares.length < 2) return _("Add another file to merge with this one.");
  if (shares.some(({ loading }) => loading)) return _("Working out the pages…");
  const shut = shares.find(({ file }) => file.state === "locked" || file.state === "unreadable");
  if (shut) return _("{name} is not open, so it cannot be merged.", { name: shownName(shut.file) });
  const mistaken = shares.find(({ problem }) => problem);
  if (mistaken) return _("Check the pages of {name}.", { name: shownName(mistaken.file) });
  const count = shares.reduce((sum, it) => sum + (it.pages?.length ?? 1) + Number(it.isPadded), 0);
  return shares.every(({ pages }) => pages)
    ? ngettext("The result has {count} page.", "The result has {count} pages.", count)
    : ngettext(
        "The result has at least {count} page.",
        "The result has at least {count} pages.",
        count,
      );
}
