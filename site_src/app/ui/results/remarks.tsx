import { ngettext, say } from "../../engine/i18n";
import type { JobResult } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Callout } from "../components/callout";
import { Capped } from "../components/capped";

import { shownName } from "../files/facts";
import { worstFirst } from "./verdict";

const LINES_AT_FIRST = 5;

/** The files that failed, and what changed or was lost besides what was asked. */
export function Remarks({ result, isFolded }: { result: JobResult; isFolded?: boolean }) {
  // In a batch, the same notice comes once for each file.
  const notices = Map.groupBy(result.notices.toSorted(worstFirst), ({ message }) => say(message));
  const count = notices.size + result.failed.length;
  if (!count) return null;

  const remarks = (
    <div class="stack remarks">
      {result.failed.length > 0 && <Failed failed={result.failed} />}
      {[...notices].map(([message, alike]) => (
        <Callout key={message} tone={alike[0]?.tone ?? "warning"}>
          <p>{message}</p>
          <Lines lines={alike.map(particulars)} />
        </Callout>
      ))}
    </div>
  );
  if (!isFolded) return remarks;
  return (
    <details class="fold">
      <summary>
        {ngettext("{count} thing to know", "{count} things to know", count, { count })}
      </summary>
      {remarks}
    </details>
  );
}

function Failed({ failed }: { failed: JobResult["failed"] }) {
  const count = failed.length;
  return (
    <Callout tone="danger">
      <strong>
        {ngettext(
          "{count} file was left as it was",
          "{count} files were left as they were",
          count,
          { count },
        )}
      </strong>
      <Lines
        lines={failed.map(({ file, problem }) => `${shownName(file)}: ${say(problem.message)}`)}
      />
    </Callout>
  );
}

function particulars({ file, detail }: JobResult["notices"][number]): string {
  // A detail may quote the document.
  return [file && shownName(file), detail && !previewsHidden.value && say(detail)]
    .filter(Boolean)
    .join(": ");
}

function Lines({ lines }: { lines: string[] }) {
  return (
    <Capped items={[...new Set(lines)].filter(Boolean)} limit={LINES_AT_FIRST}>
      {(shown) =>
        shown.map((line) => (
          <p key={line} class="muted">
            {line}
          </p>
        ))
      }
    </Capped>
  );
}
