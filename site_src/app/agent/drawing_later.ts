/** Drawing the page takes as long as a small job does, so an agent's job does not wait for it. */

import { options } from "preact";
import type { Reply } from "./replies";

/** Time enough for the job to reach the engine, and too short to be seen. */
const MILLISECONDS_HELD = 30;

let callsUnderWay = 0;
let heldDrawing: (() => void) | null = null;

options.debounceRendering = (drawing) => {
  heldDrawing = drawing;
  queueMicrotask(() => (callsUnderWay ? setTimeout(draw, MILLISECONDS_HELD) : draw()));
};

/** A result is drawn straight after its reply. A question or a failure is there before it. */
export async function drawingLater(answer: Promise<Reply>): Promise<Reply> {
  callsUnderWay++;
  const reply = await answer.finally(() => callsUnderWay--);
  if (reply.status === "done") setTimeout(draw);
  else draw();
  return reply;
}

function draw(): void {
  const drawing = heldDrawing;
  heldDrawing = null;
  drawing?.();
}
