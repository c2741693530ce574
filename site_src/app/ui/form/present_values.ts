import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** What the one file at hand says now, by option. A box shows it until its option is set. */
export const presentValues = signal<Record<string, string>>({});

export function usePresentValues(values: Record<string, string>): void {
  useEffect(() => {
    presentValues.value = values;
    return () => {
      presentValues.value = {};
    };
  }, [JSON.stringify(values)]);
}

/** An emptied box removes the value, and one typed back as it was changes nothing. */
export function asChange(name: string, typed: unknown): unknown {
  const present = presentValues.value[name];
  if (!present) return typed;
  return typed === present ? null : (typed ?? "");
}
