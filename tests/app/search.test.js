import { expect, test } from "vitest";
import { joined, plain } from "../../site_src/app/engine/display/page_text";
import { findIn, folded, patternOf } from "../../site_src/app/ui/viewer/text_search";

/** Every letter is as wide as the font is high: 10 points. */
function page(...placed) {
  const pieces = placed.map(([str, x = 0, y = 0]) => ({
    ...{ str, dir: "ltr", hasEOL: false, width: 10 * str.length, height: 10 },
    transform: [10, 0, 0, 10, x, -y],
  }));
  return joined(pieces).text;
}

function found(text, query) {
  const matches = findIn(text, query).map(({ start, end }) => plain(text.slice(start, end)));
  expect(folded(text).match(patternOf(query)) ?? []).toHaveLength(matches.length);
  return matches;
}

test.each([
  ["words", page(["the atmosphere"]), "heat"],
  ["words with a dash between", page(["the—atmosphere"]), "heat"],
  ["lines", page(["the"], ["atmosphere", 0, 12]), "heat"],
  ["pieces that stand a space apart", page(["the"], ["atmosphere", 33]), "heat"],
  ["cells", page(["12"], ["34", 60]), "23"],
  ["cells drawn from right to left", page(["12", 60], ["34"]), "23"],
  ["a cell that overflows and the next", page(["123456"], ["78", 30]), "67"],
  ["numbers parted by a line's end", page(["10-"], ["20", 0, 12]), "1020"],
  ["a few short words", page(["am I a cat"]), "ia"],
  ["a word that ends as a ligature does", page(["wifi near, wifi next"]), "fine"],
  ["such words among whole ones", page(["wifi near fig, wifi in fir, wifi on fit"]), "fine"],
  ["Chinese cells", page(["北京"], ["上海", 31]), "京上"],
  ["Chinese rows", page(["北京"], ["上海", 80], ["广州", 0, 12]), "海广"],
  ["Korean words", page(["아버지 가방"]), "지가"],
  ["a Korean syllable and its start", page(["한"]), "하"],
  ["voiced kana and plain ones", page(["がき"]), "かき"],
  ["a pattern and its text", page(["abc"]), "a.c"],
])("these are kept apart: %s", (_what, text, query) => {
  expect(found(text, query)).toEqual([]);
});

test.each([
  [page(["the atmosphere"]), " THE  at", "the at"],
  [page(["the"], ["atmosphere", 0, 12]), "the at", "the\nat"],
  [page(["a he"], ["at", 40.5]), "heat", "heat"],
  [page(["an oﬃce"]), "office", "oﬃce"],
  [page(["fi x the fl oor of the offi ce"]), "office", "offi ce"],
  [page(["un café noir"]), "CAFE N", "café n"],
  [page(["f¨"], ["ur", 11]), "für", "f¨ur"],
  [page(["Straße 5"]), "strasse 5", "Straße 5"],
  [page(["atmo-"], ["sphere", 0, 12]), "atmosphere", "atmo-\nsphere"],
  [page(["well-"], ["known", 0, 12]), "well-known", "well-\nknown"],
  [page(["well-known"]), "well known", "well-known"],
  [page(["10–"], ["20", 0, 12]), "10-20", "10–\n20"],
  [page(["T I T L E"]), "title", "T I T L E"],
  [page(["it’s (a+b)"]), "it's (a+b)", "it’s (a+b)"],
  [page(["中华人", 20], ["民共和国", 0, 12]), "人民", "人\n民"],
  [page(["截至 2023 年"]), "至2023年", "至 2023 年"],
  [page(["截至2023年"]), "2023 年", "2023年"],
  [page(["대한"], ["민국", 0, 12]), "한민", "한\n민"],
  [page(["ｶﾞｲﾄﾞ"]), "ガイド", "ｶﾞｲﾄﾞ"],
  [page(["𠮷野家"]), "𠮷野", "𠮷野"],
])("in %j, %j is found", (text, query, match) => {
  expect(found(text, query)).toEqual([match]);
});

test("nothing is sought for spaces or a lone accent", () => {
  expect([patternOf("  "), patternOf("´")]).toEqual([null, null]);
});
