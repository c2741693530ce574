/** Where a document's pages show: a tool's panel, a result's panel, or the plain preview. */

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { checkDeployment, isBuildReplaced, REPLACED } from "../engine/deployment";
import { _, say } from "../engine/i18n";
import type { Tool } from "../engine/manifest";
import { draftOf, targetsOf } from "../workspace/drafts";
import type { JobResult } from "../workspace/model";
import { previewsHidden, setPreviewsHidden } from "../workspace/session";
import { Button } from "./components/button";
import { Callout } from "./components/callout";
import { Card } from "./components/card";
import { Busy } from "./components/progress";
import { editOptions } from "./outcome_in_view";
import { loadPanel, loadResultPanel } from "./panels";

export function HidePreviews() {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={previewsHidden.value}
      onClick={() => setPreviewsHidden(!previewsHidden.value)}
    >
      {_("Hide previews")}
    </button>
  );
}

export function ToolPreview({ tool }: { tool: Tool }) {
  const files = targetsOf(tool).filter(({ state }) => state === "ready");

  if (!files.length) return null;
  const onlyShows = !tool.panel || tool.panel === "live_preview";
  return (
    <Card
      class="tool-preview"
      title={onlyShows ? _("Preview") : _("Your document")}
      actions={<HidePreviews />}
    >
      <Lazy name={tool.panel ?? "plain"} load={loadPanel}>
        {(Panel) => (
          <Panel
            tool={tool}
            files={files}
            options={draftOf(tool)}
            setOptions={(patch) => editOptions(tool, patch)}
          />
        )}
      </Lazy>
    </Card>
  );
}

export function ResultPreview({ tool, result }: { tool: Tool; result: JobResult }) {
  if (!tool.resultPanel && !result.outputs.length) return null;
  return (
    <Card title={_("Preview of the result")} actions={<HidePreviews />}>
      <Lazy
        name={(result.reports && tool.resultPanel) ?? "plain"}
        key={!result.reports}
        load={loadResultPanel}
      >
        {(Panel) => <Panel tool={tool} result={result} />}
      </Lazy>
    </Card>
  );
}

interface LazyProps<Props> {
  name: string;
  load(name: string): Promise<ComponentType<Props>>;
  children(Panel: ComponentType<Props>): preact.JSX.Element;
}

function Lazy<Props>({ name, load, children }: LazyProps<Props>) {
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
