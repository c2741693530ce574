/** What a result is headed by: the worst that was found, or else that it is ready. */

import { _, say } from "../../engine/i18n";
import type { Notice, Tone } from "../../engine/outcomes";
import type { JobResult } from "../../workspace/model";

const WORST_FIRST: Tone[] = ["danger", "warning", "info", "success"];

export function worstFirst(one: Notice, other: Notice): number {
  const [first, second] = [one, other].map(({ tone }) => WORST_FIRST.indexOf(tone ?? "warning"));
  return (first as number) - (second as number);
}

export function verdictOf({ notices, failed, inputs, outputs }: JobResult): {
  heading: string;
  tone: Tone;
} {
  // Bad news of one file heads a batch. Good news does only if it holds for them all.
  const heads = ({ code, tone = "warning", headline, file }: JobResult["notices"][number]) =>
    headline &&
    (["danger", "warning"].includes(tone) ||
      !file ||
      notices.filter((it) => it.code === code).length >= inputs.length);
  const [worst] = notices.filter(heads).toSorted(worstFirst);
  if (worst?.headline && (worst.tone === "danger" || !failed.length))
    return { heading: say(worst.headline), tone: worst.tone ?? "warning" };
  if (failed.length) return { heading: _("Some of your files are ready"), tone: "warning" };
  const ready = outputs.length > 1 ? _("Your files are ready") : _("Your file is ready");
  const isMixed = notices.some(({ headline }) => headline);
  return { heading: outputs.length ? ready : _("Finished"), tone: isMixed ? "info" : "success" };
}
