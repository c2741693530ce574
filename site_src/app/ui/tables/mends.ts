/** What the person's changes to a page's tables make of the option that holds them. */

import type { Box, MendedPage, PageReview, TableArea } from "../../engine/python_types";

/** A table on the page. Its dividers are the person's only if it `isMended`. */
export interface Marked {
  area: TableArea;
  isMended: boolean;
}

/** A change shows at once, before the engine has answered. */
export function tablesShown(
  mended: MendedPage[],
  page: number,
  review: PageReview | undefined,
  isCurrent: boolean,
): Marked[] {
  const answered = (review?.tables ?? []).map(({ area, is_mended }) => ({
    area,
    isMended: is_mended,
  }));
  const latest = mended.at(-1);
  if (isCurrent || latest?.page !== page) return answered;
  return latest.tables.map((area) => {
    const same = answered.find((it) => JSON.stringify(it.area.box) === JSON.stringify(area.box));
    return area.dividers ? { area, isMended: true } : (same ?? { area, isMended: false });
  });
}

/** The page comes last, as the latest mend of a table is the one that holds. */
export function withPage(mended: MendedPage[], page: number, marked: Marked[]): MendedPage[] {
  const tables = marked.map(({ area, isMended }) => (isMended ? area : unmended(area)));
  return [...mended.filter((it) => it.page !== page), { page, tables }];
}

/** Without this page's changes, and those made to its tables' columns on other pages. */
export function withoutPage(mended: MendedPage[], { page, tables }: PageReview): MendedPage[] {
  const mends = new Set(tables.flatMap((it) => it.mends.map(String)));
  const redrawn = [page, ...tables.flatMap((it) => it.widened_on)];
  return mended
    .filter((it) => !redrawn.includes(it.page))
    .map((it) => ({
      page: it.page,
      tables: it.tables.map((area, at) => (mends.has(`${it.page},${at}`) ? unmended(area) : area)),
    }));
}

/** Its column lines stay where they are on the page. */
export function inBox({ area, isMended }: Marked, box: Box): Marked {
  const turns = area.quarter_turns ?? 0;
  const run = ({ left, top, width, height }: Box) => {
    const [start, length] = turns % 2 ? [top, height] : [left, width];
    return turns < 2 ? { start, length } : { start: start + length, length: -length };
  };
  const [from, to] = [run(area.box), run(box)];
  const dividers = area.dividers
    ?.map((share) => (from.start + share * from.length - to.start) / to.length)
    .filter((share) => share > 0 && share < 1);
  return { area: { ...area, box, dividers: dividers ?? null }, isMended };
}

function unmended(area: TableArea): TableArea {
  return { ...area, dividers: null };
}
