/** Tells what a file is from its first bytes, and from its name only where they say nothing. */

import { manifest } from "../engine/catalogue";
import type { FileKind } from "../engine/manifest";
import type { Message } from "../engine/outcomes";
import type { FileFormat } from "../engine/python_types";

const HEAD_BYTES = 1024;

/** What to call the file. It goes by the name that an agent knows, which tells of no content. */
export function typeOf({ kind, agentName }: { kind: FileKind; agentName: string }): Message {
  const named = formatByName(agentName);
  const format = [named, ...manifest.formats.toReversed()].find((it) => it.kind === kind) ?? named;
  return { template: format.label, placeholders: {} };
}

export function kindByName(name: string): FileKind {
  return formatByName(name).kind;
}

export async function kindOf(blob: Blob, name: string): Promise<FileKind> {
  const head = String.fromCharCode(
    ...new Uint8Array(await blob.slice(0, HEAD_BYTES).arrayBuffer()),
  );
  const isSigned = ({ signature }: FileFormat) =>
    signature && new RegExp(signature, "s").test(head);
  return manifest.formats.find(isSigned)?.kind ?? kindByName(name);
}

/** The last format is that of any other file. */
function formatByName(name: string): FileFormat {
  const extension = name.toLowerCase().split(".").at(-1) ?? "";
  const known = manifest.formats.find(({ extensions }) => extensions.includes(extension));
  return known ?? (manifest.formats.at(-1) as FileFormat);
}
