import { ChoosePages } from "../grid/choose_pages";
import type { PanelProps } from "../panels";
import { orProposal } from "../proposal/matches";
import { useFileChoice } from "../viewer/file_choice";

/** The pages of one file of the batch, in step with the ranges in the form. */
function PageGridPanel(props: PanelProps) {
  const [file, chooser] = useFileChoice(props.files);
  return (
    <div class="viewer">
      {chooser}
      <ChoosePages key={`${props.tool.name} ${file.id}`} {...props} file={file} />
    </div>
  );
}

export default orProposal(PageGridPanel);
