import downloadIcon from "lucide-static/icons/download.svg";
import plus from "lucide-static/icons/plus.svg";
import repeat from "lucide-static/icons/repeat.svg";
import settings from "lucide-static/icons/sliders-horizontal.svg";
import { useEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { download, downloadName } from "../../workspace/downloads";
import { latestResult, undo } from "../../workspace/history";
import type { HistoryEntry, WorkFile } from "../../workspace/model";
import { Button } from "../components/button";
import { TONE_ICONS } from "../components/callout";
import { Icon } from "../components/icon";
import { describeFiles, shownName } from "../files/facts";
import { jobTitle } from "../format";
import { moveOn } from "../outcome_in_view";
import { openPicker } from "../picking";
import { Pointer } from "../status/pointer";
import { ContinueWith } from "./continue_with";
import { Handovers } from "./handovers";
import { NameField, Outputs } from "./names";
import { Remarks } from "./remarks";
import { verdictOf } from "./verdict";

function shownDownloadName(outputs: WorkFile[]): string {
  return downloadName(outputs.map((file) => ({ name: shownName(file) })));
}

/** The result in full, as it is shown on the page where it was made. */
export function Result({ entry }: { entry: HistoryEntry }) {
  const { outputs } = entry.result;
  const [zipName, setZipName] = useState<string>();
  const card = useRef<HTMLElement>(null);

  useEffect(() => {
    // The focus follows a press of the form's button. After an undo it stays where it is.
    if (document.activeElement?.matches("body, form *"))
      card.current?.focus({ preventScroll: true });
    card.current?.querySelector(".result-head")?.scrollIntoView({ block: "nearest" });
  }, []);

  return (
    <section class="card stack result full" aria-label={_("Result")} tabIndex={-1} ref={card}>
      <Pointer spots={["download"]} />
      <Head entry={entry} zipName={zipName} />
      <Remarks result={entry.result} />
      {outputs.length > 1 && (
        <NameField
          label={_("Name of the ZIP")}
          name={zipName ?? shownDownloadName(outputs)}
          onRename={setZipName}
        />
      )}
      <Outputs files={outputs} />
      <div class="toolbar">
        <Handovers files={outputs} />
        <Button size="small" icon={plus} onClick={openPicker}>
          {_("Do another file")}
        </Button>
      </div>
      <div class="result-next">
        <ContinueWith entry={entry} />
      </div>
      <div class="toolbar result-again">
        {!entry.isRestored && (
          <Button kind="quiet" size="small" icon={settings} onClick={changeSettings}>
            {_("Change settings")}
          </Button>
        )}
        {!entry.job.isWorkflow && (
          <Button kind="quiet" size="small" icon={repeat} onClick={showSettings}>
            {entry.job.steps.at(-1)?.tool.exports ? _("Use again") : _("Use again on the result")}
          </Button>
        )}
      </div>
    </section>
  );
}

/** The result in one line, so that its download is at hand on every page. */
export function RecentResult() {
  const entry = latestResult.value;
  const outputs = entry?.result.outputs ?? [];
  return (
    <>
      <Pointer spots={["download"]} />
      {entry && outputs.length > 0 && (
        <section class="card stack result brief" aria-label={_("Result")}>
          <Head entry={entry} isBrief />
          <Remarks result={entry.result} isFolded />
        </section>
      )}
    </>
  );
}

interface HeadProps {
  entry: HistoryEntry;
  zipName?: string;
  isBrief?: boolean;
}

function Head({ entry, zipName, isBrief }: HeadProps) {
  const { outputs } = entry.result;
  const { heading, tone } = verdictOf(entry.result);
  return (
    <div class={`result-head ${tone}`}>
      <Icon svg={TONE_ICONS[tone]} />
      <div>
        <h2>{isBrief && tone === "success" ? shownDownloadName(outputs) : heading}</h2>
        <p class="muted">
          {jobTitle(entry.job)}
          {outputs.length > 0 && ` · ${describeFiles(outputs)}`}
        </p>
      </div>
      {outputs.length > 0 && (
        <Button
          kind={isBrief ? "plain" : "primary"}
          size={isBrief ? "medium" : "large"}
          icon={downloadIcon}
          data-spot="download"
          onClick={() => download(outputs, zipName)}
        >
          <span class={isBrief ? "roomy-label" : undefined}>
            {outputs.length > 1 ? _("Download ZIP") : _("Download")}
          </span>
        </Button>
      )}
    </div>
  );
}

function changeSettings(): void {
  undo();
  showSettings();
}

function showSettings(): void {
  moveOn();
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>("main form :is(input, select, textarea, button)")?.focus(),
  );
}
