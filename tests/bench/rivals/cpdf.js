importScripts("serve.js", "coherentpdf/coherentpdf.browser.min.js");

const cpdf = coherentpdf;

function save(pdf, ...sources) {
  const bytes = cpdf.toMemory(pdf, false, false);
  for (const finished of [pdf, ...sources]) cpdf.deletePdf(finished);
  return bytes;
}

serve({
  *merge(inputs) {
    const sources = inputs.map((bytes) => cpdf.fromMemory(bytes, ""));
    yield save(cpdf.mergeSimple(sources), ...sources);
  },
  *rotate([bytes]) {
    const pdf = cpdf.fromMemory(bytes, "");
    cpdf.rotateBy(pdf, cpdf.all(pdf), 90);
    yield save(pdf);
  },
  *extract([bytes], { first, count }) {
    const source = cpdf.fromMemory(bytes, "");
    yield save(cpdf.selectPages(source, cpdf.range(first + 1, first + count)), source);
  },
});
