/** Keeps names from growing: `a-rotated.pdf`, once compressed, is `a-compressed.pdf`. */

import type { EngineFile } from "./protocol";

interface Named {
  blob: Blob;
  source: string;
  name: string;
  agentName: string;
}

/** What a tool put after a name. An ending that came with a picked file is the person's own. */
const endings = new WeakMap<Blob, string>();

export function withShortNames<Output extends Named>(outputs: Output[], inputs: EngineFile[]) {
  const bySource = Map.groupBy(outputs, ({ source }) => source);
  return outputs.map((output) => {
    const input = inputs.find(({ id }) => id === output.source);
    if (!input) return output;
    const [stem, agentStem] = [stemOf(input.name), stemOf(input.agentName ?? input.name)];
    const earlier = endings.get(input.blob) ?? "";
    const made = stemOf(output.agentName);
    // Redaction takes words out of a name.
    const ending = made.startsWith(agentStem) ? made.slice(agentStem.length) : "";
    // The ending of one part among several, or of a page, says which it is, and so stays.
    const isOnly = bySource.get(output.source)?.length === 1 && !/\d/.test(ending);
    if (isOnly) endings.set(output.blob, ending || earlier);
    const shorten = (name: string, from: string) =>
      earlier && from.endsWith(earlier) && name.startsWith(`${from}-`)
        ? from.slice(0, -earlier.length) + name.slice(from.length)
        : name;
    return {
      ...output,
      name: shorten(output.name, stem),
      agentName: shorten(output.agentName, agentStem),
    };
  });
}

function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[a-z\d]{2,5}$/i, "");
}
