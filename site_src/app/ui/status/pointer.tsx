import { useEffect } from "preact/hooks";
import { attention } from "../../workspace/jobs";
import type { Attention } from "../../workspace/model";
import { Outcome } from "../components/callout";

/** Says what only the person can do now, and rings the `data-spot` element where they do it. */
export function Pointer({ spots, silent }: { spots: Attention["spot"][]; silent?: boolean }) {
  const wanted = attention.value && spots.includes(attention.value.spot) ? attention.value : null;
  useEffect(() => (wanted ? pointAt(wanted.spot) : undefined), [wanted]);
  return wanted && !silent ? <Outcome of={wanted.problem} tone="warning" /> : null;
}

function pointAt(name: Attention["spot"]): () => void {
  const candidates = [...document.querySelectorAll<HTMLElement>(`[data-spot="${name}"]`)];
  const spot = candidates.find((element) => element.offsetWidth > 0);
  spot?.classList.add("pointed-at");
  spot?.scrollIntoView({ block: "nearest" });
  // Never a button: a key pressed for another reason must not confirm anything.
  spot?.querySelector<HTMLElement>('input[type="password"]')?.focus();
  return () => spot?.classList.remove("pointed-at");
}
