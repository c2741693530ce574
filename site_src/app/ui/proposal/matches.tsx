import type { ComponentType } from "preact";
import { _, ngettext } from "../../engine/i18n";
import type { ToolName } from "../../engine/manifest";
import type { ToolsOfPanel } from "../../engine/python_types";
import { filesActedOn, optionsToRun } from "../../workspace/drafts";
import { isSearching } from "../../workspace/searching";
import { type FileProps, type HoldingProps, valueOnFile } from "../file_panel";
import { oneFileAtATime } from "../grid/one_file";
import type { PanelProps } from "../panels";
import { ProposalView } from "./proposal_view";
import { useProposal } from "./use_proposal";

/** What a tool's query `proposal` finds, in one file of the batch at a time. */
export const ProposalPanel = oneFileAtATime(Matches);

/** A panel that gives way to the matches for as long as a searching option is filled in. */
export function orProposal<Props extends PanelProps<ToolName>>(
  Usual: ComponentType<Props>,
  Searching: ComponentType<Props>,
): ComponentType<Props> {
  return (props) =>
    isSearching(props.tool, optionsToRun(props.tool, props.options)) ? (
      <Searching {...props} />
    ) : (
      <Usual {...props} />
    );
}

type IdsByFile = Record<string, string[]>;

/** The ids in one of the file's lists, and the way to put one in or take it out. */
export function idsOnFile<Option extends string>(
  props: HoldingProps<Record<NoInfer<Option>, IdsByFile>>,
  option: Option,
) {
  const named: HoldingProps<Record<string, IdsByFile>> = props;
  const [ids = [], setIds] = valueOnFile(named, String(option));
  const setListed = (id: string, isListed: boolean) =>
    setIds([...ids.filter((other) => other !== id), ...(isListed ? [id] : [])]);
  return [ids, setListed] as const;
}

/** The tools whose searching options give matches to tick. */
type Matching = ToolsOfPanel["proposal"] | "extract_pages" | "delete_pages";

export function Matches(props: FileProps<Matching>) {
  const { tool, file, options } = props;
  const search = useProposal(tool, "proposal", file, { dropped: options.dropped });
  const [droppedIds, setDropped] = idsOnFile(props, "dropped");
  const dropped = new Set(droppedIds);
  const places = search.value?.places ?? [];
  const kept = places.filter(({ id }) => !dropped.has(id)).length;
  const isAsked = isSearching(tool, optionsToRun(tool, options));
  return (
    <ProposalView
      {...{ file, search, dropped }}
      onDrop={({ id }, isDropped) => setDropped(id, isDropped)}
      isDestructive={tool.chosenPages === "removed"}
      summary={
        places.length || isAsked
          ? `${summary(props, kept, places.length)} ${searchedInEach(props)}`
          : _("Type the words in the form.")
      }
    />
  );
}

export function searchedInEach({ tool, files }: FileProps<ToolName>): string {
  const isForAll = files.length > 1 && filesActedOn(tool).length >= files.length;
  return isForAll ? _("The other files are searched too.") : "";
}

function summary({ tool, file }: FileProps<Matching>, kept: number, found: number): string {
  if (found === 0) return _("Nothing on the pages matches.");
  const total = file.pageCount ?? 0;
  if (tool.chosenPages === "removed") {
    return ngettext(
      "{count} page will be deleted, leaving {left}.",
      "{count} pages will be deleted, leaving {left}.",
      kept,
      { left: total - kept },
    );
  }
  if (tool.chosenPages === "taken") {
    return ngettext(
      "{count} page of {total} is chosen.",
      "{count} pages of {total} are chosen.",
      kept,
      { total },
    );
  }
  return ngettext(
    "{kept} of {count} match is ticked.",
    "{kept} of {count} matches are ticked.",
    found,
    {
      kept,
    },
  );
}
