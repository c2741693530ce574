import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { shownName } from "../files/facts";

/** Which file of a batch a panel shows, and the control for that, if there is a choice. */
export function useFileChoice(files: WorkFile[]): [WorkFile, ComponentChildren] {
  const [chosenId, choose] = useState("");
  const file = files.find(({ id }) => id === chosenId) ?? (files[0] as WorkFile);
  const chooser = files.length > 1 && (
    <label class="viewer-file-choice">
      <span class="field-label">{_("File shown")}</span>
      <select class="input" value={file.id} onChange={(event) => choose(event.currentTarget.value)}>
        {files.map((choice) => (
          <option key={choice.id} value={choice.id}>
            {shownName(choice)}
          </option>
        ))}
      </select>
    </label>
  );
  return [file, chooser];
}
