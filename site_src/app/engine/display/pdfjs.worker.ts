/** pdf.js's parser. It knows no limit to what a stream may unpack to, so it is given one here. */

import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { fetchOrKept } from "../assets";
import { silenceConsole } from "../silence";
import { INFLATES_TOO_FAR, MOST_UNPACKED_BYTES } from "./limit";

silenceConsole();
globalThis.fetch = fetchOrKept;

function refuse(): never {
  postMessage(INFLATES_TOO_FAR);
  throw new RangeError(INFLATES_TOO_FAR);
}

/** The browser unpacks most streams. */
globalThis.DecompressionStream = new Proxy(DecompressionStream, {
  construct(Unlimited, [format]) {
    const { readable, writable } = new Unlimited(format);
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        bytes += chunk.length;
        if (bytes > MOST_UNPACKED_BYTES) refuse();
        output.enqueue(chunk);
      },
    });
    return { readable: readable.pipeThrough(counter), writable };
  },
});

/** pdf.js unpacks the others into a buffer that doubles, whose size is thus a power of two. */
globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(Unlimited, parameters) {
    const [size] = parameters;
    const isPastLimit = typeof size === "number" && size > MOST_UNPACKED_BYTES;
    if (isPastLimit && Number.isInteger(Math.log2(size))) refuse();
    return Reflect.construct(Unlimited, parameters);
  },
});
