/** The steps that led to the latest result, in a form that holds for other files. */

import { toolNamed } from "../engine/catalogue";
import type { Options } from "../engine/manifest";
import type { ToolOptions } from "../engine/python_types";
import { history } from "./history";
import type { HistoryEntry, Step, WorkFile } from "./model";
import { type SavedWorkflow, savedStep } from "./workflow_format";

type Arrangement = Partial<ToolOptions["organize_pages"]>;

const ORDER_OPTIONS: string[] = ["order", "turns", "turned_pages"] satisfies (keyof Arrangement)[];

export function workflowFromHistory(name: string): SavedWorkflow {
  const steps = entriesBehindLatest().flatMap(({ job, result }) =>
    job.isWorkflow ? job.steps : job.steps.flatMap((step) => forAnyFile(step, result.inputs)),
  );
  return { name, steps: steps.map(savedStep) };
}

/** What was done to other documents before is no part of it. */
function entriesBehindLatest(): HistoryEntry[] {
  const versions = new Set<string>();
  const behind: HistoryEntry[] = [];
  for (const entry of history.value.toReversed()) {
    const touched = [...entry.origins].flat(2);
    if (behind.length && !touched.some((id) => versions.has(id))) continue;
    for (const id of touched) versions.add(id);
    behind.unshift(entry);
  }
  return behind;
}

function forAnyFile(step: Step, inputs: WorkFile[]): Step[] {
  const { tool, optionsByFile } = step;
  const counts = inputs.map(({ pageCount }) => pageCount ?? 0);
  const lastPage = tool.eachFile ? Math.max(...counts) : counts.reduce((a, b) => a + b, 0);
  if ("order" in step.options) return arrangement(step, lastPage);

  const options = { ...step.options };
  const ask: string[] = [];
  for (const { name, widget } of tool.fields) {
    const own = Object.values(optionsByFile ?? {}).map((it) => it[name]);
    const values = [...new Set(own.some((it) => it != null) ? own : [options[name]])];
    const [value] = values;
    if (values.length > 1 || (widget === "pages_of_each" && value)) {
      delete options[name];
      ask.push(name);
    } else if (value != null) {
      options[name] = widget === "pages" ? toTheEnd(String(value), lastPage) : value;
    }
  }
  return [{ tool, options, ask }];
}

/** An order leaves out the pages that it does not name, so one with a fixed end is asked for. */
function arrangement({ tool, options }: Step, lastPage: number): Step[] {
  const arranged: Arrangement = options;
  const typed = String(arranged.order);
  const order = toTheEnd(typed, lastPage).replace(new RegExp(`(^|, *)${lastPage}$`), "$&-end");
  const isOpenEnded = /^all$|-\s*(end|last)?$|^last-1$/i.test(order.trim());
  const areTurnsInPlace = (arranged.turned_pages ?? typed) === typed;
  const turns = arranged.turns ?? [];
  const others = Object.entries(options).filter(([name]) => !ORDER_OPTIONS.includes(name));
  const kept: Options = Object.fromEntries(others);
  if (!isOpenEnded || !areTurnsInPlace) return [{ tool, options: kept, ask: ["order"] }];
  const rotations = turnsAsSteps(turns);
  const changesOrder = !/^(all|1-end)$/.test(order) || !rotations.length;
  return [...(changesOrder ? [{ tool, options: { ...kept, order } }] : []), ...rotations];
}

/** As steps of their own, turns can be seen and edited. */
function turnsAsSteps(turns: number[]): Step[] {
  const tool = toolNamed("rotate_pages");
  const turned = turns.map((degrees, at) => ({ degrees: (degrees + 360) % 360, page: at + 1 }));
  return [...Map.groupBy(turned, ({ degrees }) => degrees)].flatMap(([degrees, alike]) => {
    const pages = alike.length === turns.length ? "all" : alike.map(({ page }) => page).join(", ");
    return tool && degrees ? [{ tool, options: { degrees, pages } }] : [];
  });
}

/** A run of pages that ended with that file ends with any file. */
function toTheEnd(pages: string, lastPage: number): string {
  const dash = String.raw`\s*(?:[-–—]|to)\s*`;
  return pages
    .replace(new RegExp(String.raw`\b(\d+)${dash}${lastPage}\b`, "g"), "$1-end")
    .replace(new RegExp(String.raw`\b${lastPage}${dash}(\d+)\b`, "g"), "last-$1");
}
