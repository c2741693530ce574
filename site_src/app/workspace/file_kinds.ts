/** Tells what a file is from its first bytes, and from its name only where they say nothing. */

import type { FileKind } from "../engine/manifest";
import { type Message, phrase } from "../engine/outcomes";

const HEAD_BYTES = 1024;
const IMAGE_SIGNATURES = [
  /^ffd8ff/, // JPEG
  /^89504e47/, // PNG
  /^47494638(37|39)61/, // GIF
  /^424d.{8}00000000/, // BMP
  /^52494646.{8}57454250/, // WebP
  /^(49492a00|4d4d002a)/, // TIFF
  /^.{8}66747970(686569|686576|6d696631|6d736631|617669)/, // HEIC and AVIF
];
const ZIP_SIGNATURE = /^504b0304/;
const IMAGE_NAME = /\.(jpe?g|png|gif|bmp|webp|tiff?|hei[cf]|avif)$/i;

const TYPES: [RegExp, Message][] = [
  [/\.(docx?|odt|rtf|pages)$/i, phrase("a word processor’s document")],
  [/\.(xlsx?|ods|csv|numbers)$/i, phrase("a spreadsheet")],
  [/\.(pptx?|odp|key)$/i, phrase("a presentation")],
  [/\.(txt|md)$/i, phrase("a text file")],
  [/\.(zip|7z|rar)$/i, phrase("an archive of files")],
];

/** What to call the file. It goes by the name that an agent knows, which tells of no content. */
export function typeOf({ kind, agentName }: { kind: FileKind; agentName: string }): Message {
  if (kind !== "other") return kind === "pdf" ? phrase("a PDF") : phrase("an image");
  return TYPES.find(([name]) => name.test(agentName))?.[1] ?? phrase("a file of an unknown type");
}

export function kindByName(name: string): FileKind {
  if (/\.pdf$/i.test(name)) return "pdf";
  return IMAGE_NAME.test(name) ? "image" : "other";
}

export async function kindOf(blob: Blob, name: string): Promise<FileKind> {
  const head = new Uint8Array(await blob.slice(0, HEAD_BYTES).arrayBuffer());
  const hex = [...head.slice(0, 16)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (IMAGE_SIGNATURES.some((signature) => signature.test(hex))) return "image";
  const hasPdfHeader = /%PDF-\d/.test(String.fromCharCode(...head));
  return hasPdfHeader && !ZIP_SIGNATURE.test(hex) ? "pdf" : kindByName(name);
}
