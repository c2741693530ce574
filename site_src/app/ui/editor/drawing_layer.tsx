import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { announce } from "../announcer";
import { inPixels } from "../viewer/pixels";
import { boxAround, centredOn, onPage } from "./boxes";
import { arrowStep, DRAG_PIXELS, distance, middleOfView, spotOf } from "./input";
import { boxStyle, type Creation, type Drawn, type PageView, type Point } from "./model";

interface DrawingLayerProps {
  layer: RefObject<HTMLDivElement | null>;
  view: PageView;
  creation: Creation;
  /** A finger scrolls the page instead of drawing on it. */
  panning: boolean;
  describedBy: string;
  onDrawn(drawn: Drawn): void;
}

/** What a button or a click makes: an item of the usual size, around one spot. */
export function drawnAt(spot: Point, { gesture, size }: Creation, view: PageView): Drawn {
  const box = centredOn(spot, size, view);
  const ends = [
    { x: box.left, y: box.top },
    { x: box.left + box.width, y: box.top + box.height },
  ];
  return { page: view.page, box, points: gesture === "point" ? [spot] : ends };
}

/** The bare page, on which a pointer or the keyboard's cross makes new items. */
export function DrawingLayer(props: DrawingLayerProps) {
  const { layer, view, creation, onDrawn } = props;
  const { gesture } = creation;
  // Pointer events can outrun renders, so the path lives in a ref.
  const path = useRef<Point[]>([]);
  const [shownPath, showPath] = useState<Point[]>([]);
  const [cross, setCross] = useState<Point | null>(null);
  const crossMark = useRef<HTMLSpanElement>(null);
  useEffect(() => crossMark.current?.scrollIntoView({ block: "nearest" }), [cross]);

  const setPath = (points: Point[]) => {
    path.current = points;
    showPath(points);
  };
  const extend = (spots: Point[]) => {
    if (path.current.length === 0) return;
    const points = [...path.current, ...spots];
    setPath(gesture === "stroke" ? points : [points[0] as Point, points.at(-1) as Point]);
  };
  const finish = () => {
    const points = path.current;
    setPath([]);
    if (isDeliberate(points, gesture, view)) {
      onDrawn({ page: view.page, box: boxAround(points), points });
    } else if (creation.takesClicks && points[0]) {
      onDrawn({ ...drawnAt(points[0], creation, view), points: [points[0]] });
    }
  };
  const spotOfPointer = (event: MouseEvent) =>
    onPage(spotOf(event, layer.current as Element, view), view);

  const onPointerDown = (event: PointerEvent) => {
    setCross(null);
    const isScrolling = props.panning && event.pointerType === "touch";
    if (!event.isPrimary) return setPath([]);
    if (event.button !== 0 || gesture === "point" || isScrolling) return;
    layer.current?.setPointerCapture(event.pointerId);
    setPath([spotOfPointer(event), spotOfPointer(event)]);
  };
  const onPointerMove = (event: PointerEvent) => {
    const between = event.getCoalescedEvents?.() ?? [];
    if (event.isPrimary) extend([...between.slice(0, -1), event].map(spotOfPointer));
  };
  const pressAt = (spot: Point) => {
    if (gesture === "point") return onDrawn(drawnAt(spot, creation, view));
    if (path.current.length > 0) return finish();
    setPath([spot, spot]);
    announce(_("Drawing. Use the arrow keys, then press Enter."));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const spot = cross ?? onPage(middleOfView(layer.current as Element, view), view);
    const step = arrowStep(event, view);
    if (step) {
      const stride = event.shiftKey ? 5 : 1;
      const next = onPage({ x: spot.x + step.x * stride, y: spot.y + step.y * stride }, view);
      setCross(next);
      extend([next]);
    } else if (event.key === "Enter" || event.key === " ") {
      setCross(spot);
      pressAt(spot);
    } else if (event.key === "Escape" && path.current.length > 0) setPath([]);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={layer}
      class={gesture === "point" || props.panning ? "editor-layer" : "editor-layer drawing"}
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys and Enter
      tabIndex={0}
      aria-label={_("Page {page}: drawing surface", { page: view.page + 1 })}
      aria-describedby={props.describedBy}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={finish}
      onPointerCancel={() => setPath([])}
      onClick={(event) => gesture === "point" && pressAt(spotOfPointer(event))}
      onKeyDown={onKeyDown}
      onBlur={() => setCross(null)}
    >
      {shownPath.length > 0 && <Sketch points={shownPath} creation={creation} view={view} />}
      {cross && (
        <span
          ref={crossMark}
          class="editor-cross"
          style={inPixels({ left: cross.x * view.scale, top: cross.y * view.scale })}
        />
      )}
    </div>
  );
}

/** A dot is a stroke, but a click is no box and no line. */
function isDeliberate(points: Point[], gesture: Creation["gesture"], view: PageView): boolean {
  const [start, end] = points;
  if (!start || !end) return false;
  const { width, height } = boxAround(points);
  if (gesture === "box" && Math.min(width, height) === 0) return false;
  return gesture === "stroke" || distance(start, end) * view.scale >= DRAG_PIXELS;
}

function Sketch(props: { points: Point[]; creation: Creation; view: PageView }) {
  const { points, creation, view } = props;
  const own = creation.sketch?.(points, view);
  if (own) return <>{own}</>;
  if (creation.gesture === "box") {
    return <span class="editor-sketch" style={boxStyle(boxAround(points), view)} />;
  }
  return (
    <svg class="editor-stroke" viewBox={`0 0 ${view.width} ${view.height}`} aria-hidden="true">
      <polyline
        points={points.map(({ x, y }) => `${x},${y}`).join(" ")}
        stroke={creation.colour ?? "currentColor"}
        stroke-width={creation.strokeWidth ?? 2}
      />
    </svg>
  );
}
