import downloadIcon from "lucide-static/icons/download.svg";
import cross from "lucide-static/icons/x.svg";
import { _, say } from "../../engine/i18n";
import { download } from "../../workspace/downloads";
import { unappliedWork } from "../../workspace/drafts";
import { moveFile, typedPasswords, unlockFile } from "../../workspace/files";
import { filesInHand, setInHand } from "../../workspace/in_hand";
import { isRunning } from "../../workspace/jobs";
import type { WorkFile } from "../../workspace/model";
import { currentTool } from "../../workspace/navigation";
import { removeFile } from "../../workspace/removal";
import { announce } from "../announcer";
import { Button, IconButton } from "../components/button";
import { Labelled } from "../components/field";
import { Grip } from "../components/grip";
import { Busy } from "../components/progress";
import { mayRemove } from "../leaving";
import { SignedBadge } from "../signatures/signed_badge";
import { Thumbnail } from "../viewer/thumbnail";
import { describeFiles, shownName } from "./facts";

interface FileRowProps {
  file: WorkFile;
  index: number;
  count: number;
  isInHand: boolean;
  /** Why the page's tool will leave this file alone, if it will. */
  unused: string | null;
}

export function FileRow({ file, index, count, isInHand, unused }: FileRowProps) {
  const name = shownName(file);
  const hasUnappliedWork = unappliedWork(file).length > 0;
  return (
    <li class={isInHand ? "file" : "file left-alone"}>
      {count > 1 && (
        <Grip
          name={shownName(file)}
          index={index}
          count={count}
          onMove={(to) => moveFile(file.id, to)}
        />
      )}
      {count > 1 ? (
        <label class="file-tick">
          <input
            type="checkbox"
            aria-label={_("Work on {name}", { name })}
            checked={isInHand}
            disabled={isRunning() || (isInHand && filesInHand.value.length === 1)}
            onChange={(event) => setInHand([file], event.currentTarget.checked)}
          />
          <Thumbnail file={file} />
        </label>
      ) : (
        <Thumbnail file={file} />
      )}
      <div class="file-words">
        <p class="file-name" title={shownName(file)}>
          <bdi>{shownName(file)}</bdi>
        </p>
        <div class="file-facts">
          {describeFiles([file])}
          <SignedBadge file={file} />
          {file.state === "loading" && <Busy>{_("Reading…")}</Busy>}
          {file.state === "locked" && <span class="badge warning">{_("Locked")}</span>}
          {file.state === "unreadable" && <span class="badge danger">{_("Unreadable")}</span>}
          {file.state === "ready" && unused && <span class="badge">{unused}</span>}
          {!isInHand && <span class="badge">{_("Left alone")}</span>}
          {hasUnappliedWork && !file.picked && (
            <span class="badge warning">{_("Changes not applied yet")}</span>
          )}
        </div>
        {file.state === "unreadable" && file.problem && (
          <p class="field-error">{say(file.problem.message)}</p>
        )}
        {file.state === "locked" && <Unlock file={file} />}
      </div>
      {!file.picked && !hasUnappliedWork && (
        <IconButton
          icon={downloadIcon}
          label={_("Download {name}", { name })}
          onClick={() => download([file])}
        />
      )}
      <IconButton
        icon={cross}
        label={_("Remove {name}", { name: shownName(file) })}
        onClick={(event) => remove(file, event.currentTarget)}
      />
    </li>
  );
}

function remove(file: WorkFile, button: HTMLElement): void {
  if (!mayRemove(file)) return;
  const row = button.closest("li");
  const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
  (
    neighbour?.querySelector<HTMLElement>(":scope > :last-child") ?? document.querySelector("h1")
  )?.focus();
  removeFile(file.id);
  announce(_("{name} was removed.", { name: shownName(file) }));
}

/** Not a form: the only form on a tool's page is the one that runs the tool. */
function Unlock({ file }: { file: WorkFile }) {
  const password = typedPasswords.value[file.id] ?? "";
  const setPassword = (typed: string) => {
    typedPasswords.value = { ...typedPasswords.value, [file.id]: typed };
  };
  const unlock = () => unlockFile(file.id);
  const error = file.problem && say(file.problem.message);
  return (
    <div class="unlock" data-spot="password">
      <Labelled label={_("This file’s password")} error={error}>
        {(control) => (
          <div class="beside">
            <input
              {...control}
              class="input"
              type="password"
              autocomplete="off"
              value={password}
              onInput={(event) => setPassword(event.currentTarget.value)}
              onKeyDown={(event) => event.key === "Enter" && !event.isComposing && unlock()}
            />
            {!currentTool.value?.removesLock && <Button onClick={unlock}>{_("Unlock")}</Button>}
          </div>
        )}
      </Labelled>
    </div>
  );
}
