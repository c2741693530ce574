import { toolNamed } from "../../engine/catalogue";
import { _ } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import { takes } from "../../workspace/file_kinds";
import { filesInHand } from "../../workspace/in_hand";
import type { HistoryEntry } from "../../workspace/model";
import { ToolLink } from "../components/tool_link";
import { pageUrl } from "../router";

/** What people most often do next, likeliest first. Every other tool is one link further. */
const LIKELY_NEXT = [
  "images_to_pdf",
  "merge_pdf",
  "compress_pdf",
  "organize_pages",
  "add_page_numbers",
  "sign_pdf",
  "encrypt_pdf",
  "add_watermark",
];
const MOST_SHOWN = 4;

export function ContinueWith({ entry }: { entry: HistoryEntry }) {
  // Nothing is suggested for a file that was just encrypted: the next tool would undo that.
  const usable = filesInHand.value.filter(({ state }) => state !== "locked");
  const suits = (tool: Tool) =>
    entry.job.steps.every((step) => step.tool !== tool) &&
    usable.filter((file) => takes(tool.accepts, file)).length >= tool.minFiles;
  const next = LIKELY_NEXT.flatMap((name) => toolNamed(name) ?? []).filter(suits);
  const keptInputs = entry.job.steps.at(-1)?.tool.exports;
  return (
    <>
      <h3>{keptInputs ? _("Continue on your original files with…") : _("Continue with…")}</h3>
      <div class="next-tools">
        {next.slice(0, MOST_SHOWN).map((tool) => (
          <ToolLink key={tool.name} tool={tool} />
        ))}
      </div>
      <div class="toolbar">
        <a class="button small" href={pageUrl("")}>
          {_("Another tool")}
        </a>
      </div>
    </>
  );
}
