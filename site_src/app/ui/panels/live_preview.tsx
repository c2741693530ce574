import { useEffect, useState } from "preact/hooks";
import { previewTool, releaseFiles } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import type { Options, Tool } from "../../engine/manifest";
import type { ToolsOfPanel } from "../../engine/python_types";
import { optionsToRun } from "../../workspace/drafts";
import { fileWithId } from "../../workspace/files";
import type { WorkFile } from "../../workspace/model";
import { Busy } from "../components/progress";
import type { PanelProps } from "../panels";
import { Failure } from "../viewer/failure";
import { useFileChoice } from "../viewer/file_choice";
import { PageStage } from "../viewer/page_stage";
import { useAnswer } from "../viewer/use_answer";
import { TYPING_DELAY_MS } from "../viewer/use_query";

/** The result before the run: the tool itself makes the page on show. */
export default function LivePreviewPanel({
  tool,
  files,
}: PanelProps<ToolsOfPanel["live_preview"]>) {
  const [file, chooser] = useFileChoice(files);
  return (
    <div class="viewer">
      {chooser}
      <LivePreview key={`${tool.name} ${file.id}`} tool={tool} file={file} batch={files} />
    </div>
  );
}

function LivePreview({ tool, file, batch }: { tool: Tool; file: WorkFile; batch: WorkFile[] }) {
  const [wanted, onPage] = useState(0);
  const options = optionsToRun(tool);
  const made = useAnswer(
    async (signal) => {
      const supporting = supportingFiles(tool, options);
      const output = await previewTool(tool, file, batch, options, supporting, wanted, signal);
      if (signal.aborted) releaseFiles([output]);
      return { output, page: wanted };
    },
    [options, wanted, file.name, batch.map(({ id }) => id)],
    TYPING_DELAY_MS,
  );
  const output = made.value?.output;
  useEffect(() => () => output && releaseFiles([output]), [output]);

  // Until the options make sense, the pages are shown as they are.
  const count = (output ?? file).pageCount ?? 1;
  const last = count - 1;
  useEffect(() => void (wanted > last && onPage(last)), [wanted, last]);
  return (
    <>
      <PageStage
        alone
        file={output ?? file}
        page={Math.min(made.value?.page ?? wanted, last)}
        paging={{ page: Math.min(wanted, last), count, onPage }}
        busy={made.loading}
      />
      <div class="viewer-status">
        {made.loading && <Busy>{_("Updating the preview…")}</Busy>}
        {!made.loading && output && <p class="muted">{_("The result will look like this.")}</p>}
        {!made.loading && <Failure of={made} />}
      </div>
    </>
  );
}

function supportingFiles(tool: Tool, options: Options): WorkFile[] {
  return tool.fields
    .filter(({ widget }) => widget === "file" || widget === "files")
    .flatMap(({ name }) => options[name] ?? [])
    .flatMap((id) => fileWithId(String(id)) ?? []);
}
