import "./serve.js";
import { getDocument, PDFWorker } from "./pdfjs-dist/build/pdf.mjs";

const folder = new URL("pdfjs-dist/", import.meta.url);
const port = new Worker(`${folder}build/pdf.worker.mjs`, { type: "module" });
const settings = {
  worker: new PDFWorker({ port }),
  cMapUrl: `${folder}cmaps/`,
  standardFontDataUrl: `${folder}standard_fonts/`,
  useWorkerFetch: true,
  disableFontFace: true,
};

serve({
  async *text([data]) {
    const loading = getDocument({ ...settings, data });
    const pdf = await loading.promise;
    const texts = [];
    for (const index of indicesFrom(0, pdf.numPages)) {
      const { items } = await (await pdf.getPage(index + 1)).getTextContent();
      texts.push(items.map(({ str, hasEOL }) => (hasEOL ? `${str}\n` : str)).join(""));
    }
    yield texts.join("\f");
    await loading.destroy();
  },
});
