import eyeOff from "lucide-static/icons/eye-off.svg";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import { retries, retryPictures, type Size, sizeOf } from "../../engine/previews";
import type { Box } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Icon } from "../components/icon";
import { type Place, partInView } from "./column";
import { Failure } from "./failure";
import type { FilePage } from "./page_list";
import { inPixels, inShares } from "./pixels";
import { useAnswer } from "./use_answer";
import { sharpnessAt, usePagePicture } from "./use_page_picture";

interface SheetProps extends FilePage<EngineFile> {
  /** Among the column's pages. */
  index: number;
  place: Place;
  label: string;
  /** Until its own size is known, it has its neighbour's, and stays blank. */
  isMeasured: boolean;
  onMeasured(size: Size): void;
  /** The part of the column that is in view. */
  view: Box | null;
  isCurrent: boolean;
  annotations?: boolean;
  turn: number;
  onEnter(): void;
  onSettled?(): void;
  /** Its words, links and notes, which wait for the picture. */
  text: ComponentChildren;
  children: ComponentChildren;
}

/** One page in a viewer's column. */
export function Sheet(props: SheetProps) {
  const { file, page, place, annotations, turn, isCurrent } = props;
  const measured = useAnswer(
    async () => props.onMeasured(await sizeOf(file, page)),
    [file.id, file.pageCount, page, retries.value],
  );
  const isHidden = previewsHidden.value;
  const drawn = props.isMeasured && !isHidden ? file : null;
  const { canvas, answer } = usePagePicture(drawn, page, place, {
    annotations,
    turn,
    urgent: isCurrent,
  });
  const isBusy = measured.loading || answer.loading;
  useEffect(() => {
    if (isCurrent && !isBusy) props.onSettled?.();
  }, [isCurrent, isBusy]);

  const part = drawn && props.view && sharpnessAt(place) < 1 && partInView(place, props.view);
  const { left, top, width, height } = place;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      class="viewer-sheet"
      style={inPixels({ left, top, width, height })}
      data-sheet={props.index}
      role="group"
      aria-label={props.label}
      aria-busy={isBusy}
      onPointerDownCapture={props.onEnter}
      onFocusIn={props.onEnter}
    >
      {drawn && <canvas ref={canvas} hidden={!answer.value} />}
      {part && (
        <SharpPart key={JSON.stringify([part, width, turn, file.id])} {...props} part={part} />
      )}
      {isHidden && (
        <p class="viewer-hidden-note">
          <Icon svg={eyeOff} />
          {_("Previews are hidden.")}
        </p>
      )}
      {drawn && answer.value && props.text}
      {props.isMeasured && props.children}
      <Failure of={{ ...(measured.failed ? measured : answer), retry: retryPictures }} />
    </div>
  );
}

function SharpPart({ file, page, place, part, annotations, turn }: SheetProps & { part: Box }) {
  const { canvas } = usePagePicture(file, page, place, { annotations, turn, part, urgent: true });
  return <canvas ref={canvas} style={inShares(part)} />;
}
