/** Fonts for Chinese, Japanese and Korean text, where neither the file nor the device has one. */

import type { PDFPageProxy } from "pdfjs-dist";
import { fetchAsset } from "../assets";

interface PdfFont {
  missingFile?: boolean;
  loadedName: string;
  systemFontInfo?: { loadedName: string };
}

/** The first whose script is in the text is taken: Japanese and Korean use Han characters too. */
const SUBSTITUTES = [
  { script: /\p{Script=Hangul}/u, sample: "한", asset: "fonts/NotoSansKR-Regular.ttf" },
  { script: /[ぁ-ヿ]/u, sample: "あ", asset: "fonts/NotoSansJP-Regular.ttf" },
  { script: /\p{Script=Han}/u, sample: "汉", asset: "fonts/NotoSansSC-Regular.ttf" },
];
const IN_NO_FONT = "\u{10fffd}";

const lent = new Map<string, Promise<unknown>>();
let lacking: typeof SUBSTITUTES | undefined;

/** Runs `render` again if the page has come by a font since the first time began. */
export async function withSubstituteFonts(page: PDFPageProxy, render: () => Promise<void>) {
  const before = new Set(document.fonts);
  await render();
  lacking ??= SUBSTITUTES.filter(({ sample }) => widthOf(sample) === widthOf(IN_NO_FONT));
  const absent = [...page.commonObjs].filter(([, it]) => it?.missingFile) as [string, PdfFont][];
  if (!lacking.length || !absent.length) return;
  const { items } = await page.getTextContent();
  const families: string[] = [];
  for (const [id, { loadedName, systemFontInfo }] of absent) {
    const text = items.map((it) => ("str" in it && it.fontName === id ? it.str : "")).join();
    const asset = lacking.find(({ script }) => script.test(text))?.asset;
    if (!asset) continue;
    families.push(systemFontInfo?.loadedName ?? loadedName);
    await lend(asset, families.at(-1) as string);
  }
  if ([...document.fonts].some((it) => families.includes(it.family) && !before.has(it))) {
    await render();
  }
}

/** `family` is the name under which pdf.js looks for the font that it lacks. */
function lend(asset: string, family: string): Promise<unknown> {
  const key = `${family} ${asset}`;
  const lending =
    lent.get(key) ??
    fetchAsset(asset).then(async (data) =>
      document.fonts.add(await new FontFace(family, data).load()),
    );
  lent.set(key, lending);
  lending.catch(() => lent.delete(key));
  return lending;
}

function widthOf(text: string): number | undefined {
  return document.createElement("canvas").getContext("2d")?.measureText(text).width;
}
