import x from "lucide-static/icons/x.svg";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Icon } from "../components/icon";
import { clipped, type Handle, moved, resized } from "./boxes";
import { arrowStep, DRAG_PIXELS, distance, spotOf } from "./input";
import { type Box, boxStyle, type EditorItem, type PageView, type Point } from "./model";

const SIDES = [-1, 0, 1];
const HANDLES = SIDES.flatMap((y) => SIDES.map((x) => ({ x, y }))).filter(({ x, y }) => x || y);
const BOTTOM_RIGHT = { x: 1, y: 1 };
/** In CSS pixels: a shorter edge has no room for a handle of its own. */
const EDGE_WITH_HANDLE = 44;
/** In CSS pixels: with less above it, the remove button would be cut off. */
const ROOM_FOR_BUTTON = 24;

interface Drag {
  /** On the page. */
  from: Point;
  /** In the window: selecting may open the side panel, which rescales the page under a click. */
  pressedAt: Point;
  handle: Handle | null;
  box?: Box;
}

interface ItemFrameProps {
  item: EditorItem;
  view: PageView;
  selected: boolean;
  describedBy?: string;
  /** It takes the focus when it appears. */
  focused?: boolean;
  /** Given the box as it is at this moment of a drag. */
  content(box: Box): ComponentChildren;
  onSelect(): void;
  onChange(box: Box): void;
  onRemove: (() => void) | undefined;
  onActivate(): void;
}

/** One item on the page, with its handles. */
export function ItemFrame(props: ItemFrameProps) {
  const { item, view, selected, onChange, onRemove } = props;
  const grip = useRef<HTMLButtonElement>(null);
  const drag = useRef<Drag | null>(null);
  const [draggedBox, setDraggedBox] = useState<Box | null>(null);
  const box = draggedBox ?? item.box;
  const style = boxStyle(item.fixed ? clipped(box, view) : box, view);
  const isResting = item.settled && !selected;
  const canResize = !item.fixed && item.resizable !== false;

  useEffect(() => {
    // Not while the person is typing in the form, or has only just come to this tool.
    const isElsewhere = document.activeElement?.matches("form :is(input, textarea), h1");
    if (!selected || drag.current || isElsewhere) return;
    grip.current?.scrollIntoView({ block: "nearest" });
    // The row of a list that chose it has given way to its settings.
    if (document.activeElement === document.body) grip.current?.focus({ preventScroll: true });
  }, [selected]);

  useLayoutEffect(() => {
    if (props.focused) grip.current?.focus({ preventScroll: true });
  }, []);

  const changed = (handle: Handle | null, by: Point) =>
    handle ? resized(item.box, handle, by, view, item.keepRatio) : moved(item.box, by, view);
  const spotOfPointer = (event: PointerEvent) => spotOf(event, grip.current as Element, view);

  const startDrag = (handle: Handle | null) => (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary) return;
    if (isResting && event.pointerType === "touch") return;
    props.onSelect();
    // Safari does not focus a button that is clicked, and a handle is no button.
    event.preventDefault();
    grip.current?.focus({ preventScroll: true });
    if (item.fixed) return;
    grip.current?.setPointerCapture(event.pointerId);
    drag.current = { from: spotOfPointer(event), pressedAt: { x: event.x, y: event.y }, handle };
  };
  const onPointerMove = (event: PointerEvent) => {
    if (!drag.current) return;
    const { from, pressedAt, handle } = drag.current;
    const to = spotOfPointer(event);
    if (!drag.current.box && distance(pressedAt, event) < DRAG_PIXELS) return;
    drag.current.box = changed(handle, { x: to.x - from.x, y: to.y - from.y });
    setDraggedBox(drag.current.box);
  };
  const endDrag = (keep: boolean) => {
    if (keep && drag.current?.box) onChange(drag.current.box);
    drag.current = null;
    setDraggedBox(null);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = item.fixed ? null : arrowStep(event, view);
    if (step) onChange(changed(event.shiftKey && canResize ? BOTTOM_RIGHT : null, step));
    else if (event.key === "Delete" || event.key === "Backspace") onRemove?.();
    else if (event.key === "Enter") props.onActivate();
    else if (event.key === "Escape" && drag.current) endDrag(false);
    else return;
    event.preventDefault();
  };
  const fits = ({ x, y }: Handle) =>
    (x !== 0 && y !== 0) ||
    (!item.keepRatio && (x === 0 ? box.width : box.height) * view.scale >= EDGE_WITH_HANDLE);

  return (
    <div
      class={`editor-item ${selected ? "selected" : ""} ${item.classes ?? ""}`}
      style={style}
      data-item={item.id}
    >
      {props.content(box)}
      <button
        ref={grip}
        type="button"
        class={item.fixed || isResting ? "editor-grip" : "editor-grip movable"}
        aria-label={item.label}
        aria-describedby={props.describedBy}
        onFocus={props.onSelect}
        onClick={() => isResting && props.onSelect()}
        onPointerDown={startDrag(null)}
        onPointerMove={onPointerMove}
        onPointerUp={() => endDrag(true)}
        onPointerCancel={() => endDrag(false)}
        onDblClick={props.onActivate}
        onKeyDown={onKeyDown}
      />
      {selected &&
        canResize &&
        HANDLES.filter(fits).map((handle) => (
          <span
            key={`${handle.x} ${handle.y}`}
            class="editor-handle"
            data-x={handle.x}
            data-y={handle.y}
            onPointerDown={startDrag(handle)}
          />
        ))}
      {selected && onRemove && !draggedBox && (
        <button
          type="button"
          class={box.top * view.scale < ROOM_FOR_BUTTON ? "editor-remove inside" : "editor-remove"}
          aria-label={_("Remove: {item}", { item: item.label })}
          onClick={onRemove}
        >
          <Icon svg={x} />
        </button>
      )}
    </div>
  );
}
