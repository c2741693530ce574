/** Drawing the page takes as long as a small job does, so an agent's job does not wait for it. */

import { options } from "preact";
import type { Reply } from "./replies";

/** From the call. Most page jobs end sooner, and nobody waits for the page to answer an agent. */
const MILLISECONDS_HELD = 400;

let callsUnderWay = 0;
let heldUntil = 0;
let heldDrawing: (() => void) | null = null;

options.debounceRendering = (drawing) => {
  heldDrawing = drawing;
  queueMicrotask(() => (callsUnderWay ? setTimeout(draw, heldUntil - performance.now()) : draw()));
};

/** A result is drawn straight after its reply. A question or a failure is there before it. */
export async function drawingLater(answer: Promise<Reply>): Promise<Reply> {
  callsUnderWay++;
  heldUntil = performance.now() + MILLISECONDS_HELD;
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
