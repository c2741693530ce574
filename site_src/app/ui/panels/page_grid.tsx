import type { ToolsOfPanel } from "../../engine/python_types";
import type { FileProps } from "../file_panel";
import { ChoosePages } from "../grid/choose_pages";
import { oneFileAtATime } from "../grid/one_file";
import { Matches, orProposal } from "../proposal/matches";

type Searching = Exclude<ToolsOfPanel["page_grid"], "rotate_pages">;

/** The pages of one file of the batch, in step with the ranges in the form. */
export default oneFileAtATime((props: FileProps<ToolsOfPanel["page_grid"]>) =>
  isForSearchingTool(props) ? <PagesOrMatches {...props} /> : <ChoosePages {...props} />,
);

const PagesOrMatches = orProposal<FileProps<Searching>>(ChoosePages, Matches);

function isForSearchingTool(
  props: FileProps<ToolsOfPanel["page_grid"]>,
): props is FileProps<Searching> {
  return props.tool.name !== "rotate_pages";
}
