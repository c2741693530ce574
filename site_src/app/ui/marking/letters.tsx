/** Text drawn from the outlines that Python will save: see `annotations/outlines.py`. */

import type { TextOutline } from "../../engine/python_types";
import { inPixels } from "../viewer/pixels";

interface LettersProps {
  outline: TextOutline;
  colour: string;
  /** CSS pixels in one unit of the outline. Without it, the outline is fitted into its parent. */
  scale?: number;
}

export function Letters({ outline: { path, width, height }, colour, scale }: LettersProps) {
  const size = scale ? inPixels({ width: width * scale, height: height * scale }) : undefined;
  return (
    <svg class="mark-art" style={size} viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <path d={path} fill={colour} />
    </svg>
  );
}
