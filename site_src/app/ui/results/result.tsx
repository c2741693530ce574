import check from "lucide-static/icons/check.svg";
import downloadIcon from "lucide-static/icons/download.svg";
import settings from "lucide-static/icons/sliders-horizontal.svg";
import { useEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { download, downloadName } from "../../workspace/downloads";
import { latestResult, undo } from "../../workspace/history";
import { isRunning } from "../../workspace/jobs";
import type { HistoryEntry, WorkFile } from "../../workspace/model";
import { Button } from "../components/button";
import { Icon } from "../components/icon";
import { describeFiles, shownName } from "../files/facts";
import { jobTitle } from "../format";

import { Pointer } from "../status/pointer";
import { ContinueWith } from "./continue_with";
import { Handovers } from "./handovers";
import { NameField, Outputs } from "./names";
import { Remarks } from "./remarks";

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
    card.current?.scrollIntoView({ block: "nearest" });
  }, []);

  const isPartial = entry.result.failed.length > 0;
  const ready = outputs.length > 1 ? _("Your files are ready") : _("Your file is ready");
  const heading = isPartial ? _("Some of your files are ready") : ready;
  return (
    <section class="card stack result full" aria-label={_("Result")} tabIndex={-1} ref={card}>
      <Pointer spots={["download"]} />
      <Head entry={entry} heading={outputs.length ? heading : _("Finished")} zipName={zipName} />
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
        <Button
          kind="quiet"
          size="small"
          icon={settings}
          disabled={isRunning()}
          onClick={changeSettings}
        >
          {_("Change settings")}
        </Button>
      </div>
      <div class="result-next">
        <ContinueWith entry={entry} />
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
          <Head entry={entry} heading={shownDownloadName(outputs)} isBrief />
          <Remarks result={entry.result} isFolded />
        </section>
      )}
    </>
  );
}

interface HeadProps {
  entry: HistoryEntry;
  heading: string;
  zipName?: string;
  isBrief?: boolean;
}

function Head({ entry, heading, zipName, isBrief }: HeadProps) {
  const { outputs } = entry.result;
  return (
    <div class="result-head">
      <Icon svg={check} />
      <div>
        <h2>{heading}</h2>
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
  document.querySelector<HTMLElement>("main form :is(input, select, textarea, button)")?.focus();
}
