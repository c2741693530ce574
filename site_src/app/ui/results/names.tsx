import downloadIcon from "lucide-static/icons/download.svg";
import pencil from "lucide-static/icons/pencil.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { download } from "../../workspace/downloads";

import type { WorkFile } from "../../workspace/model";
import { IconButton } from "../components/button";
import { Capped } from "../components/capped";
import { Icon } from "../components/icon";
import { describeFiles, rename, shownName } from "../files/facts";

const ROWS_AT_FIRST = 50;

interface NameFieldProps {
  label: string;
  name: string;
  onRename(name: string): void;
}

/** The name changes as it is typed, and shows in its safe form once the field is left. */
export function NameField({ label, name, onRename }: NameFieldProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <div class="name-field">
      <input
        class="input"
        aria-label={label}
        title={label}
        autocomplete="off"
        spellcheck={false}
        value={typed ?? name}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          if (value.trim()) onRename(value);
        }}
        onBlur={() => setTyped(null)}
      />
      <Icon svg={pencil} />
    </div>
  );
}

export function Outputs({ files }: { files: WorkFile[] }) {
  const [first] = files;
  if (!first) return null;
  if (files.length === 1) return <FileName file={first} label={_("File name")} />;
  return (
    <details class="fold" open={files.length <= 5}>
      <summary>{_("The {count} files inside", { count: files.length })}</summary>
      <Capped items={files} limit={ROWS_AT_FIRST}>
        {(shown) => (
          <ol class="outputs">
            {shown.map((file, index) => (
              <li class="output" key={file.id}>
                <FileName file={file} label={_("Name of file {number}", { number: index + 1 })} />
                <span class="file-facts">{describeFiles([file])}</span>
                <IconButton
                  icon={downloadIcon}
                  label={_("Download {name}", { name: shownName(file) })}
                  onClick={() => download([file])}
                />
              </li>
            ))}
          </ol>
        )}
      </Capped>
    </details>
  );
}

function FileName({ file, label }: { file: WorkFile; label: string }) {
  return <NameField label={label} name={shownName(file)} onRename={(name) => rename(file, name)} />;
}
