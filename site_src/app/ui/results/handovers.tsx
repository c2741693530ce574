/** The ways to hand files over besides a download: to a printer, and to another app. */

import printer from "lucide-static/icons/printer.svg";
import shareIcon from "lucide-static/icons/share-2.svg";
import { useEffect, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { type Problem, problemOf } from "../../engine/outcomes";
import { canShare, share } from "../../workspace/downloads";
import type { WorkFile } from "../../workspace/model";
import { Button } from "../components/button";
import { Outcome } from "../components/callout";
import { pagesOf } from "../viewer/page_list";
import { hasPictures } from "../viewer/thumbnail";
import { print } from "./printing";

export function Handovers({ files }: { files: WorkFile[] }) {
  const pages = pagesOf(files.filter(hasPictures));
  const [printing, setPrinting] = useState<AbortController | null>(null);
  const [done, setDone] = useState(0);
  const [problem, setProblem] = useState<Problem | null>(null);
  useEffect(() => () => printing?.abort(), [printing]);

  const startPrinting = async () => {
    const controller = new AbortController();
    setPrinting(controller);
    setProblem(null);
    await print(pages, setDone, controller.signal).catch(
      (error) => controller.signal.aborted || setProblem(problemOf(error)),
    );
    setPrinting((current) => (current === controller ? null : current));
  };
  return (
    <>
      {pages.length > 0 && (
        <Button
          size="small"
          icon={printer}
          onClick={() => (printing ? setPrinting(null) : startPrinting())}
        >
          {printing ? _("Cancel ({done} of {total})", { done, total: pages.length }) : _("Print")}
        </Button>
      )}
      {canShare(files) && (
        <Button size="small" icon={shareIcon} onClick={() => share(files)}>
          {_("Share")}
        </Button>
      )}
      {problem && <Outcome of={problem} />}
    </>
  );
}
