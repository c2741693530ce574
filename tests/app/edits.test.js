/** The pure logic behind the page grid, the bookmark editor and the form. */

import fc from "fast-check";
import { expect, test } from "vitest";
import {
  indent,
  moveBetween,
  moveDown,
  moveUp,
  outdent,
  toRow,
} from "../../site_src/app/ui/bookmarks/rows";
import { readNumber } from "../../site_src/app/ui/form/numbers";
import { moved, unchanged } from "../../site_src/app/ui/grid/arrangement";
import { cutsOf, recut } from "../../site_src/app/ui/grid/cuts";
import { rangeText } from "../../site_src/app/ui/grid/range_text";
import { formatOf } from "../../site_src/app/workspace/file_kinds";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });
const pages = fc.uniqueArray(fc.nat(7));

test("pages are written as people type them", () => {
  expect(rangeText([0, 1, 2, 6, null, 7, 7])).toBe("1-3, 7, blank, 8, 8");
});

test("a split has just the cuts that were asked for, and every page", () => {
  check(pages, (chosen) => {
    const all = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    const parts = recut([all], new Set(chosen), 9);
    expect([parts.flat(), cutsOf(parts, 9)]).toEqual([all, new Set(chosen)]);
  });
});

test("moved pages come together, and none is lost", () => {
  check(pages, fc.nat(8), (chosen, gap) => {
    const order = moved(unchanged(8), new Set(chosen), gap).map(({ slot }) => slot);
    expect(order.toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(order.join("")).toContain(chosen.toSorted().join(""));
  });
});

test("any edits leave an outline a tree of the same bookmarks", () => {
  const edit = fc.constantFrom(moveUp, moveDown, indent, outdent);
  check(fc.array(fc.tuple(edit, fc.nat(4)), { maxLength: 30 }), (edits) => {
    let rows = [..."abcde"].map((title) => toRow({ title, level: 0 }));
    for (const [change, index] of edits) rows = change(rows, index) ?? rows;
    expect(rows.map(({ title }) => title).toSorted()).toEqual([..."abcde"]);
    expect(rows.every(({ level }, at) => level <= (rows[at - 1]?.level ?? -1) + 1)).toBe(true);
  });
});

test("a number with a doubtful separator is left for the engine", () => {
  expect(["1,5", " -2.25", "1,000", "", "2 MB"].map(readNumber)).toEqual([
    1.5,
    -2.25,
    "1,000",
    null,
    "2 MB",
  ]);
});

test.each([
  ["junk\n%PDF-1.7", "scan.jpg", "pdf"],
  ["GIF89a", "a.pdf", "image"],
  ["PK\x03\x04 %PDF-1.7", "a.zip", "other"],
  ["", "A.PDF", "pdf"],
])("a file that begins %j and is called %s is %s", async (head, name, kind) => {
  expect((await formatOf(new Blob([head]), name)).kind).toBe(kind);
});

test("a dragged bookmark takes its branch along, at a level that fits where it lands", () => {
  const rows = [0, 1, 2, 0, 1].map((level, at) => toRow({ title: "abcde"[at], level }));
  const shape = (moved) => moved.map(({ title, level }) => title + level).join(" ");
  expect(shape(moveBetween(rows, 1, undefined, rows[0]))).toBe("b0 c1 a0 d0 e1");
  expect(shape(moveBetween(rows, 1, rows[4], undefined))).toBe("a0 d0 e1 b1 c2");
  expect(shape(moveBetween(rows, 0, rows[3], rows[4]))).toBe("d0 a1 b2 c3 e1");
});
