import sortIcon from "lucide-static/icons/arrow-down-a-z.svg";
import plus from "lucide-static/icons/plus.svg";
import restart from "lucide-static/icons/trash-2.svg";
import { _ } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import { targetsOf } from "../../workspace/drafts";
import { files, refusedPick, setAside, sortFilesByName } from "../../workspace/files";
import { filesInHand } from "../../workspace/in_hand";
import { attention } from "../../workspace/jobs";
import type { WorkFile } from "../../workspace/model";
import { idsOf } from "../../workspace/store";
import { announce } from "../announcer";
import { Button } from "../components/button";
import { Outcome } from "../components/callout";
import { Capped } from "../components/capped";
import { Card } from "../components/card";
import { confirmStartOver, hasWorkspace } from "../leaving";
import { openPicker } from "../picking";
import { Pointer } from "../status/pointer";
import { describeFiles, shownName } from "./facts";
import { FileRow } from "./file_row";

const ROWS_AT_FIRST = 50;

interface FilesProps {
  tool?: Tool | null;
}

/** The current files. While there are none, the page's own drop zone shows in their place. */
export function Files(props: FilesProps) {
  return (
    <>
      <Pointer spots={["files", "password"]} />
      {refusedPick.value && <Outcome of={refusedPick.value} />}
      {hasWorkspace() && <FileList {...props} />}
    </>
  );
}

export function StartOver() {
  return (
    <Button kind="quiet" size="small" icon={restart} onClick={confirmStartOver}>
      {_("Start over")}
    </Button>
  );
}

function FileList({ tool }: FilesProps) {
  const all = files.value;
  const inHand = new Set(idsOf(filesInHand.value));
  const targets = tool ? new Set(idsOf(targetsOf(tool))) : inHand;
  const unused = ({ id }: WorkFile) =>
    inHand.has(id) && !targets.has(id) ? _("Not changed by this tool") : null;
  // The field that an agent is waiting on must be there to point at.
  const limit = attention.value?.spot === "password" ? all.length : ROWS_AT_FIRST;
  const actions = (
    <>
      <Button size="small" icon={plus} onClick={openPicker} data-spot="files">
        {_("Add files")}
      </Button>
      {all.length > 1 && (
        <Button kind="quiet" size="small" icon={sortIcon} title={_("Sort by name")} onClick={sort}>
          <span class="roomy-label">{_("Sort by name")}</span>
        </Button>
      )}
      {!tool && <StartOver />}
    </>
  );
  return (
    <Card title={_("Your files")} note={all.length > 1 ? describeFiles(all) : ""} actions={actions}>
      <Capped items={all} limit={limit}>
        {(shown) => (
          <ol class="file-list">
            {shown.map((file, index) => (
              <FileRow
                key={file.id}
                file={file}
                index={index}
                count={all.length}
                isInHand={inHand.has(file.id)}
                unused={unused(file)}
              />
            ))}
          </ol>
        )}
      </Capped>
      {setAside.value.length > 0 && (
        <p class="muted set-aside">
          {_("Set aside for use in options: {names}", {
            names: setAside.value.map(shownName).join(", "),
          })}
        </p>
      )}
    </Card>
  );
}

function sort(): void {
  sortFilesByName();
  announce(_("The files are now sorted by name."));
}
