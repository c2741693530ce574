import type { ComponentChildren } from "preact";
import { isRunning } from "../../workspace/jobs";
import type { Setback } from "../outcome_in_view";
import { JobFailure, JobStatus } from "./job_status";
import { Pointer } from "./pointer";

interface RunBarProps {
  label: string;
  /** While a result is showing, its download is the page's main button. */
  isSecondary?: boolean;
  setback: Setback | null;
  /** What the press will act on. */
  children?: ComponentChildren;
}

/** The end of a form: its submit button, and how the job that it started is going. */
export function RunBar({ label, isSecondary, setback, children }: RunBarProps) {
  const isBusy = isRunning();
  return (
    <div class={isSecondary && !isBusy ? "run" : "run docked"}>
      {setback && <JobFailure {...setback} />}
      <Pointer spots={["form"]} silent />
      {!isBusy && children}
      <button
        type="submit"
        class={isSecondary ? "button large" : "button large primary"}
        data-spot="form"
        // Not `disabled`, which would drop the focus.
        aria-disabled={isBusy}
        onClick={(event) => isBusy && event.preventDefault()}
      >
        {label}
      </button>
      <JobStatus />
    </div>
  );
}
