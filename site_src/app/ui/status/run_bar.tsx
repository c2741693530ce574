import { isRunning } from "../../workspace/jobs";
import type { Setback } from "../outcome_in_view";
import { JobFailure, JobStatus } from "./job_status";
import { Pointer } from "./pointer";

interface RunBarProps {
  label: string;
  /** While a result is showing, its download is the page's main button. */
  isSecondary: boolean;
  setback: Setback | null;
  note?: string | null;
}

/** The end of a form: its submit button, and how the job that it started is going. */
export function RunBar({ label, isSecondary, setback, note }: RunBarProps) {
  const isBusy = isRunning();
  return (
    <div class={isSecondary && !isBusy ? "run" : "run docked"}>
      {setback && <JobFailure {...setback} />}
      <Pointer spots={["form"]} silent />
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
      {note && <p class="field-hint">{note}</p>}
    </div>
  );
}
