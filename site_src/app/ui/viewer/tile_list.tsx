import type { ComponentChildren, ComponentProps, RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp, range } from "./numbers";
import { inPixels } from "./pixels";
import { useClientSize } from "./use_client_size";

const GRID_CELL = 136;
const NARROW_GRID_CELL = 104;
const PADDING = 8;
/** Above a tile's picture, beside it, and under it, in CSS pixels. */
const INSET = 8;
const FRAME = 5;
const CAPTION = 22;
const SPARE_LINES = 1;

export interface Tile {
  label: string;
  selected: boolean;
  classes?: string;
  picture: ComponentChildren;
  caption: ComponentChildren;
  /** Laid over the tile. */
  marks?: ComponentChildren;
}

interface TileListProps extends Omit<ComponentProps<"div">, "role" | "ref" | "onKeyDown"> {
  /** Only one tile can be selected. */
  single?: boolean;
  /** Of a tile's usual width. */
  scale?: number;
  count: number;
  /** `size` is the side of the square that the picture should fit. */
  tile(index: number, size: number): Tile;
  /** The tile that the keyboard is on. It is kept in view. */
  active: number;
  onNavigate(index: number, event: KeyboardEvent): void;
  /** Sees each key first, and claims it with `preventDefault`. */
  onKey?(event: KeyboardEvent, columns: number): void;
}

/** The index of the tile that an event happened in. */
export function tileIndexOf(target: EventTarget | null): number | null {
  const tile = target instanceof Element ? target.closest<HTMLElement>("[data-tile]") : null;
  return tile ? Number(tile.dataset.tile) : null;
}

/** A list box of any length, of which only the tiles in view exist. */
export function TileList(props: TileListProps) {
  const { single = false, scale = 1, count, tile, active, onNavigate, onKey, ...rest } = props;
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const room = useClientSize(list);
  const { columns, width, height, picture } = layOut(room.width, scale);
  const [firstLine, setFirstLine] = useState(0);
  const lastLine = firstLine + Math.ceil(room.height / height) + SPARE_LINES;
  const start = Math.max(0, firstLine - SPARE_LINES) * columns;
  const inView = range(start, Math.min(count, (lastLine + 1) * columns));
  const hasActive = active < count && room.width > 0;
  const present = room.width > 0 ? [...new Set(hasActive ? [...inView, active] : inView)] : [];
  useKeptInView(list, `${id}-${active}`, hasActive, scale);

  const onKeyDown = (event: KeyboardEvent) => {
    onKey?.(event, columns);
    const screenful = columns * Math.max(1, Math.floor(room.height / height));
    const step = stepOf(event.key, columns, screenful, count);
    if (step === undefined || event.defaultPrevented) return;
    event.preventDefault();
    onNavigate(clamp(active + step, 0, count - 1), event);
  };

  return (
    <div
      {...rest}
      ref={list}
      class={single ? "tiles" : "tiles grid"}
      role="listbox"
      tabIndex={0}
      aria-orientation="horizontal"
      aria-multiselectable={!single}
      aria-activedescendant={hasActive ? `${id}-${active}` : undefined}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setFirstLine(Math.floor(currentTarget.scrollTop / height))}
    >
      <div
        class="tiles-area"
        style={inPixels({
          width: columns * width,
          height: Math.ceil(count / columns) * height,
          margin: PADDING,
        })}
      >
        {present
          .sort((one, other) => one - other)
          .map((index) => {
            const content = tile(index, picture);
            const [left, top] = [(index % columns) * width, Math.floor(index / columns) * height];
            return (
              // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus
              <div
                key={index}
                id={`${id}-${index}`}
                class={`tile ${content.classes ?? ""} ${index === active ? "active" : ""}`}
                style={inPixels({ left, top, width, height, paddingTop: INSET })}
                role="option"
                aria-label={content.label}
                aria-selected={content.selected}
                aria-posinset={index + 1}
                aria-setsize={count}
                data-tile={index}
              >
                {content.picture}
                <span class="tile-caption" aria-hidden="true">
                  {content.caption}
                </span>
                {content.marks}
              </div>
            );
          })}
      </div>
    </div>
  );
}

function layOut(room: number, scale: number) {
  const usable = Math.max(room - 2 * PADDING, NARROW_GRID_CELL);
  const least = usable < 4 * GRID_CELL ? NARROW_GRID_CELL : GRID_CELL;
  const columns = Math.max(1, Math.floor(usable / (least * scale)));
  const width = Math.floor(usable / columns);
  // In steps, so that resizing the window does not draw every picture again.
  const picture = Math.floor((width - 2 * FRAME) / 8) * 8;
  return { columns, width, height: picture + 1.5 * INSET + CAPTION, picture };
}

function stepOf(key: string, line: number, screenful: number, count: number): number | undefined {
  return {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -line,
    ArrowDown: line,
    PageUp: -screenful,
    PageDown: screenful,
    Home: -count,
    End: count,
  }[key];
}

/** Scrolls the list alone: `scrollIntoView` would move the window too. */
function useKeptInView(
  list: RefObject<HTMLElement | null>,
  tileId: string,
  exists: boolean,
  scale: number,
) {
  useLayoutEffect(() => {
    const tile = exists && document.getElementById(tileId);
    const element = list.current;
    if (!tile || !element) return;
    const right = tile.offsetLeft + tile.offsetWidth + 2 * PADDING;
    const bottom = tile.offsetTop + tile.offsetHeight + 2 * PADDING;
    element.scrollTo(
      clamp(element.scrollLeft, right - element.clientWidth, tile.offsetLeft),
      clamp(element.scrollTop, bottom - element.clientHeight, tile.offsetTop),
    );
  }, [list, tileId, exists, scale]);
}
