import type { ComponentChildren } from "preact";

/** `fraction` runs from 0 to 1, and is null while the amount of work is unknown. */
export function ProgressBar({ label, fraction }: { label: string; fraction: number | null }) {
  const percent = fraction === null ? undefined : Math.round(fraction * 100);
  return (
    <div class="progress" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={{ translate: percent === undefined ? undefined : `${percent - 100}%` }} />
    </div>
  );
}

/** A spinner, and words that say what is being waited for. */
export function Busy({ children }: { children: ComponentChildren }) {
  return <p class="busy">{children}</p>;
}
