import { ask } from "../../engine/engine";
import type { Options, Tool } from "../../engine/manifest";
import type { Answers } from "../../engine/python_types";
import type { WorkFile } from "../../workspace/model";
import { type Answer, useAnswer } from "./use_answer";

/** Long enough to let a word be typed. */
export const TYPING_DELAY_MS = 300;

/**
 * The answer of a tool's `@query`, kept in step with the files and the options. With null for
 * the files nothing is asked. An answer about other files is never given.
 */
export function useQuery<Name extends keyof Answers>(
  tool: Tool,
  name: Name,
  about: WorkFile | WorkFile[] | null,
  options: Options = {},
  delayMs = 0,
): Answer<Answers[Name]> {
  const files = about ? [about].flat() : [];
  const subject = files.map((file) => file.id).join();
  const answer = useAnswer(
    async (signal) => ({
      subject,
      value: about ? await ask(tool, name, files, options, signal) : undefined,
    }),
    [tool.name, name, subject, options],
    delayMs,
  );
  return { ...answer, value: answer.value?.subject === subject ? answer.value.value : undefined };
}
