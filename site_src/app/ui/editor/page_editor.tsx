import hand from "lucide-static/icons/hand.svg";
import plus from "lucide-static/icons/plus.svg";
import type { ComponentChildren, ComponentProps } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { Button, IconButton } from "../components/button";
import { isNarrow } from "../screen";
import { clamp } from "../viewer/numbers";
import { type Fit, PageStage } from "../viewer/page_stage";
import { DrawingLayer, drawnAt } from "./drawing_layer";
import { middleOfView } from "./input";
import { Inspector } from "./inspector";
import { ItemFrame } from "./item_frame";
import type { Box, Creation, Drawn, EditorItem, PageView } from "./model";

export interface PageEditorProps<Item extends EditorItem> {
  file: WorkFile;
  /** The page on show, from 0. */
  page: number;
  onPage(page: number): void;
  /** Of every page. The editor keeps none of them: it reports changes, and shows what it gets. */
  items?: Item[];
  /** Fills the item's box. It takes no pointer events unless its own style asks for them. */
  renderItem?(item: Item, view: PageView): ComponentChildren;
  /** The selected item shows its handles, and is scrolled into view. */
  selectedId?: string | null;
  onSelect?(id: string | null): void;
  /** After a move or a resize. */
  onChange?(item: Item, box: Box): void;
  onRemove?(item: Item): void;
  /** On Enter or a double click. */
  onActivate?(item: Item): void;
  creation?: Creation | null;
  /** Anything else over each page that is near the screen, positioned with `boxStyle`. */
  overlay?(view: PageView): ComponentChildren;
  toolbar?: ComponentChildren;
  /** False draws the page without its annotations and form fields. */
  annotations?: boolean;
  fit?: Fit;
  /** One page at a time, in place of a column of all. */
  alone?: boolean;
  /** Whenever the page has been drawn, or cannot be. */
  onSettled?(): void;
}

/** The rendered page, on which things are placed, moved, resized and drawn, in viewport space. */
export function PageEditor<Item extends EditorItem>(props: PageEditorProps<Item>) {
  const { file, items = [], selectedId, onSelect, onRemove, creation } = props;
  const count = file.pageCount ?? 1;
  const page = clamp(props.page, 0, count - 1);
  const root = useRef<HTMLDivElement>(null);
  const shownView = useRef<PageView | null>(null);
  const idsBeforeCreation = useRef<Set<string> | null>(null);
  const [panning, setPanning] = useState(false);
  const hints = useId();
  const selected = items.find(({ id }) => id === selectedId);
  // On a phone the row for settings stays, or the view would change size with the selection.
  const keepsRow = isNarrow.value && items.some(({ settings }) => settings);

  useEffect(() => {
    const before = idsBeforeCreation.current;
    const made = before && items.find(({ id }) => !before.has(id));
    if (!made) return;
    idsBeforeCreation.current = null;
    // The panel may have put the focus in a field for the new item's text.
    if (!document.activeElement?.matches("input, textarea")) {
      frameOf(root.current, made.id)?.querySelector<HTMLElement>(".editor-grip")?.focus();
    }
  }, [items]);

  const create = (drawn: Drawn) => {
    if (creation?.gesture !== "stroke")
      idsBeforeCreation.current = new Set(items.map(({ id }) => id));
    creation?.onCreate(drawn);
  };
  const createInMiddle = () => {
    const view = shownView.current;
    const surface = root.current?.querySelector(`[data-page="${page}"]`);
    if (creation && view && surface) create(drawnAt(middleOfView(surface, view), creation, view));
  };
  const remove = (item: Item) => {
    root.current?.querySelector<HTMLElement>(".viewer-view")?.focus({ preventScroll: true });
    onSelect?.(null);
    onRemove?.(item);
  };

  const surface = (view: PageView) => {
    if (view.page === page) shownView.current = view;
    return (
      <div
        class={creation?.gesture === "stroke" ? "editor-surface inking" : "editor-surface"}
        data-page={view.page}
      >
        <div class="editor-surface" onPointerDown={() => onSelect?.(null)}>
          {creation && (
            <PageLayer
              key={view.page}
              {...{ view, creation, panning }}
              describedBy={`${hints}-drawing`}
              onDrawn={create}
            />
          )}
        </div>
        {props.overlay?.(view)}
        {items
          .filter((item) => item.page === view.page)
          .map((item) => (
            <ItemFrame
              key={item.id}
              item={item}
              view={view}
              selected={item.id === selectedId}
              describedBy={`${hints}-items`}
              content={(box) => props.renderItem?.({ ...item, box }, view)}
              onSelect={() => onSelect?.(item.id)}
              onChange={(box) => props.onChange?.(item, box)}
              onRemove={onRemove && (() => remove(item))}
              onActivate={() => props.onActivate?.(item)}
            />
          ))}
      </div>
    );
  };

  const tools = creation && (
    <div class="editor-tools">
      {creation.gesture !== "stroke" && (
        <Button size="small" icon={plus} onClick={createInMiddle}>
          <span class="roomy-label">{creation.label}</span>
        </Button>
      )}
      {creation.gesture !== "point" && (
        <span class="editor-pan">
          <IconButton
            icon={hand}
            label={_("Scroll with one finger instead of drawing")}
            aria-pressed={panning}
            onClick={() => setPanning(!panning)}
          />
        </span>
      )}
    </div>
  );

  return (
    <div ref={root} class="editor">
      {props.toolbar && <div class="toolbar">{props.toolbar}</div>}
      <PageStage
        key={file.id}
        file={file}
        page={page}
        paging={{ page, count, onPage: props.onPage }}
        fit={props.fit}
        alone={props.alone}
        annotations={props.annotations}
        tools={tools}
        onSettled={props.onSettled}
      >
        {surface}
      </PageStage>
      <KeyHints id={hints} gesture={creation?.gesture} />
      {selected?.settings ? (
        <Inspector title={selected.label} itemId={selected.id} onRemove={() => remove(selected)}>
          {selected.settings}
        </Inspector>
      ) : (
        keepsRow && (
          <Inspector title={_("On the pages")}>
            <p class="muted">{_("Tap what you have drawn to move or resize it.")}</p>
          </Inspector>
        )
      )}
    </div>
  );
}

function PageLayer(props: Omit<ComponentProps<typeof DrawingLayer>, "layer">) {
  return <DrawingLayer {...props} layer={useRef<HTMLDivElement>(null)} />;
}

function frameOf(root: Element | null, id: string): Element | null | undefined {
  return root?.querySelector(`[data-item="${CSS.escape(id)}"]`);
}

function KeyHints({ id, gesture }: { id: string; gesture: Creation["gesture"] | undefined }) {
  return (
    <details class="fold viewer-keys editor-keys">
      <summary>{_("Keyboard")}</summary>
      <p id={`${id}-drawing`} hidden={!gesture}>
        {gesture === "point"
          ? _("On the page, the arrow keys move a cross, and Enter places the item there.")
          : _("On the page, the arrow keys move a cross. Enter starts drawing, and ends it.")}
      </p>
      <p id={`${id}-items`}>
        {_(
          "On an item, the arrow keys move it, Shift with them resizes it, and Delete removes it. Hold Alt for finer steps.",
        )}
      </p>
    </details>
  );
}
