import { toolNamed } from "../../engine/catalogue";
import { _ } from "../../engine/i18n";
import { openPlan } from "../../workspace/plan";
import type { SavedWorkflow } from "../../workspace/workflows";
import { Button } from "../components/button";

export function describeSteps({ steps }: SavedWorkflow): string {
  return steps.map(({ tool }) => _(toolNamed(tool)?.title ?? tool)).join(" → ");
}

function example(name: string, ...tools: string[]): SavedWorkflow {
  return { name, steps: tools.map((tool) => ({ tool, options: {} })) };
}

export function Starters() {
  const examples = [
    example(_("One numbered bundle"), "merge_pdf", "add_page_numbers", "compress_pdf"),
    example(_("Tidy up a scan"), "remove_blank_pages", "ocr_pdf", "compress_pdf"),
    example(_("Ready to share"), "flatten_pdf", "sanitize_pdf", "encrypt_pdf"),
  ].filter(({ steps }) => steps.every(({ tool }) => toolNamed(tool)));
  if (examples.length === 0) return null;
  return (
    <>
      <p class="muted">{_("Or start from an example:")}</p>
      <div class="row">
        {examples.map((workflow) => (
          <Button key={workflow.name} class="starter" onClick={() => openPlan(workflow)}>
            {workflow.name}
            <span class="muted">{describeSteps(workflow)}</span>
          </Button>
        ))}
      </div>
    </>
  );
}
