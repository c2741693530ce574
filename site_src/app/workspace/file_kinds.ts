/** Tells what a file is from its first bytes, and from its name only where they say nothing. */

import { manifest } from "../engine/catalogue";
import type { FileKind, Tool } from "../engine/manifest";
import type { Message } from "../engine/outcomes";
import type { FileFormat } from "../engine/python_types";

export type FileFamily = FileFormat["family"];
type Typed = { name: string; kind: FileKind; family?: FileFamily };

const HEAD_BYTES = 1024;
/** The tool that makes a PDF of each family of file. */
const CONVERTERS: Partial<Record<FileFamily, string>> = {
  office: "office_to_pdf",
  text: "text_to_pdf",
};

export function takes(accepts: readonly FileFamily[], file: Typed): boolean {
  return accepts.includes(file.kind) || accepts.includes(familyOf(file));
}

export function converterFor(file: Typed): Tool | undefined {
  return manifest.tools.find(({ name }) => name === CONVERTERS[familyOf(file)]);
}

/** What to call the file. It goes by the name that an agent knows, which tells of no content. */
export function typeOf({ kind, agentName }: { kind: FileKind; agentName: string }): Message {
  const named = formatByName(agentName);
  const format = [named, ...manifest.formats.toReversed()].find((it) => it.kind === kind) ?? named;
  return { template: format.label, placeholders: {} };
}

export function kindByName(name: string): FileKind {
  return formatByName(name).kind;
}

export async function formatOf(blob: Blob, name: string): Promise<FileFormat> {
  const head = String.fromCharCode(
    ...new Uint8Array(await blob.slice(0, HEAD_BYTES).arrayBuffer()),
  );
  const isSigned = ({ signature }: FileFormat) =>
    signature && new RegExp(signature, "s").test(head);
  return manifest.formats.find(isSigned) ?? formatByName(name);
}

function familyOf({ name, kind, family }: Typed): FileFamily {
  return kind === "other" ? (family ?? formatByName(name).family) : kind;
}

/** The last format is that of any other file. */
function formatByName(name: string): FileFormat {
  const extension = name.toLowerCase().split(".").at(-1) ?? "";
  const known = manifest.formats.find(({ extensions }) => extensions.includes(extension));
  return known ?? (manifest.formats.at(-1) as FileFormat);
}
