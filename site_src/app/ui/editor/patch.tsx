import { useLayoutEffect, useRef } from "preact/hooks";
import { rgbaOf } from "../../engine/imaging/bitmap";
import type { PreviewPatch } from "../../engine/python_types";
import { boxStyle, type PageView } from "./model";

/** In device pixels to a point, in steps, so that a pinch does not ask for a patch at each size. */
export function patchScale({ scale }: PageView): number {
  return Math.min(Math.ceil(scale * devicePixelRatio * 2) / 2, 12);
}

/** Part of the page as it will be saved, over the page as it is. */
export function PatchView({ patch, view }: { patch: PreviewPatch; view: PageView }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = patch;
  useLayoutEffect(() => {
    const image = new ImageData(rgbaOf({ ...patch, channels: 4 }), width, height);
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [patch]);
  const style = boxStyle(patch.box, view);
  return <canvas ref={canvas} class="editor-patch" {...{ width, height, style }} />;
}
