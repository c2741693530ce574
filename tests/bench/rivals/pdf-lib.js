importScripts("serve.js", "pdf-lib/pdf-lib.min.js");

const { PDFDocument, ParseSpeeds, StandardFonts, degrees } = PDFLib;

// As it comes, pdf-lib pauses often to keep a page responsive. Tuned, it never does.
const isTuned = name === "pdf-lib-tuned";
const load = (bytes) => PDFDocument.load(bytes, isTuned ? { parseSpeed: ParseSpeeds.Fastest } : {});
const save = (pdf) => pdf.save(isTuned ? { objectsPerTick: Number.POSITIVE_INFINITY } : {});

async function copy(target, source, indices) {
  for (const page of await target.copyPages(source, indices)) target.addPage(page);
  return target;
}

serve({
  async *merge(inputs) {
    const merged = await PDFDocument.create();
    for (const bytes of inputs) {
      const source = await load(bytes);
      await copy(merged, source, source.getPageIndices());
    }
    yield save(merged);
  },
  async *rotate([bytes]) {
    const pdf = await load(bytes);
    for (const page of pdf.getPages()) page.setRotation(degrees(page.getRotation().angle + 90));
    yield save(pdf);
  },
  async *extract([bytes], { first, count }) {
    yield save(
      await copy(await PDFDocument.create(), await load(bytes), indicesFrom(first, count)),
    );
  },
  async *split([bytes]) {
    const source = await load(bytes);
    for (const index of source.getPageIndices()) {
      yield save(await copy(await PDFDocument.create(), source, [index]));
    }
  },
  async *number([bytes]) {
    const pdf = await load(bytes);
    const font = await pdf.embedFont(StandardFonts.Helvetica);
    for (const [index, page] of pdf.getPages().entries()) {
      page.drawText(String(index + 1), { x: page.getWidth() / 2, y: 28, size: 10, font });
    }
    yield save(pdf);
  },
});
