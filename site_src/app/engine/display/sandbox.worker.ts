/** pdf.js's sandbox: QuickJS in WebAssembly, whose only way out is the `window` that it gets here. */

import { QuickJSSandbox } from "pdfjs-dist/build/pdf.sandbox.mjs";
import { fetchOrKept } from "../assets";
import { silenceConsole } from "../silence";

silenceConsole();
globalThis.fetch = fetchOrKept;

self.onmessage = async ({ data: { form, events, parts } }) => {
  const replies: object[][] = [];
  const nothing = () => null;
  const window = {
    console,
    CustomEvent,
    URL,
    dispatchEvent: ({ detail }: CustomEvent) => replies.at(-1)?.push(detail),
    alert: (alert: string) => replies.at(-1)?.push({ alert }),
    confirm: nothing,
    prompt: nothing,
    setTimeout: nothing,
    setInterval: nothing,
    clearTimeout: nothing,
    clearInterval: nothing,
  };
  Object.assign(globalThis, { window });
  try {
    const sandbox = await QuickJSSandbox(parts);
    postMessage("started");
    sandbox.create(form);
    for (const event of events) {
      replies.push([]);
      sandbox.dispatchEvent(event);
    }
    postMessage(replies);
  } catch {
    postMessage(null);
  }
};
