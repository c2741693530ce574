/** Plain requests, and the tool that must come first: for a person, and for an agent. */

import { execFileSync } from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { manifest, tools } from "../../site_src/app/engine/catalogue";
import { _, setLanguage } from "../../site_src/app/engine/i18n";
import { searchTools, toolsForRequest } from "../../site_src/app/workspace/tool_search";

const TRANSLATIONS = `
import json
from site_src.generator.languages import site_languages
print(json.dumps({it.code: it.translations for it in site_languages()}))`;
const translations = JSON.parse(
  execFileSync(".venv/bin/python", ["-c", TRANSLATIONS], { maxBuffer: 1e8 }),
);

vi.mock("../../site_src/app/engine/assets", () => ({
  useAssets() {},
  fetchAsset: async (code) => new TextEncoder().encode(JSON.stringify(translations[code])),
}));

// The page starts in English, with the words that a build would give it.
await vi.hoisted(async () => {
  (await import("lembar:manifest")).default.english = {};
});

const REQUESTS = {
  en: {
    crop_pages: "crop; Crop PDF; crop a page; trim margins; cro",
    resize_pages: "resize; page size; resize pdf; change page size; letter to a4",
    delete_pages: "remove pages; delete a page; delete; remove a page from my pdf",
    remove_blank_pages: "remove blank pages; delete empty pages; blank",
    n_up_pdf: "two pages on one; 4 pages per sheet; print two pages on one sheet",
    scan_to_pdf: "scan; scan a document; scan a receipt",
    merge_pdf: "merge; combine two pdfs; join files; mrege pdfs together",
    split_pdf: "split; separate pages; seperate",
    rotate_pages: "rotate; turn pages",
    organize_pages: "reorder pages; rearrange",
    compress_pdf: "compress; make it smaller; reduce file size; shrink pdf; compre; compres",
    compress_images: "compress a photo; resize image",
    sign_pdf: "sign; sign a contract; add my signature; add a signature to a pdf",
    check_signatures: "verify signature",
    fill_form: "fill in a form; fill out",
    edit_text: "edit; edit pdf; fix a typo",
    pdf_to_word: "word; pdf to word; convert pdf to docx; pdf to doc",
    office_to_pdf: "word to pdf; convert word to pdf; docx to pdf; turn my excel file into a pdf",
    pdf_to_excel: "excel; pdf to csv; bank statement",
    images_to_pdf: "jpg to pdf; png to pdf; photo to pdf; image to pdf",
    pdf_to_images: "pdf to jpg; pdf to png; convert pdf to image",
    extract_images: "extract images from pdf",
    encrypt_pdf: "add password; protect; password protect",
    unlock_pdf: "remove password; unlock",
    redact_pdf: "black out; redact",
    add_page_numbers: "page numbers; number pages",
    add_watermark: "watermark",
    ocr_pdf: "ocr; make searchable",
    compare_pdf: "compare; compare two versions",
  },
  es: {
    crop_pages: "recortar; crop",
    delete_pages: "eliminar paginas; quitar páginas; borrar una página",
    merge_pdf: "unir; juntar pdf",
    compress_pdf: "comprimir; reducir tamaño",
    sign_pdf: "firmar",
    office_to_pdf: "word a pdf; convertir word a pdf",
    pdf_to_images: "pdf a png",
    unlock_pdf: "quitar contraseña",
  },
  "pt-BR": {
    delete_pages: "excluir paginas; remover páginas",
    merge_pdf: "juntar",
    split_pdf: "dividir",
    compress_pdf: "comprimir",
    sign_pdf: "assinar",
    images_to_pdf: "png para pdf",
    pdf_to_word: "converter pdf para word",
  },
  id: {
    delete_pages: "hapus halaman",
    merge_pdf: "gabung; gabungkan pdf",
    compress_pdf: "kompres; perkecil ukuran",
    rotate_pages: "putar",
    office_to_pdf: "word ke pdf; ubah word ke pdf",
    pdf_to_images: "pdf ke png",
    sign_pdf: "tanda tangan",
  },
  "zh-Hans": {
    crop_pages: "裁剪",
    delete_pages: "删除页面",
    merge_pdf: "合并; 合并PDF",
    compress_pdf: "压缩",
    pdf_to_word: "PDF转Word",
    office_to_pdf: "Word转PDF",
    add_watermark: "水印",
  },
  ar: {
    delete_pages: "حذف صفحات; حذف الصفحات",
    merge_pdf: "دمج",
    compress_pdf: "ضغط",
    split_pdf: "تقسيم",
    rotate_pages: "تدوير",
    office_to_pdf: "word الى pdf",
  },
};

describe.each(Object.entries(REQUESTS))("in %s", (code, requests) => {
  const speak = () => {
    manifest.locales[code] = code;
    return setLanguage(code);
  };

  test("a plain request finds its tool first", async () => {
    await speak();
    for (const [name, listed] of Object.entries(requests)) {
      for (const request of listed.split("; ")) {
        const firsts = [searchTools(request)[0]?.name, toolsForRequest(request).found[0]?.name];
        expect.soft(firsts.join(), request).toBe([name, name].join());
      }
    }
  });

  test("every tool is found by its title and by its name", async () => {
    await speak();
    for (const tool of tools) {
      for (const request of [_(tool.title), tool.name])
        expect.soft(searchTools(request)[0]?.name, request).toBe(tool.name);
    }
  });

  test("what no tool does finds none", async () => {
    await speak();
    expect(searchTools("translate into French")).toEqual([]);
    expect(searchTools("?")).toEqual([]);
  });
});
