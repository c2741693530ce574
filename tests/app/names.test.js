import fc from "fast-check";
import { expect, test } from "vitest";
import { safeName, typedName, uniqueNames } from "../../site_src/app/workspace/names";

const anyText = fc.string({ unit: fc.constantFrom(..."a. /\\PDFpdf\u202eé日") });

test("whatever is typed, a name keeps its extension", () => {
  const keeps = fc.property(anyText, (typed) => /^[^.].*\.pdf$/.test(typedName(typed, ".pdf")));
  fc.assert(keeps, { seed: 1, numRuns: 2000, examples: [[".pdf"], ["a."], ["..."]] });
});

test("names differ even where letter case is ignored", () => {
  expect(uniqueNames(["a.pdf", "A.pdf", "a (2).pdf"])).toEqual([
    "a.pdf",
    "A (2).pdf",
    "a (2) (2).pdf",
  ]);
});

test("a name that Windows reserves is made safe", () => {
  expect(["con.pdf", "a:b?.pdf"].map(safeName)).toEqual(["con_.pdf", "a_b_.pdf"]);
});
