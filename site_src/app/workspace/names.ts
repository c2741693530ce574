/** File names that every system can save, in any script. */

const LONGEST_STEM_BYTES = 200;
const encoder = new TextEncoder();
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?= *(\.|$))/i;

export function safeName(name: string): string {
  const cleaned = name
    .toWellFormed()
    .normalize("NFC")
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/\s+/g, " ")
    .replace(/[<>:"/\\|?*\p{Cc}]/gu, "_")
    .replace(/^[ .]+|[ .]+$/g, "")
    .replace(RESERVED_ON_WINDOWS, "$1_");
  const [stem, extension] = splitExtension(cleaned);
  return (withinBytes(stem) || "file") + extension;
}

/** A name that someone typed, with the extension that the file needs. */
export function typedName(typed: string, extension: string): string {
  const name = typed.trim();
  const hasIt = extension && name.toLowerCase().endsWith(extension.toLowerCase());
  const stem = hasIt ? name.slice(0, -extension.length) : name;
  return safeName(safeName(stem) + extension);
}

/** Safe names that differ even where letter case is ignored. */
export function uniqueNames(names: string[]): string[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return names.map(safeName).map((name) => {
    const [stem, extension] = splitExtension(name);
    let unique = name;
    while (taken.has(unique.toLowerCase())) {
      copies.set(name, (copies.get(name) ?? 1) + 1);
      unique = `${stem} (${copies.get(name)})${extension}`;
    }
    taken.add(unique.toLowerCase());
    return unique;
  });
}

export function splitExtension(name: string): [stem: string, extension: string] {
  const dot = name.search(/(?<=.)\.[a-z0-9]{1,8}$/i);
  return dot < 0 ? [name, ""] : [name.slice(0, dot), name.slice(dot)];
}

/** Cuts the middle, as the end often tells the parts of a result apart. */
export function shortened(name: string, length: number): string {
  const characters = [...name];
  if (characters.length <= length) return name;
  const half = Math.floor((length - 1) / 2);
  return [...characters.slice(0, half), "…", ...characters.slice(-half)].join("");
}

function withinBytes(stem: string): string {
  let fitted = stem;
  for (let length = LONGEST_STEM_BYTES; encoder.encode(fitted).length > LONGEST_STEM_BYTES; ) {
    length -= 10;
    fitted = shortened(stem, length);
  }
  return fitted;
}
