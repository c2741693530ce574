/** Where a document's pages show: a tool's panel, a result's panel, or the plain preview. */

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { checkDeployment, isBuildReplaced, REPLACED } from "../engine/deployment";
import { _, say } from "../engine/i18n";
import type { Tool } from "../engine/manifest";
import { draftOf, draftOfFile, targetsOf } from "../workspace/drafts";
import { files } from "../workspace/files";
import { latestResult } from "../workspace/history";
import { filesInHand } from "../workspace/in_hand";
import type { JobResult } from "../workspace/model";
import { Button } from "./components/button";
import { Callout } from "./components/callout";
import { Busy } from "./components/progress";
import { editOptions, isResultInFront } from "./outcome_in_view";
import { loadPanel, loadResultPanel } from "./panels";
import { isShowable, PagePreview } from "./viewer/page_preview";

/** The result that was just made, or else the tool's panel on its files. */
export function Stage({ tool }: { tool: Tool }) {
  const entry = latestResult.value;
  const lastTool = entry?.job.steps.at(-1)?.tool;
  if (entry && lastTool && isResultInFront(tool)) {
    return <ResultPreview key={entry.job.id} tool={lastTool} result={entry.result} />;
  }
  const ready = targetsOf(tool).filter(({ state }) => state === "ready");
  if (!files.value.length) return null;
  const plain = <PagePreview files={ready.length ? ready : filesInHand.value} />;
  // The panel loads while the files are read, so that it is there when they are.
  return (
    <section class="preview" aria-label={_("Your document")}>
      {tool.panel && tool.panel !== "reader" ? (
        <Lazy name={tool.panel} load={loadPanel} instead={!ready.length && plain}>
          {(Panel) => (
            <Panel
              tool={tool}
              files={ready}
              options={draftOf(tool)}
              setOptions={(patch) => editOptions(tool, patch)}
              forFile={(file) => ({
                options: draftOfFile(tool, file),
                setOptions: (patch) => editOptions(tool, patch, [file]),
              })}
            />
          )}
        </Lazy>
      ) : (
        plain
      )}
    </section>
  );
}

export function ResultPreview({ tool, result }: { tool: Tool; result: JobResult }) {
  // A file that cannot be shown, such as one for Word, leaves its source on show.
  const canShow = result.outputs.some(isShowable);
  return (
    <section class="preview" aria-label={_("Preview of the result")}>
      {result.reports && tool.resultPanel ? (
        <Lazy name={tool.resultPanel} load={loadResultPanel}>
          {(Panel) => <Panel tool={tool} result={result} />}
        </Lazy>
      ) : (
        <PagePreview files={canShow || !tool.exports ? result.outputs : filesInHand.value} />
      )}
    </section>
  );
}

interface LazyProps<Props> {
  name: string;
  load(name: string): Promise<ComponentType<Props>>;
  /** Shown in the panel's place, for as long as it is given. */
  instead?: preact.JSX.Element | false;
  children(Panel: ComponentType<Props>): preact.JSX.Element;
}

function Lazy<Props>({ name, load, instead, children }: LazyProps<Props>) {
  const [loaded, setLoaded] = useState<{ Panel: ComponentType<Props> } | "failed" | null>(null);
  useEffect(() => {
    if (loaded) return;
    load(name).then(
      (Panel) => setLoaded({ Panel }),
      () => checkDeployment().then(() => setLoaded("failed")),
    );
  }, [loaded]);

  // A panel that breaks must not take the files and the download with it.
  useErrorBoundary((error) => {
    reportError(error);
    setLoaded("failed");
  });

  if (instead) return instead;
  if (!loaded) return <Busy>{_("Loading…")}</Busy>;
  if (loaded !== "failed") return children(loaded.Panel);
  if (isBuildReplaced.value) return <Callout tone="danger">{say(REPLACED)}</Callout>;
  return (
    <Callout tone="danger">
      <p>{_("This part of the page could not be loaded. Check the connection.")}</p>
      <Button size="small" onClick={() => setLoaded(null)}>
        {_("Try again")}
      </Button>
    </Callout>
  );
}
