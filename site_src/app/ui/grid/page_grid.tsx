import check from "lucide-static/icons/check.svg";
import grip from "lucide-static/icons/grip-vertical.svg";
import zoomIn from "lucide-static/icons/zoom-in.svg";
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { _, say } from "../../engine/i18n";
import type { Problem } from "../../engine/outcomes";
import { outage, retryPictures } from "../../engine/previews";
import { IconButton } from "../components/button";
import { Icon } from "../components/icon";
import { Failure } from "../viewer/failure";
import { clamp, range } from "../viewer/numbers";
import { type Tile, TileList, tileIndexOf } from "../viewer/tile_list";
import { Carried, Hints, Selectors, TilePicture } from "./grid_parts";
import { LargeView } from "./large_view";
import type { GridPage, Selection, SelectionWord } from "./model";
import { useLongPress } from "./use_long_press";
import { useReordering } from "./use_reordering";

interface PageGridProps {
  label: string;
  count: number;
  pageAt(index: number): GridPage;
  selected: Selection;
  onSelect(selected: Selection, word?: SelectionWord): void;
  /** Before the buttons that select, and the icon on a selected tile. */
  selectLabel?: string;
  selectedIcon?: string;
  /** The selection is not known yet, so it cannot be changed by the tile. */
  busy?: boolean;
  /** What the run will do, or why that cannot be said. */
  summary: string;
  problem?: Problem | null;
  /** Makes the tiles draggable. `gap` counts the tiles that lie before the drop. */
  onMove?(moved: Selection, gap: number): void;
  /** For a panel that moves the keyboard's place itself. */
  cursor?: [number, (index: number) => void];
  onKey?(event: KeyboardEvent, columns: number): void;
  moreKeys?: string;
  /** More buttons for the toolbar. */
  actions?: ComponentChildren;
  /** Shown above the tiles. */
  children?: ComponentChildren;
}

/** Pages to select and to reorder, by pointer, touch and keyboard. */
export function PageGrid(props: PageGridProps) {
  const { count, pageAt, selected, onSelect, onMove } = props;
  const ownCursor = useState(0);
  const [cursor, setActive] = props.cursor ?? ownCursor;
  const active = clamp(cursor, 0, count - 1);
  const anchor = useRef<number | null>(null);
  const [isEnlarged, setIsEnlarged] = useState(false);
  const keysId = useId();

  const setSelected = (indices: number[], state: boolean) => {
    const next = new Set(selected);
    for (const index of indices) state ? next.add(index) : next.delete(index);
    if (!props.busy) onSelect(next);
  };
  const choose = (index: number, extend: boolean) => {
    const from = anchor.current;
    setActive(index);
    if (extend && from !== null && from < count) {
      setSelected(range(Math.min(from, index), Math.max(from, index) + 1), selected.has(from));
    } else setSelected([index], !selected.has(index));
    anchor.current = index;
  };
  const longPress = useLongPress((target) => {
    const index = tileIndexOf(target);
    if (index !== null) choose(index, true);
  });
  const carried = (from: number) => (selected.has(from) ? selected : new Set([from]));
  const { drag, onPointerDown } = useReordering((from, gap) => onMove?.(carried(from), gap));

  const onClick = (event: MouseEvent) => {
    const index = tileIndexOf(event.target);
    if (index === null || longPress.wasLong()) return;
    if (!(event.target as Element).closest(".grid-enlarge")) return choose(index, event.shiftKey);
    setActive(index);
    setIsEnlarged(true);
  };
  const onKey = (event: KeyboardEvent, columns: number) => {
    props.onKey?.(event, columns);
    if (event.defaultPrevented || count === 0) return;
    if (event.key === " ") choose(active, event.shiftKey);
    else if (event.key === "Enter") setIsEnlarged(true);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey)) {
      onSelect(new Set(range(0, count)), "all");
    } else return;
    event.preventDefault();
  };
  const onNavigate = (index: number, { shiftKey }: KeyboardEvent) => {
    setActive(index);
    if (shiftKey) setSelected(range(Math.min(active, index), Math.max(active, index) + 1), true);
  };

  const tile = (index: number, size: number): Tile => {
    const page = pageAt(index);
    const isCarried = drag !== null && carried(drag.from).has(index);
    const dropSide = drag?.over === index && (drag.after ? "drop-after" : "drop-before");
    return {
      ...page,
      selected: selected.has(index),
      classes: [page.classes, isCarried && "carried", dropSide].filter(Boolean).join(" "),
      picture: <TilePicture page={page} size={size} />,
      marks: (
        <>
          <span class="grid-tick">
            <Icon svg={props.selectedIcon ?? check} />
          </span>
          <span class="grid-enlarge">
            <Icon svg={zoomIn} />
          </span>
          {onMove && (
            <span class="grid-grip">
              <Icon svg={grip} />
            </span>
          )}
        </>
      ),
    };
  };

  return (
    <div class="viewer">
      <div class="toolbar">
        <Selectors {...props} />
        {props.actions}
        <span class="push">
          <IconButton
            icon={zoomIn}
            label={_("Large view")}
            disabled={count === 0}
            onClick={() => setIsEnlarged(true)}
          />
        </span>
      </div>
      {props.children}
      {outage.value && (
        <Failure of={{ failed: true, problem: outage.value.problem, retry: retryPictures }} />
      )}
      {count > 0 && (
        <TileList
          {...{ count, tile, active, onNavigate, onKey, onClick }}
          {...longPress.listeners}
          aria-label={props.label}
          aria-describedby={keysId}
          aria-busy={Boolean(props.busy)}
          onPointerDown={(event) => {
            longPress.start(event);
            if (onMove && !props.busy) onPointerDown(event);
          }}
        />
      )}
      <p class={props.problem ? "grid-summary mistaken" : "grid-summary"} aria-live="polite">
        {props.problem ? say(props.problem.message) : props.summary}
      </p>
      <Hints id={keysId} moreKeys={props.moreKeys} />
      {drag && <Carried drag={drag} page={pageAt(drag.from)} count={carried(drag.from).size} />}
      {isEnlarged && (
        <LargeView
          source={pageAt(active).source}
          turn={pageAt(active).turn}
          paging={{ page: active, count, onPage: setActive }}
          onClose={() => setIsEnlarged(false)}
        />
      )}
    </div>
  );
}
