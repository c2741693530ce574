import { useEffect, useState } from "preact/hooks";
import { ask } from "../../engine/engine";
import type { Progress } from "../../engine/outcomes";
import { shareOfScansRead } from "../../engine/recognitions";
import { optionsToRun } from "../../workspace/drafts";
import type { FileProps } from "../file_panel";
import { useAnswer } from "../viewer/use_answer";

/** Lets a line be nudged with the keys, and a range of pages be typed. */
const PAUSE_MS = 150;

/** The page's tables, as the form now stands. A long file is read a few pages to a question. */
export function useReview({ tool, file, options: draft }: FileProps<"pdf_to_excel">, page: number) {
  const options = { ...optionsToRun(tool, draft), page };
  const question = JSON.stringify(options);
  const [shareScanned, setShareScanned] = useState<number | null>(null);
  const onProgress = ({ done, total }: Progress) => {
    const before = shareOfScansRead.peek() % 1;
    setShareScanned(Math.min(before + done / Math.max(file.pageCount ?? 1, total), 1));
  };
  const answer = useAnswer(
    async (signal) => {
      const asked = ask(tool, "tables_on_page", [file], options, signal, onProgress);
      return { question, review: await asked.finally(() => setShareScanned(null)) };
    },
    [question],
    PAUSE_MS,
  );
  const isCurrent = answer.value?.question === question;
  const review = answer.value?.review.page === page ? answer.value.review : undefined;
  const isPartial = isCurrent && (review?.share_read ?? 1) < 1;
  useEffect(() => {
    if (isPartial && !answer.loading) answer.retry();
  }, [isPartial, answer.loading]);
  return {
    /** Until it `isCurrent`, it is of this page as it was before the latest change. */
    review,
    /** Of the whole file, so they stay while another page is fetched. */
    mismatches: answer.value?.review.mismatches ?? [],
    isCurrent,
    isBusy: answer.loading || isPartial,
    /** Null unless scans are being read. */
    shareScanned,
    answer,
  };
}
