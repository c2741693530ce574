import { useEffect } from "preact/hooks";
import type { Options, Tool } from "../../engine/manifest";
import type { Answers, Proposal } from "../../engine/python_types";
import { draftOf, draftOfFile, optionsToRun } from "../../workspace/drafts";
import type { WorkFile } from "../../workspace/model";
import { supportingFields } from "../../workspace/step_files";
import { filesWithIds } from "../../workspace/store";
import type { Answer } from "../viewer/use_answer";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";

type Proposing = { [Name in keyof Answers]: Answers[Name] extends Proposal ? Name : never };

/** What the form's searching options find. A long file is searched a few pages to a question. */
export function useProposal<Name extends Proposing[keyof Answers]>(
  tool: Tool,
  name: Name,
  file: WorkFile | null,
  mendings: Options = {},
): Answer<Answers[Name]> {
  const own = new Set(tool.fields.flatMap((it) => (it.access === "person" ? it.name : [])));
  const draft = file && tool.eachFile ? draftOfFile(tool, file) : draftOf(tool);
  const asked = Object.entries(optionsToRun(tool, draft)).filter(([option]) => !own.has(option));
  const options = { ...Object.fromEntries(asked), ...mendings };
  const supporting = filesWithIds(supportingFields(tool).map((it) => String(options[it.name])));
  const answer = useQuery(tool, name, file && [file, ...supporting], options, TYPING_DELAY_MS);
  const isPartial = (answer.value?.share_searched ?? 1) < 1;
  useEffect(() => {
    if (isPartial && !answer.loading) answer.retry();
  }, [isPartial, answer.loading]);
  return { ...answer, loading: answer.loading || isPartial };
}
