import eyeOff from "lucide-static/icons/eye-off.svg";
import fileIcon from "lucide-static/icons/file.svg";
import fileText from "lucide-static/icons/file-text.svg";
import image from "lucide-static/icons/image.svg";
import lock from "lucide-static/icons/lock.svg";
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Icon } from "../components/icon";
import { inPixels } from "./pixels";
import { usePagePicture } from "./use_page_picture";

const KIND_ICONS = { pdf: fileText, image, other: fileIcon };

/** A file that is not the workspace's is a preview, which is ready. */
type ShownFile = EngineFile & Partial<Pick<WorkFile, "state">>;

interface ThumbnailProps {
  file: ShownFile;
  /** From 0. */
  page?: number;
  /** The side of the square that the page is fitted into, in CSS pixels. */
  size?: number;
  /** Clockwise degrees. */
  turn?: number;
}

/** A decorative picture of a page, drawn when it comes into view. An icon if there can be none. */
export function Thumbnail({ file, page = 0, size = 44, turn = 0 }: ThumbnailProps) {
  const frame = useRef<HTMLSpanElement>(null);
  const isInView = useIsInView(frame);
  const isShown = hasPictures(file) && !previewsHidden.value;
  const square = { width: size, height: size };
  const { canvas, answer } = usePagePicture(isShown && isInView ? file : null, page, square);
  const isDrawn = isShown && isInView && answer.value !== undefined;
  return (
    <span ref={frame} class="thumbnail" style={{ ...inPixels(square), rotate: `${turn}deg` }}>
      {isShown && isInView && <canvas ref={canvas} hidden={!isDrawn} />}
      {!isDrawn && (
        <span class="thumbnail-blank">
          {(!isShown || answer.failed) && <Icon svg={standInIcon(file)} />}
        </span>
      )}
    </span>
  );
}

export function hasPictures({ state = "ready", kind }: ShownFile): boolean {
  return state === "ready" && kind !== "other";
}

export function standInIcon(file: ShownFile): string {
  if (file.state === "locked") return lock;
  return previewsHidden.value ? eyeOff : KIND_ICONS[file.kind];
}

const onViewChange = new WeakMap<Element, (isInView: boolean) => void>();
// One observer tells of pages in their order, and so they are drawn. Several would tell at random.
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) onViewChange.get(target)?.(isIntersecting);
  },
  { rootMargin: "300px", scrollMargin: "200px" } as IntersectionObserverInit,
);

function useIsInView(ref: RefObject<HTMLElement | null>): boolean {
  const [isInView, setIsInView] = useState(false);
  useEffect(() => {
    const frame = ref.current;
    if (!frame) return;
    onViewChange.set(frame, setIsInView);
    observer.observe(frame);
    return () => observer.unobserve(frame);
  }, [ref]);
  return isInView;
}
