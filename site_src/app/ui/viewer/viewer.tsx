import panelLeft from "lucide-static/icons/panel-left.svg";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Destination, pageOfDestination } from "../../engine/display/contents";
import type { EngineFile } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import { previewsHidden } from "../../workspace/session";
import { IconButton } from "../components/button";
import { isNarrow } from "../screen";
import { LinkLayer } from "./link_layer";
import { type ColumnSettings, PageColumn, type PageView } from "./page_column";
import type { FilePage } from "./page_list";
import { Pager, type Paging } from "./pager";
import { SearchBox } from "./search_box";
import { Sidebar } from "./sidebar";
import { TextLayer } from "./text_layer";
import { useSearch } from "./use_search";
import { useZoom } from "./use_zoom";
import { ZoomControls } from "./zoom_controls";

export interface ViewerProps extends ColumnSettings {
  /** Give the same array for as long as they are the same pages. */
  pages: FilePage<EngineFile>[];
  paging: Paging;
  /** In the bar under the pages. */
  tools?: ComponentChildren;
}

/** The one viewer: pages to scroll, zoom, select and search, under whatever a panel lays on them. */
export function Viewer({ tools, ...props }: ViewerProps) {
  const { pages, paging } = props;
  const view = useRef<HTMLDivElement>(null);
  const zoom = useZoom(view);
  const search = useSearch(pages, paging);
  const isWhole = pages.length === paging.count;
  const hasSidebar = isWhole && pages.length > 1;
  const [showsSidebar, setShowsSidebar] = useState(!props.children && !isNarrow.peek());

  const follow = async (from: number, dest: Destination) => {
    const { file, page } = pages[from] as FilePage<EngineFile>;
    const target = await pageOfDestination(file, dest);
    if (target !== null) paging.onPage(from - page + target);
  };
  const textOn = (index: number, { scale }: PageView) => {
    const shown = pages[index] as FilePage<EngineFile>;
    const sought = search.current?.index === index ? search.current : null;
    return (
      <>
        <TextLayer {...shown} {...{ scale, sought }} query={search.current ? search.query : ""} />
        {isWhole && !props.children && (
          <LinkLayer {...shown} onFollow={(dest) => follow(index, dest)} />
        )}
      </>
    );
  };

  return (
    <div class="viewer-stage">
      <div class="viewer-body">
        {hasSidebar && showsSidebar && (
          <Sidebar
            {...{ pages, paging }}
            onFollow={(dest) => follow(paging.page, dest)}
            onChosen={() => setShowsSidebar(!isNarrow.peek())}
          />
        )}
        <PageColumn {...props} {...{ view, zoom, textOn }} />
      </div>
      <div class="viewer-bar">
        {hasSidebar && (
          <IconButton
            icon={panelLeft}
            label={_("Pages and outline")}
            aria-expanded={showsSidebar}
            onClick={() => setShowsSidebar(!showsSidebar)}
          />
        )}
        <Pager {...paging} />
        {isWhole && !previewsHidden.value && <SearchBox search={search} />}
        {tools}
        <ZoomControls zoom={zoom} />
      </div>
    </div>
  );
}
