import eyeOff from "lucide-static/icons/eye-off.svg";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import { retries, retryPictures, type Size, sizeOf } from "../../engine/previews";
import { previewsHidden } from "../../workspace/session";
import { Icon } from "../components/icon";
import { Busy } from "../components/progress";
import { Failure } from "./failure";
import { Pager, type Paging, turnTo } from "./pager";
import { inPixels } from "./pixels";
import { useAnswer } from "./use_answer";
import { useClientSize } from "./use_client_size";
import { usePagePicture } from "./use_page_picture";
import { useZoom, ZoomControls } from "./zoom";

/** Around the page, in CSS pixels: room for handles on its edge. */
const MARGIN = 16;
/** The share of the window's height that a page may take. `.viewer-view` allows the larger. */
const HEIGHTS = { page: 0.6, window: 0.76, width: Number.POSITIVE_INFINITY };
/** In CSS pixels, for a phone on its side. */
const LEAST_HEIGHT = 280;

/** What is in view at 100%: the whole page, modestly or as large as can be, or its whole width. */
export type Fit = keyof typeof HEIGHTS;

/** The page on show: its size in points, and the CSS pixels that one point takes. */
export interface PageView extends Size {
  page: number;
  scale: number;
}

interface PageStageProps {
  /** Null while the file is still being made. */
  file: EngineFile | null;
  page: number;
  /** What the pager counts, which need not be the pages of `file`. */
  paging: Paging;
  fit?: Fit;
  /** CSS pixels to a point, below which 100% does not go even if the page then scrolls. */
  leastScale?: number;
  annotations?: boolean;
  /** A newer picture is on its way. */
  busy?: boolean;
  /** Whenever the page has been drawn, or cannot be. */
  onSettled?(): void;
  /** Between the pager and the zoom. */
  tools?: ComponentChildren;
  /** Laid over the page. */
  children?: (view: PageView) => ComponentChildren;
}

/** One page, large, with a pager and zoom. */
export function PageStage(props: PageStageProps) {
  const { file, page, paging, fit = "page", leastScale = 0, annotations, children } = props;
  const view = useRef<HTMLDivElement>(null);
  const room = useClientSize(view);
  const zoom = useZoom(view);
  const inPoints = children !== undefined;
  // The picture and what lies over it change page together, once the new size is known.
  const measured = useAnswer(
    async (signal) => file && { file, page, ...(await sizeOf(file, page, inPoints, signal)) },
    [file?.id, page, retries.value],
  );
  const shown = room.width > 0 ? measured.value : null;
  const scale = shown
    ? Math.max(fittingScale(shown, room.width, fit), leastScale) * zoom.factor
    : 0;
  const size = { width: (shown?.width ?? 0) * scale, height: (shown?.height ?? 0) * scale };
  const drawn = shown && !previewsHidden.value ? shown.file : null;
  const picture = usePagePicture(drawn, shown?.page ?? 0, size, { annotations, urgent: true });
  const isBusy = props.busy || measured.loading || picture.answer.loading;
  useEffect(() => {
    if (!isBusy) props.onSettled?.();
  }, [isBusy]);

  const turnByKey = (event: KeyboardEvent) => {
    const step = { PageUp: -1, PageDown: 1 }[event.key];
    if (!step || paging.count < 2) return;
    event.preventDefault();
    view.current?.focus();
    turnTo(paging.page + step, paging);
  };

  return (
    <div class="viewer-stage">
      <div class="toolbar">
        <Pager {...paging} />
        {props.tools}
        <ZoomControls zoom={zoom} />
      </div>
      <Failure of={{ ...(measured.failed ? measured : picture.answer), retry: retryPictures }} />
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls */}
      <div
        ref={view}
        class="viewer-view"
        role="group"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        aria-label={_("Page {page} of {count}", { page: paging.page + 1, count: paging.count })}
        aria-busy={isBusy}
        onKeyDown={turnByKey}
        onWheel={zoom.onWheel}
      >
        {shown ? (
          <div class="viewer-sheet" style={inPixels({ ...size, margin: MARGIN })}>
            {drawn ? <canvas key={shown.page} ref={picture.canvas} /> : <HiddenNote />}
            {children?.({ page: shown.page, width: shown.width, height: shown.height, scale })}
          </div>
        ) : (
          isBusy && <Busy>{_("Drawing the page…")}</Busy>
        )}
      </div>
    </div>
  );
}

function HiddenNote() {
  return (
    <p class="viewer-hidden-note">
      <Icon svg={eyeOff} />
      {_("Previews are hidden.")}
    </p>
  );
}

function fittingScale(page: Size, width: number, fit: Fit): number {
  const across = (width - 2 * MARGIN) / page.width;
  const height = Math.max(LEAST_HEIGHT, Math.floor(innerHeight * HEIGHTS[fit]));
  return Math.min(across, (height - 2 * MARGIN) / page.height);
}
