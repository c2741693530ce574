import panelLeft from "lucide-static/icons/panel-left.svg";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Destination, targetOf } from "../../engine/display/destinations";
import type { EngineFile } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import { previewsHidden } from "../../workspace/session";
import { IconButton } from "../components/button";
import { isNarrow } from "../screen";
import { rowOf } from "./column";
import { LinkLayer } from "./link_layer";
import { NoteLayer } from "./note_layer";
import { type ColumnSettings, PageColumn, type PageView } from "./page_column";
import type { FilePage } from "./page_list";
import { Pager, type Paging } from "./pager";
import { SearchBox } from "./search_box";
import { Sidebar } from "./sidebar";
import { TextLayer } from "./text_layer";
import { usePageTexts } from "./use_page_texts";
import { useReadingPlace } from "./use_reading_place";
import { useSearch } from "./use_search";
import { useTextSelection } from "./use_text_selection";
import { levelToShow, useZoom } from "./use_zoom";
import { ViewControls } from "./view_controls";
import { ViewerNotices } from "./viewer_notices";

export interface ViewerProps extends ColumnSettings {
  /** Give the same array for as long as they are the same pages, and another document a new key. */
  pages: FilePage<EngineFile>[];
  paging: Paging;
  /** In the bar under the pages. */
  tools?: ComponentChildren;
}

/** The one viewer: pages to scroll, zoom, select and search, under whatever a panel lays on them. */
export function Viewer({ tools, ...props }: ViewerProps) {
  const { pages, paging } = props;
  const view = useRef<HTMLDivElement>(null);
  const reading = useReadingPlace(pages, paging, () => Boolean(view.current?.closest("dialog")));
  const { look } = reading;
  const zoom = useZoom(view, look.level, (level) => reading.change({ level }));
  const texts = usePageTexts(pages);
  const search = useSearch(texts, paging);
  const { held, copying } = useTextSelection(view, texts);
  const isWhole = pages.length === paging.count;
  const isLong = isWhole && pages.length > 1;
  const opensWithSidebar = !props.children && !isNarrow.value;
  const [showsSidebar, setShowsSidebar] = useState(opensWithSidebar);
  useEffect(() => setShowsSidebar(opensWithSidebar), [opensWithSidebar]);

  // What a panel lays on a page is placed for the page as it stands.
  const isBare = !props.children;
  const canTurn = isBare && props.turn === undefined;
  const turn = props.turn ?? (canTurn ? look.turn : 0);
  const spread = isLong ? look.spread : "single";
  const [rowStart, rowEnd] = rowOf(paging.page, spread);

  const follow = async (from: number, dest: Destination) => {
    const { file, page } = pages[from] as FilePage<EngineFile>;
    const target = await targetOf(file, dest, turn);
    if (!target || !view.current) return;
    const { left, top, area } = target;
    const level = area ? levelToShow(area, view.current) : look.level;
    reading.jumpTo({ index: from - page + target.page, left, top }, { level });
  };
  const followLink = (from: number, dest: Destination) => {
    // Left on the link, the next press of Tab would scroll back to it.
    view.current?.focus({ preventScroll: true });
    void follow(from, dest);
  };
  const textOn = (index: number, { scale }: PageView) => {
    const shown = { ...(pages[index] as FilePage<EngineFile>), turn };
    const sought = search.current?.index === index ? search.current : null;
    return (
      <>
        <TextLayer {...shown} {...{ scale, sought }} query={search.current ? search.query : ""} />
        {isWhole && isBare && <LinkLayer {...shown} onFollow={(dest) => followLink(index, dest)} />}
        {isBare && props.annotations !== false && <NoteLayer {...shown} />}
      </>
    );
  };

  return (
    <div class="viewer-stage">
      <div class="viewer-body">
        {isLong && showsSidebar && (
          <Sidebar
            {...{ pages, paging }}
            onFollow={(dest) => follow(paging.page, dest)}
            onChosen={() => setShowsSidebar(!isNarrow.peek())}
          />
        )}
        <div class="viewer-pages">
          <PageColumn {...props} {...{ view, zoom, turn, spread, held, reading, textOn }} />
          <ViewerNotices {...{ view, reading, copying }} />
        </div>
      </div>
      <div class="viewer-bar">
        {isLong && (
          <IconButton
            icon={panelLeft}
            label={_("Pages and outline")}
            aria-expanded={showsSidebar}
            onClick={() => setShowsSidebar(!showsSidebar)}
          />
        )}
        <Pager {...paging} previous={rowOf(rowStart - 1, spread)[0]} next={rowEnd + 1} />
        {isWhole && !previewsHidden.value && <SearchBox search={search} />}
        {tools}
        <ViewControls
          {...{ zoom, look, canTurn }}
          canPair={isLong}
          onLook={(part) => reading.goTo({ index: paging.page }, part)}
        />
      </div>
    </div>
  );
}
