import type { ComponentChildren, ComponentType } from "preact";
import { _, ngettext } from "../../engine/i18n";
import type { Proposal } from "../../engine/python_types";
import { optionsToRun } from "../../workspace/drafts";
import { isSearching } from "../../workspace/searching";
import { type FileProps, valueOnFile } from "../file_panel";
import type { PanelProps } from "../panels";
import { useFileChoice } from "../viewer/file_choice";
import type { Answer } from "../viewer/use_answer";
import { ProposalView } from "./proposal_view";
import { useProposal } from "./use_proposal";

/** What a tool's query `proposal` finds, in one file of the batch at a time. */
export function ProposalPanel(props: PanelProps) {
  const [file, chooser] = useFileChoice(props.files);
  return (
    <div class="viewer">
      {chooser}
      <Proposed key={`${props.tool.name} ${file.id}`} {...props} file={file} />
    </div>
  );
}

/** A panel that gives way to the matches for as long as a searching option is filled in. */
export function orProposal(
  Usual: ComponentType<PanelProps>,
  Searching: ComponentType<PanelProps> = ProposalPanel,
): ComponentType<PanelProps> {
  return (props) =>
    isSearching(props.tool, optionsToRun(props.tool)) ? (
      <Searching {...props} />
    ) : (
      <Usual {...props} />
    );
}

/** The ids in one of the file's lists, and the way to put one in or take it out. */
export function idsOnFile(props: FileProps, option: string) {
  const [ids = [], setIds] = valueOnFile<string[]>(props, option);
  const setListed = (id: string, isListed: boolean) =>
    setIds([...ids.filter((other) => other !== id), ...(isListed ? [id] : [])]);
  return [ids, setListed] as const;
}

export function Matches(
  props: FileProps & { search: Answer<Proposal>; children?: ComponentChildren },
) {
  const { tool, file, search, children } = props;
  const [droppedIds, setDropped] = idsOnFile(props, "dropped");
  const dropped = new Set(droppedIds);
  const places = search.value?.places ?? [];
  const kept = places.filter(({ id }) => !dropped.has(id)).length;
  const canDrop = tool.fields.some(({ name }) => name === "dropped");
  const isAsked = isSearching(tool, optionsToRun(tool));
  return (
    <ProposalView
      {...{ file, search, dropped, children }}
      onDrop={canDrop ? ({ id }, isDropped) => setDropped(id, isDropped) : undefined}
      isDestructive={tool.chosenPages === "removed"}
      summary={
        places.length || isAsked
          ? summary(props, kept, places.length) + filesMade(search.value)
          : _("Type the words in the form.")
      }
    />
  );
}

function Proposed(props: FileProps) {
  const { dropped } = props.options;
  const search = useProposal(props.tool, "proposal", props.file, dropped ? { dropped } : {});
  return <Matches {...props} search={search} />;
}

function filesMade(found: Proposal | undefined): string {
  const count = found?.places.length && found.file_count;
  return count
    ? ` ${ngettext("This makes {count} file.", "This makes {count} files.", count)}`
    : "";
}

function summary({ tool, file }: FileProps, kept: number, found: number): string {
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
