import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Size } from "../../engine/previews";
import type { WorkFile } from "../../workspace/model";
import { usePagePicture } from "../viewer/use_page_picture";
import { type Corner, type Corners, withCornerAt, withinPhoto } from "./corners";

const PICTURE = { width: 800, height: 800 };
const LOUPE_PIXELS = 220;
/** Of the photo's longer side. */
const LOUPE_VIEW = 0.1;
const KEY_STEP = 0.004;
const ARROWS: Record<string, Corner> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface CornerEditorProps {
  file: WorkFile;
  /** Null while they are being looked for. */
  corners: Corners | null;
  onChange(corners: Corners): void;
}

interface Drag {
  index: number;
  corners: Corners;
  /** From the pointer to the corner, so that it does not jump under the finger. */
  offset: Corner;
}

/** The photo, with a handle on each corner of the sheet. */
export function CornerEditor({ file, corners: placed, onChange }: CornerEditorProps) {
  const { canvas, answer } = usePagePicture(file, 0, PICTURE, { urgent: true });
  const [drag, setDrag] = useState<Drag | null>(null);
  const corners = answer.value && (drag?.corners ?? placed);
  const labels = [
    _("Top left corner"),
    _("Top right corner"),
    _("Bottom right corner"),
    _("Bottom left corner"),
  ];

  function pointed({ clientX, clientY }: PointerEvent, [dx, dy]: Corner): Corner {
    const { left, top, width, height } = (canvas.current as Element).getBoundingClientRect();
    return [(clientX - left) / width + dx, (clientY - top) / height + dy];
  }

  function handle(all: Corners, index: number) {
    const [x, y] = withinPhoto(all[index] as Corner);
    const grab = (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const [dx, dy] = pointed(event, [-x, -y]);
      setDrag({ index, corners: all, offset: [-dx, -dy] });
    };
    const moved = (from: Drag, event: PointerEvent) =>
      withCornerAt(from.corners, from.index, pointed(event, from.offset));
    const drop = (event: PointerEvent) => {
      if (drag && drag.corners !== placed) onChange(moved(drag, event));
      setDrag(null);
    };
    const nudge = (event: KeyboardEvent) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = KEY_STEP * (event.shiftKey ? 10 : 1);
      onChange(withCornerAt(all, index, [x + arrow[0] * step, y + arrow[1] * step]));
    };
    return (
      <button
        key={index}
        type="button"
        class="scan-corner"
        style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
        aria-label={labels[index]}
        aria-description={_("Drag it, or use the arrow keys.")}
        onPointerDown={grab}
        onPointerMove={(event) => drag && setDrag({ ...drag, corners: moved(drag, event) })}
        onPointerUp={drop}
        onPointerCancel={() => setDrag(null)}
        onKeyDown={nudge}
      />
    );
  }

  return (
    <div class="scan-photo" style={proportionsOf(answer.value)}>
      <canvas ref={canvas} role="img" aria-label={_("The photo")} />
      {corners && (
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <path d={`M0,0H1V1H0Z M${corners.join(" ")}Z`} />
          <polygon points={corners.join(" ")} />
        </svg>
      )}
      {corners?.map((_corner, index) => handle(corners, index))}
      {drag && canvas.current && (
        <Loupe photo={canvas.current} at={withinPhoto(drag.corners[drag.index] as Corner)} />
      )}
    </div>
  );
}

export function proportionsOf(size: Size | undefined) {
  return { "--proportions": size ? size.width / size.height : 0.75 };
}

/** What lies under the finger, enlarged, on the other side of the photo. */
function Loupe({ photo, at: [x, y] }: { photo: HTMLCanvasElement; at: Corner }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const side = LOUPE_VIEW * Math.max(photo.width, photo.height);
    const [left, top] = [x * photo.width - side / 2, y * photo.height - side / 2];
    const context = canvas.current?.getContext("2d");
    context?.clearRect(0, 0, LOUPE_PIXELS, LOUPE_PIXELS);
    context?.drawImage(photo, left, top, side, side, 0, 0, LOUPE_PIXELS, LOUPE_PIXELS);
  });
  return (
    <span class="scan-loupe" style={x < 0.5 ? { right: 0 } : { left: 0 }}>
      <canvas ref={canvas} width={LOUPE_PIXELS} height={LOUPE_PIXELS} />
    </span>
  );
}
