import { toolNamed } from "../../engine/catalogue";
import { traitsOf } from "../../engine/display/contents";
import { _ } from "../../engine/i18n";
import { files } from "../../workspace/files";
import { filesInHand } from "../../workspace/in_hand";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { ToolChip, ToolLink } from "../components/tool_link";
import { Handovers } from "../results/handovers";
import { pageUrl } from "../router";
import { JobStatus } from "../status/job_status";
import { useAnswer } from "../viewer/use_answer";

const LARGE_BYTES = 5_000_000;
const OFTEN_WANTED = [
  "edit_text",
  "sign_pdf",
  "annotate_pdf",
  "compress_pdf",
  "organize_pages",
  "pdf_to_word",
  "split_pdf",
  "redact_pdf",
];

/** Beside a file that was opened with no tool in mind: what suits it. */
export function Suggestions() {
  const ready = filesInHand.value.filter(({ state }) => state === "ready");
  const pdf = ready.find(({ kind }) => kind === "pdf");
  // What suits a document tells something of it.
  const looked = previewsHidden.value ? undefined : pdf;
  const traits = useAnswer(async () => looked && traitsOf(looked), [looked?.id]).value;
  const suiting = Object.entries({
    merge_pdf: ready.length > 1 && pdf,
    check_signatures: traits?.isSigned,
    fill_form: traits?.hasFields,
    ocr_pdf: traits?.hasText === false,
    images_to_pdf: ready.some(isImage),
    scan_to_pdf: ready.some(isImage),
    compress_images: ready.some(isImage),
    office_to_pdf: ready.some(({ name }) => /\.(docx|xlsx|pptx)$/i.test(name)),
    text_to_pdf: ready.some(({ name }) => /\.(txt|md|csv)$/i.test(name)),
    compress_pdf: pdf && pdf.blob.size > LARGE_BYTES,
    repair_pdf: files.value.some(({ kind, state }) => kind === "pdf" && state === "unreadable"),
  }).flatMap(([name, suits]) => (suits && toolNamed(name)) || []);
  const others = (pdf ? OFTEN_WANTED : []).flatMap((name) => toolNamed(name) ?? []);

  return (
    <section class="card stack suggestions" aria-label={_("What next?")}>
      <JobStatus />
      <h2>{files.value.length ? _("What next?") : _("Add a file to open it.")}</h2>
      {suiting.map((tool) => (
        <ToolLink key={tool.name} tool={tool} />
      ))}
      <div class="toolbar">
        {others.map((tool) => !suiting.includes(tool) && <ToolChip key={tool.name} tool={tool} />)}
        <a class="button small quiet" href={pageUrl("")}>
          {_("Another tool")}
        </a>
      </div>
      <div class="toolbar">
        <Handovers files={ready} />
      </div>
    </section>
  );
}

function isImage({ kind }: WorkFile): boolean {
  return kind === "image";
}
