import gripIcon from "lucide-static/icons/grip-vertical.svg";
import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { announce } from "../announcer";
import { IconButton } from "./button";

interface GripProps {
  name: string;
  index: number;
  count: number;
  onMove(index: number): void;
}

/** Reorders the list item that it is in: by mouse, by touch, or with the arrow keys. */
export function Grip({ name, index, count, onMove }: GripProps) {
  const moving = useRef<HTMLElement | null>(null);

  // Moving an element in the DOM takes the focus away from it.
  useLayoutEffect(() => {
    moving.current?.focus();
    moving.current?.scrollIntoView({ block: "nearest" });
    moving.current = null;
  }, [index]);

  const announcePlace = (to: number) =>
    announce(_("{name} is now number {place} of {count}.", { name, place: to + 1, count }));

  function moveByKey(event: KeyboardEvent) {
    const to = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: count - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to === index || to < 0 || to >= count) return;
    moving.current = event.currentTarget as HTMLElement;
    onMove(to);
    announcePlace(to);
  }

  return (
    <IconButton
      class="icon-only grip"
      icon={gripIcon}
      label={_("Move {name}: drag, or use the arrow keys", { name })}
      onKeyDown={moveByKey}
      onPointerDown={(event) => drag(event, onMove)}
    />
  );
}

/** The item follows the pointer from place to place, and the list scrolls at its ends. */
function drag(start: PointerEvent, onMove: (index: number) => void): void {
  const item = (start.currentTarget as HTMLElement).closest("li");
  const list = item?.parentElement;
  if (!item || !list || start.button !== 0) return;
  const scroller = list.closest("[data-scrolls]") ?? list;
  const dragging = new AbortController();
  const { signal } = dragging;
  let y = start.clientY;

  const place = () => {
    const others = [...list.children].filter((other) => other !== item);
    const index = others.filter((other) => middleOf(other) < y).length;
    if (list.children[index] !== item) onMove(index);
  };
  const follow = () => {
    if (signal.aborted) return;
    const { top, bottom } = scroller.getBoundingClientRect();
    scroller.scrollBy(0, (Math.min(y - top, 0) + Math.max(y - bottom, 0)) / 3);
    place();
    requestAnimationFrame(follow);
  };
  const finish = () => {
    place();
    dragging.abort();
    item.classList.remove("dragged");
  };

  // The list captures the pointer, because the item would lose it each time that it moves.
  list.setPointerCapture(start.pointerId);
  list.addEventListener(
    "pointermove",
    (event) => {
      y = event.clientY;
    },
    { signal },
  );
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finish, { signal });
  item.classList.add("dragged");
  follow();
}

function middleOf(element: Element): number {
  const { top, height } = element.getBoundingClientRect();
  return top + height / 2;
}
