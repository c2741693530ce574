/** Says aloud what changes on the page without the focus moving there. */

import { computed, untracked } from "@preact/signals";
import { engineStatus } from "../../engine/engine";
import { _, ngettext, say } from "../../engine/i18n";
import { files, refusedPick } from "../../workspace/files";
import { historyNotice } from "../../workspace/history";
import { attention, latestJob } from "../../workspace/jobs";
import { announce } from "../announcer";
import { shownName } from "../files/facts";
import { verdictOf } from "../results/verdict";
import { stepTitle } from "./job_status";

export function startAnnouncements(): void {
  for (const news of [jobNews, fileNews]) {
    computed(news).subscribe((text) => text && announce(text));
  }
  const outcomes = [
    () => attention.value?.problem,
    () => engineStatus.value.problem,
    () => refusedPick.value,
    () => historyNotice.value,
  ];
  for (const outcome of outcomes) {
    computed(outcome).subscribe((news) => news && announce(untracked(() => say(news.message))));
  }
}

function jobNews(): string | null {
  const job = latestJob.value;
  switch (job?.state.status) {
    case "running": {
      const { done, total } = job.state.progress.value;
      // In quarters, or the reader would never fall silent.
      const percent = total ? Math.floor((done / total) * 4) * 25 : 0;
      return _("{title}: {percent}% done.", { title: stepTitle(job, job.state.step), percent });
    }
    case "done":
      return verdictOf(job.state.result).heading;
    case "waiting":
      return job.state.fault ? say(job.state.fault.message) : null;
    case "failed":
      return say(job.state.problem.message);
    case "cancelled":
      return _("Cancelled. Your files are unchanged.");
    default:
      return null;
  }
}

function fileNews(): string | null {
  const all = files.value;
  if (!all.length || all.some(({ state }) => state === "loading")) return null;
  const stuck = all.find(({ state }) => state !== "ready");
  const count = all.length;
  const summary = ngettext("{count} file is loaded.", "{count} files are loaded.", count, {
    count,
  });
  if (!stuck) return summary;
  const cause = stuck.problem ? say(stuck.problem.message) : _("Locked");
  return `${summary} ${shownName(stuck)}: ${cause}`;
}
