import { useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Point } from "../editor/model";

/** In CSS pixels, as all lengths on the pad are. */
export const PEN_THICKNESS = 2.5;
/** Points closer than this add nothing but jitter. */
const LEAST_STEP = 1.5;

interface SignaturePadProps {
  strokes: Point[][];
  colour: string;
  onChange(strokes: Point[][]): void;
}

export function SignaturePad({ strokes, colour, onChange }: SignaturePadProps) {
  const pad = useRef<SVGSVGElement>(null);
  // Pointer events can outrun renders, so the stroke in hand lives in a ref.
  const drawing = useRef<{ before: Point[][]; points: Point[] } | null>(null);

  const spotOf = ({ clientX, clientY }: MouseEvent): Point => {
    const toPad = pad.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPad);
    return { x, y };
  };
  const extend = (event: PointerEvent) => {
    if (!drawing.current || !event.isPrimary) return;
    const { before, points } = drawing.current;
    for (const spot of [...(event.getCoalescedEvents?.() ?? []), event].map(spotOf)) {
      const last = points.at(-1) as Point;
      if (Math.hypot(spot.x - last.x, spot.y - last.y) >= LEAST_STEP) points.push(spot);
    }
    onChange([...before, smoothed(points)]);
  };
  const start = (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary) return;
    pad.current?.setPointerCapture(event.pointerId);
    drawing.current = { before: strokes, points: [spotOf(event)] };
    extend(event);
  };

  return (
    <svg
      ref={pad}
      class="sign-paper sign-pad"
      role="img"
      aria-label={_("Draw your signature here with a mouse, a pen or a finger")}
      onPointerDown={start}
      onPointerMove={extend}
      onLostPointerCapture={() => {
        drawing.current = null;
      }}
    >
      <line class="sign-line" x1="4%" x2="96%" y1="74%" y2="74%" />
      <path
        class="mark-ink"
        d={strokes.map((points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`).join("")}
        stroke={colour}
        stroke-width={PEN_THICKNESS}
      />
    </svg>
  );
}

/** Cuts every corner (Chaikin's method). A single point comes out twice, and so shows as a dot. */
function smoothed(points: Point[]): Point[] {
  const towards = (from: Point, to: Point) => ({
    x: from.x + (to.x - from.x) / 4,
    y: from.y + (to.y - from.y) / 4,
  });
  const cut = points.slice(1).flatMap((point, index) => {
    const previous = points[index] as Point;
    return [towards(previous, point), towards(point, previous)];
  });
  return [...points.slice(0, 1), ...cut, ...points.slice(-1)];
}
