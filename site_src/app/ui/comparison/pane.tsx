import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { ComparedPage } from "../../engine/python_types";
import type { WorkFile } from "../../workspace/model";
import { Failure } from "../viewer/failure";
import { inShares } from "../viewer/pixels";
import { useClientSize } from "../viewer/use_client_size";
import { usePagePicture } from "../viewer/use_page_picture";
import { type Age, type Change, placeOf } from "./changes";

interface PaneProps {
  age: Age;
  file: WorkFile;
  /** All those of the pair of pages on show. */
  changes: Change[];
  current: Change;
  isEnlarged: boolean;
  onChoose(change: Change): void;
}

/** One version's page, which keeps the current change in view. */
export function Pane(props: PaneProps) {
  const { age, file, current } = props;
  const side = current.difference[age];
  const { name } = file;
  const page = (side?.page ?? 0) + 1;
  const title =
    age === "old"
      ? _("Old: {name}, page {page}", { name, page })
      : _("New: {name}, page {page}", { name, page });
  return (
    <div class={`comparison-side ${age}`}>
      <h3 title={name}>{side ? title : name}</h3>
      {side ? (
        <Page key={side.page} {...props} side={side} label={title} />
      ) : (
        <p class="comparison-view viewer-nothing">
          {age === "old" ? _("This page was added.") : _("This page was removed.")}
        </p>
      )}
    </div>
  );
}

function Page({ side, label, ...props }: PaneProps & { side: ComparedPage; label: string }) {
  const { age, current } = props;
  const view = useRef<HTMLElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const size = useClientSize(sheet);
  const room = useClientSize(view);
  const { canvas, answer } = usePagePicture(size.width ? props.file : null, side.page, size, {
    urgent: true,
  });

  useLayoutEffect(() => {
    const box = placeOf(current, age);
    const centred = (start: number, length: number, whole: number, seen: number) =>
      start * whole - Math.max(seen - length * whole, 0) / 2;
    view.current?.scrollTo({
      left: box ? centred(box.left, box.width, size.width, room.width) : 0,
      top: box ? centred(box.top, box.height, size.height, room.height) : 0,
    });
  }, [current, size.width, size.height, room.width, room.height]);

  const marks = props.changes.flatMap((change) =>
    (change.kind === "page" ? side.boxes : (change[age]?.boxes ?? [])).map((box) => ({
      change,
      box,
    })),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={view} class="comparison-view" aria-label={label} tabIndex={0}>
      <Failure of={answer} />
      <div
        ref={sheet}
        class={props.isEnlarged ? "comparison-sheet enlarged" : "comparison-sheet"}
        style={{ aspectRatio: `${side.width} / ${side.height}` }}
      >
        <canvas ref={canvas} />
        {marks.map(({ change, box }, index) => (
          <span
            key={index}
            class={change.kind === "area" ? "comparison-area" : "comparison-words"}
            data-current={change === current && change.kind !== "page" ? "" : undefined}
            style={inShares(box)}
            aria-hidden="true"
            onClick={() => props.onChoose(change)}
          />
        ))}
      </div>
    </section>
  );
}
