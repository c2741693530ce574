import { useRef } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import { pictureOf, retries, type Size } from "../../engine/previews";
import { type Answer, useAnswer } from "./use_answer";

const MAX_PIXEL_RATIO = 2;
/** While zooming or resizing, the old picture is stretched instead of drawing every size. */
const SETTLE_MS = 80;

interface PictureSettings {
  annotations?: boolean;
  urgent?: boolean;
}

/**
 * A canvas that comes to hold the page, at most `within` CSS pixels. The answer is the picture's
 * size in device pixels. With no file nothing is asked for, and there is no canvas.
 */
export function usePagePicture(
  file: EngineFile | null,
  page: number,
  within: Size,
  { annotations = true, urgent = false }: PictureSettings = {},
) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const pixels = {
    width: Math.ceil(within.width * ratio),
    height: Math.ceil(within.height * ratio),
  };
  const answer: Answer<Size | undefined> = useAnswer(
    async (signal) => {
      if (!file) return undefined;
      const picture = await pictureOf({ file, page, within: pixels, annotations, urgent }, signal);
      const { width, height } = picture;
      if (canvas.current && !signal.aborted) {
        Object.assign(canvas.current, { width, height }).getContext("2d")?.drawImage(picture, 0, 0);
      }
      return { width, height };
    },
    [file?.id, page, pixels, annotations, retries.value],
    urgent ? SETTLE_MS : 0,
  );
  return { canvas, answer };
}
