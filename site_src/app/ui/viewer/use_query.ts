import { ask } from "../../engine/engine";
import type {
  Exactly,
  NamedTool,
  QueryAnswer,
  QueryName,
  QueryOptions,
  ToolName,
} from "../../engine/manifest";
import type { WorkFile } from "../../workspace/model";
import { type Answer, useAnswer } from "./use_answer";

/** Long enough to let a word be typed. */
export const TYPING_DELAY_MS = 300;

/**
 * The answer of a tool's `@query`, kept in step with the files and the options. With null for
 * the files nothing is asked. An answer about other files is never given.
 */
export function useQuery<Name extends ToolName, Query extends QueryName<Name>, Given>(
  tool: NamedTool<Name>,
  name: Query,
  about: WorkFile | WorkFile[] | null,
  options?: Exactly<Given, QueryOptions<Name, Query>>,
  delayMs = 0,
): Answer<QueryAnswer<Name, Query>> {
  const files = about ? [about].flat() : [];
  const subject = files.map((file) => file.id).join();
  const answer = useAnswer(
    async (signal) => ({
      subject,
      value: about ? await ask<Name, Query, Given>(tool, name, files, options, signal) : undefined,
    }),
    [tool.name, name, subject, options],
    delayMs,
  );
  return { ...answer, value: answer.value?.subject === subject ? answer.value.value : undefined };
}
