import "./serve.js";
import { PDFDocument } from "./mupdf/mupdf.js";

function save(pdf) {
  const buffer = pdf.saveToBuffer("compress,objstms");
  const bytes = buffer.asUint8Array().slice();
  buffer.destroy();
  pdf.destroy();
  return bytes;
}

function copy(target, source, indices) {
  const map = target.newGraftMap();
  for (const index of indices) map.graftPage(-1, source, index);
  map.destroy();
  return target;
}

serve({
  *merge(inputs) {
    const merged = new PDFDocument();
    for (const bytes of inputs) {
      const source = new PDFDocument(bytes);
      copy(merged, source, indicesFrom(0, source.countPages()));
      source.destroy();
    }
    yield save(merged);
  },
  *rotate([bytes]) {
    const pdf = new PDFDocument(bytes);
    for (const index of indicesFrom(0, pdf.countPages())) {
      const page = pdf.findPage(index);
      page.put("Rotate", (page.getInheritable("Rotate").asNumber() + 90) % 360);
    }
    yield save(pdf);
  },
  *extract([bytes], { first, count }) {
    const source = new PDFDocument(bytes);
    yield save(copy(new PDFDocument(), source, indicesFrom(first, count)));
    source.destroy();
  },
  *split([bytes]) {
    const source = new PDFDocument(bytes);
    for (const index of indicesFrom(0, source.countPages())) {
      yield save(copy(new PDFDocument(), source, [index]));
    }
    source.destroy();
  },
});
