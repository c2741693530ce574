import { useEffect } from "preact/hooks";
import type {
  NamedTool,
  Options,
  QueryAnswer,
  QueryName,
  QueryOptions,
  ToolName,
} from "../../engine/manifest";
import type { Proposal } from "../../engine/python_types";
import { draftOf, draftOfFile, optionsToRun } from "../../workspace/drafts";
import type { WorkFile } from "../../workspace/model";
import { supportingFields } from "../../workspace/step_files";
import { filesWithIds } from "../../workspace/store";
import type { Answer } from "../viewer/use_answer";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";

type Proposing<Name extends ToolName> = {
  [Query in QueryName<Name>]: QueryAnswer<Name, Query> extends Proposal ? Query : never;
}[QueryName<Name>];

/** What the form's searching options find. A long file is searched a few pages to a question. */
export function useProposal<Name extends ToolName, Query extends Proposing<Name>>(
  tool: NamedTool<Name>,
  name: Query,
  file: WorkFile | null,
  mendings?: QueryOptions<Name, Query>,
): Answer<QueryAnswer<Name, Query>>;
/** Every such query is asked alike, so here one stands for all. */
export function useProposal(
  tool: NamedTool<"highlight_text">,
  name: "proposal",
  file: WorkFile | null,
  mendings: Options = {},
): Answer<Proposal> {
  const own = new Set(tool.fields.flatMap((it) => (it.access === "person" ? it.name : [])));
  const draft = file && tool.eachFile ? draftOfFile(tool, file) : draftOf(tool);
  const asked = Object.entries(optionsToRun(tool, draft)).filter(([option]) => !own.has(option));
  const options = { ...Object.fromEntries(asked), ...mendings };
  const supporting = filesWithIds(supportingFields(tool).map((it) => String(options[it.name])));
  const question: QueryOptions<typeof tool.name, typeof name> = options;
  const answer = useQuery(tool, name, file && [file, ...supporting], question, TYPING_DELAY_MS);
  const isPartial = (answer.value?.share_searched ?? 1) < 1;
  useEffect(() => {
    if (isPartial && !answer.loading) answer.retry();
  }, [isPartial, answer.loading]);
  return { ...answer, loading: answer.loading || isPartial };
}
