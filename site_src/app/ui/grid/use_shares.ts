import { type Problem, problemOf } from "../../engine/outcomes";
import type { WorkFile } from "../../workspace/model";
import { useAnswer } from "../viewer/use_answer";
import { knownMeaning, meaningOf } from "./use_typed_pages";

/** What one file gives to a merge. */
export interface Share {
  file: WorkFile;
  /** Counted from 0. Null while they are not known, as of an Office file until it is laid out. */
  pages: number[] | null;
  isPadded: boolean;
  loading: boolean;
  problem: Problem | null;
}

/** Each file's pages, as its own range chooses them. */
export function useShares(files: WorkFile[], ranges: string[], pads: boolean): Share[] {
  const questions = files.map((file, at) => [ranges[at]?.trim() || "all", countOf(file)] as const);
  const answer = useAnswer(
    () =>
      Promise.all(
        questions.map(([text, count]) =>
          count === null ? null : meaningOf(text, count).catch(problemOf),
        ),
      ),
    questions,
  );
  return files.map((file, at) => {
    const [text, count] = questions[at] as (typeof questions)[number];
    const read = answer.loading ? undefined : answer.value?.[at];
    const meaning = count === null ? null : (knownMeaning(text, count) ?? read);
    const pages = Array.isArray(meaning) ? meaning.filter((page) => page !== null) : null;
    return {
      file,
      pages,
      isPadded: pads && pages !== null && pages.length % 2 === 1,
      loading: meaning === undefined,
      problem: Array.isArray(meaning) ? null : (meaning ?? null),
    };
  });
}

/** A TIFF may hold several pages, which are not counted until it is read whole. */
function countOf({ state, kind, pageCount, name }: WorkFile): number | null {
  if (state !== "ready") return null;
  return kind === "image" && !/\.tiff?$/i.test(name) ? 1 : pageCount;
}
