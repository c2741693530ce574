import { ChooseCuts } from "../grid/choose_cuts";
import type { PanelProps } from "../panels";
import { orProposal } from "../proposal/matches";
import { useFileChoice } from "../viewer/file_choice";

/** Where one file of the batch is cut, in step with the form. */
function PageCutsPanel(props: PanelProps) {
  const [file, chooser] = useFileChoice(props.files);
  return (
    <div class="viewer">
      {chooser}
      <ChooseCuts key={`${props.tool.name} ${file.id}`} {...props} file={file} />
    </div>
  );
}

export default orProposal(PageCutsPanel);
