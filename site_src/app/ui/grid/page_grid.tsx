import zoomIn from "lucide-static/icons/zoom-in.svg";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { _, say } from "../../engine/i18n";
import type { Problem } from "../../engine/outcomes";
import { outage, retryPictures } from "../../engine/previews";
import { IconButton } from "../components/button";
import { Failure } from "../viewer/failure";
import { clamp, range } from "../viewer/numbers";
import { type Tile, TileList, tileIndexOf } from "../viewer/tile_list";
import { Carried, Hints, Selectors, TileMarks, TilePicture } from "./grid_parts";
import { LargeView } from "./large_view";
import {
  type GridPage,
  NO_PAGES,
  type Selection,
  type SelectionWord,
  type TileAction,
} from "./model";
import { SizeControl, tileScale } from "./size_control";
import { useLongPress } from "./use_long_press";
import { useReordering } from "./use_reordering";
import { type Gesture, useSelecting } from "./use_selecting";

interface PageGridProps {
  label: string;
  count: number;
  pageAt(index: number): GridPage;
  selected?: Selection;
  /** Without it the pages are only shown. */
  onSelect?(selected: Selection, word?: SelectionWord): void;
  /** A click selects its page alone, as in a file manager. The tick, or Ctrl, adds to the rest. */
  selectsAlone?: boolean;
  /** Before the buttons that select, and the icon on a selected tile. */
  selectLabel?: string;
  selectedIcon?: string;
  /** The pages or the selection are not known yet, so a tile cannot change them. */
  busy?: boolean;
  /** What the run will do, or why that cannot be said. */
  summary: string;
  /** What else the person can do, or should know. */
  note?: string;
  problem?: Problem | null;
  /** Makes the tiles draggable. `gap` counts the tiles that lie before the drop. */
  onMove?(moved: Selection, gap: number): void;
  /** For a panel that moves the keyboard's place itself. */
  cursor?: [number, (index: number) => void];
  onKey?(event: KeyboardEvent, columns: number): void;
  moreKeys?: string;
  /** More buttons for the toolbar. */
  actions?: ComponentChildren;
  tileActions?: TileAction[];
  /** Shown above the tiles. */
  children?: ComponentChildren;
}

/** Pages to select and to reorder, by pointer, touch and keyboard. */
export function PageGrid(props: PageGridProps) {
  const { count, pageAt, selected = NO_PAGES, onSelect, onMove, busy, tileActions } = props;
  const ownCursor = useState(0);
  const [cursor, setActive] = props.cursor ?? ownCursor;
  const active = clamp(cursor, 0, count - 1);
  const selecting = useSelecting(selected, count);
  const [isEnlarged, setIsEnlarged] = useState(false);
  const keysId = useId();

  const choose = (index: number, gesture: Gesture) => {
    setActive(index);
    if (!busy) onSelect?.(selecting.after(index, gesture));
  };
  const longPress = useLongPress((target) => {
    const index = tileIndexOf(target);
    if (index !== null) choose(index, "extend");
  });
  const carried = (from: number) => (selected.has(from) ? selected : new Set([from]));
  const { drag, onPointerDown } = useReordering((from, gap) => onMove?.(carried(from), gap));

  const onClick = (event: MouseEvent) => {
    const index = tileIndexOf(event.target);
    if (index === null || longPress.wasLong()) return;
    const isOn = (part: string) => (event.target as Element).closest(`.grid-${part}`) !== null;
    const action = tileActions?.find(({ name }) => isOn(name));
    if (action) return action.act(index);
    if (!onSelect || isOn("enlarge")) {
      setActive(index);
      return setIsEnlarged(true);
    }
    const adds = !props.selectsAlone || event.ctrlKey || event.metaKey || isOn("tick");
    choose(index, event.shiftKey ? "extend" : adds ? "toggle" : "alone");
  };
  const onKey = (event: KeyboardEvent, columns: number) => {
    props.onKey?.(event, columns);
    if (event.defaultPrevented) return;
    if (event.key === " ") choose(active, event.shiftKey ? "extend" : "toggle");
    else if (event.key === "Enter") setIsEnlarged(true);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey)) {
      onSelect?.(new Set(range(0, count)), "all");
    } else return;
    event.preventDefault();
  };
  const onNavigate = (index: number, { shiftKey }: KeyboardEvent) => {
    setActive(index);
    if (shiftKey && !busy) onSelect?.(selecting.withRun(active, index));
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
      marks: page.source !== undefined && <TileMarks {...props} />,
    };
  };

  const { source, turn } = isEnlarged ? pageAt(active) : { source: undefined, turn: 0 };
  return (
    <div class="viewer">
      <div class="toolbar">
        {onSelect && <Selectors {...props} {...{ selected, onSelect }} />}
        {props.actions}
        <span class="push">
          <IconButton
            icon={zoomIn}
            label={_("Large view")}
            disabled={count === 0 || pageAt(active).source === undefined}
            onClick={() => setIsEnlarged(true)}
          />
        </span>
      </div>
      {props.children}
      {outage.value && (
        <Failure of={{ failed: true, problem: outage.value.problem, retry: retryPictures }} />
      )}
      {count === 0 && <div class="tiles grid" />}
      {count > 0 && (
        <TileList
          {...{ count, tile, active, onNavigate, onKey, onClick, scale: tileScale() }}
          {...longPress.listeners}
          aria-label={props.label}
          aria-describedby={onSelect && keysId}
          aria-busy={Boolean(busy)}
          onPointerDown={(event) => {
            if (onSelect) longPress.start(event);
            if (onMove && !busy) onPointerDown(event);
          }}
        />
      )}
      <div class="grid-foot">
        <p class={props.problem ? "grid-summary mistaken" : "grid-summary"} aria-live="polite">
          {props.problem ? say(props.problem.message) : props.summary}{" "}
          {!props.problem && <span class="muted">{props.note}</span>}
        </p>
        <SizeControl />
      </div>
      {onSelect && <Hints id={keysId} moreKeys={props.moreKeys} />}
      {drag && <Carried drag={drag} page={pageAt(drag.from)} count={carried(drag.from).size} />}
      {source !== undefined && (
        <LargeView
          {...{ source, turn }}
          paging={{ page: active, count, onPage: setActive }}
          onClose={() => setIsEnlarged(false)}
        />
      )}
    </div>
  );
}
