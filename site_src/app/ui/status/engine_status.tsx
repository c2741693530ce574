import retry from "lucide-static/icons/refresh-cw.svg";
import { engineStatus, startEngine } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import { isRunning } from "../../workspace/jobs";
import { Button } from "../components/button";
import { Callout, Outcome } from "../components/callout";
import { ProgressBar } from "../components/progress";
import { go, unreachablePage } from "../router";

import { WorkflowAlert } from "./workflow_alert";

/** What stops the whole site from working, at the top of every page. */
export function SiteAlerts() {
  const { state, problem } = engineStatus.value;
  const page = unreachablePage.value;
  if (typeof WebAssembly === "undefined") {
    return (
      <Callout tone="danger">
        {_(
          "This browser has no WebAssembly, which Lembar needs to work on your files. Use a current Chrome, Edge, Firefox or Safari, or turn WebAssembly on in its security settings.",
        )}
      </Callout>
    );
  }
  return (
    <>
      {state === "starting" && !isRunning() && (
        <div class="engine-start">
          <EngineProgress isBare />
        </div>
      )}
      <WorkflowAlert />
      {state === "failed" && problem && (
        <Outcome of={problem}>
          <Retry onClick={() => startEngine()} />
        </Outcome>
      )}
      {page && (
        <Callout tone="danger">
          <p>
            {_("That page could not be loaded. Your files are still here. Check the connection.")}
          </p>
          <Retry onClick={() => go(page)} />
        </Callout>
      )}
    </>
  );
}

function Retry({ onClick }: { onClick(): void }) {
  return (
    <Button size="small" icon={retry} onClick={onClick}>
      {_("Try again")}
    </Button>
  );
}

export function EngineProgress({ isBare }: { isBare?: boolean }) {
  const { state, progress } = engineStatus.value;
  if (state !== "starting") return null;
  const label = _("Getting the PDF engine ready…");
  return (
    <div class="job">
      <ProgressBar
        label={label}
        fraction={progress.done < progress.total ? progress.done / progress.total : null}
      />
      {!isBare && <p class="field-hint">{label}</p>}
    </div>
  );
}
