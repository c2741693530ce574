import { expect, test } from "vitest";
import { readAmount, withoutThousands } from "../../site_src/app/ui/form/numbers";

test.each([
  ["id", "1.000 KB", "1000 KB"],
  ["es", "1.250,5 mm", "1250,5 mm"],
  ["pt-BR", "1.000.000", "1000000"],
  ["id", "1.5 MB", "1.5 MB"],
  ["id", "0.125", "0.125"],
  ["id", "1.0005", "1.0005"],
  ["en", "1.000 KB", "1.000 KB"],
])("in %s, %s is %s", (locale, typed, read) => {
  expect(withoutThousands(typed, locale)).toBe(read);
});

test("a bare size is not given a unit", () => {
  expect([" 500 ", "٥٠٠", ""].map(readAmount)).toEqual(["500", "500", null]);
});
