import { useRef } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import { pictureOf, retries, type Size } from "../../engine/previews";
import type { Box } from "../../engine/python_types";
import { type Answer, useAnswer } from "./use_answer";

const MAX_PIXEL_RATIO = 3;
/** Past this a whole page is stretched, and only the part in view is drawn sharp. */
const MOST_PIXELS = 5_000_000;
/** While zooming or resizing, the old picture is stretched instead of drawing every size. */
const SETTLE_MS = 80;

interface PictureSettings {
  annotations?: boolean;
  urgent?: boolean;
  /** Only this part, in shares of the page. */
  part?: Box;
  /** Clockwise degrees. */
  turn?: number;
}

const pixelRatio = () => Math.min(devicePixelRatio, MAX_PIXEL_RATIO);

/** The share of the screen's sharpness at which a whole page of this size is drawn. */
export function sharpnessAt({ width, height }: Size): number {
  return Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)) / pixelRatio());
}

/**
 * A canvas that comes to hold the page, at most `within` CSS pixels. The answer is the picture's
 * size in device pixels. With no file nothing is asked for, and there is no canvas.
 */
export function usePagePicture(
  file: EngineFile | null,
  page: number,
  within: Size,
  { annotations = true, urgent = false, part, turn }: PictureSettings = {},
) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const ratio = pixelRatio() * (part ? 1 : sharpnessAt(within));
  const pixels = {
    width: Math.ceil(within.width * ratio),
    height: Math.ceil(within.height * ratio),
  };
  const answer: Answer<Size | undefined> = useAnswer(
    async (signal) => {
      if (!file) return undefined;
      const picture = await pictureOf(
        { file, page, within: pixels, part, turn, annotations, urgent },
        signal,
      );
      const { width, height } = picture;
      if (canvas.current && !signal.aborted) {
        Object.assign(canvas.current, { width, height }).getContext("2d")?.drawImage(picture, 0, 0);
      }
      return { width, height };
    },
    [file?.id, file?.pageCount, page, pixels, part, turn, annotations, retries.value],
    SETTLE_MS,
  );
  return { canvas, answer };
}
