/** Settings and workflows, the only things that outlive a tab. Browsers may deny storage. */

export function readStored(key: string): Record<string, unknown> | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Whether it was stored. */
export function writeStored(
  key: string,
  value: { version: number; [part: string]: unknown },
): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
