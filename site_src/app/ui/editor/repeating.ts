import { _ } from "../../engine/i18n";
import { sizeOf } from "../../engine/previews";
import type { WorkFile } from "../../workspace/model";
import { announce } from "../announcer";
import { range } from "../viewer/numbers";
import { centredOn } from "./boxes";
import type { Box } from "./model";

interface Placed {
  page: number;
  box: Box;
}

/**
 * Where copies of an item go on the other pages, except where one of `alike` lies already. Pages
 * differ in size, so each lies at the same share of its page's width and height.
 */
export async function repeatedOnEveryPage(
  file: WorkFile,
  item: Placed,
  alike: Placed[],
): Promise<Placed[]> {
  const sizes = await Promise.all(range(0, file.pageCount ?? 1).map((page) => sizeOf(file, page)));
  const { left, top, width, height } = item.box;
  const own = sizes[item.page] ?? item.box;
  const [across, down] = [(left + width / 2) / own.width, (top + height / 2) / own.height];
  const copies = sizes.map((size, page) => ({
    page,
    box: centredOn({ x: across * size.width, y: down * size.height }, item.box, size),
  }));
  const isThere = (copy: Placed) =>
    alike.some(
      ({ page, box }) =>
        page === copy.page && Math.hypot(box.left - copy.box.left, box.top - copy.box.top) < 1,
    );
  announce(_("It is now on every page."));
  return copies.filter((copy) => copy.page !== item.page && !isThere(copy));
}
