import { useState } from "preact/hooks";
import { type OutlineItem, outlineOf } from "../../engine/display/contents";
import type { Destination } from "../../engine/display/destinations";
import type { EngineFile } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import { previewsHidden } from "../../workspace/session";
import { Button } from "../components/button";
import type { FilePage } from "./page_list";
import type { Paging } from "./pager";
import { Thumbnail } from "./thumbnail";
import { type Tile, TileList, tileIndexOf } from "./tile_list";
import { useAnswer } from "./use_answer";

interface SidebarProps {
  pages: FilePage<EngineFile>[];
  paging: Paging;
  onFollow(dest: Destination): void;
  /** A place was chosen with a click or a tap. */
  onChosen(): void;
}

/** The ways to move through a document: its pages in small, and its outline. */
export function Sidebar({ pages, paging, onFollow, onChosen }: SidebarProps) {
  const { page, count, onPage } = paging;
  const current = pages[page]?.file;
  const [wantsOutline, setWantsOutline] = useState(false);
  const outline = useAnswer(
    async () => (current?.kind === "pdf" ? outlineOf(current) : []),
    [current?.id],
  );
  const items = (!previewsHidden.value && outline.value) || [];
  const showsOutline = wantsOutline && items.length > 0;

  const tile = (index: number, size: number): Tile => {
    const { file, page: inFile } = pages[index] as FilePage<EngineFile>;
    return {
      label: _("Page {page} of {count}", { page: index + 1, count }),
      selected: index === page,
      classes: index > 0 && inFile === 0 ? "starts-file" : "",
      picture: <Thumbnail key={`${file.id} ${inFile}`} file={file} page={inFile} size={size} />,
      caption: index + 1,
    };
  };
  const tab = (label: string, isOutline: boolean) => (
    <Button
      kind="quiet"
      size="small"
      aria-pressed={showsOutline === isOutline}
      onClick={() => setWantsOutline(isOutline)}
    >
      {label}
    </Button>
  );
  const follow = (dest: Destination) => {
    onFollow(dest);
    onChosen();
  };

  return (
    <div class={showsOutline ? "viewer-sidebar wide" : "viewer-sidebar"}>
      {items.length > 0 && (
        <div class="viewer-controls">
          {tab(_("Pages"), false)}
          {tab(_("Outline"), true)}
        </div>
      )}
      {showsOutline ? (
        <Outline items={items} onFollow={follow} />
      ) : (
        <TileList
          single
          aria-label={_("Pages")}
          {...{ count, tile }}
          active={page}
          onNavigate={onPage}
          onClick={(event) => {
            onPage(tileIndexOf(event.target) ?? page);
            onChosen();
          }}
        />
      )}
    </div>
  );
}

interface OutlineProps {
  items: OutlineItem[];
  onFollow(dest: Destination): void;
}

function Outline({ items, onFollow }: OutlineProps) {
  const [open, setOpen] = useState<OutlineItem[]>([]);
  return (
    <ul class="viewer-outline">
      {items.map((item, at) => {
        const isOpen = open.includes(item);
        return (
          <li key={at}>
            {item.items.length > 0 && (
              <button
                type="button"
                aria-label={_("Bookmarks under {title}", { title: item.title })}
                aria-expanded={isOpen}
                onClick={() => setOpen(isOpen ? open.filter((it) => it !== item) : [...open, item])}
              />
            )}
            <button type="button" dir="auto" onClick={() => onFollow(item.dest)}>
              {item.title}
            </button>
            {isOpen && <Outline items={item.items} onFollow={onFollow} />}
          </li>
        );
      })}
    </ul>
  );
}
