import downloadIcon from "lucide-static/icons/download.svg";
import undo from "lucide-static/icons/undo-2.svg";
import upload from "lucide-static/icons/upload.svg";
import { useState } from "preact/hooks";
import { ask } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import type { Bookmark } from "../../engine/python_types";
import { download } from "../../workspace/downloads";
import { newFile } from "../../workspace/files";
import { splitExtension } from "../../workspace/names";
import { Button } from "../components/button";
import { Labelled } from "../components/field";
import { FileButton } from "../components/file_button";
import { type FileProps, UNOBSERVED } from "../file_panel";
import { Failure } from "../viewer/failure";
import { useAnswer } from "../viewer/use_answer";
import { useQuery } from "../viewer/use_query";

/** More than the longest outline takes: a larger file is some other kind of file. */
const MOST_BYTES = 5_000_000;

interface TextExchangeProps extends Pick<FileProps<"edit_bookmarks">, "tool" | "file"> {
  rows: Bookmark[];
  /** Null until the text is edited. */
  typed: string | null;
  onType(text: string | null): void;
}

/** The outline as indented text, to paste, edit, import or export. */
export function TextExchange({ tool, file, rows, typed, onType }: TextExchangeProps) {
  const written = useQuery(tool, "as_text", file, { rows });
  const text = typed ?? written.value ?? "";

  const [picks, setPicks] = useState<File[]>([]);
  const imported = useAnswer(async () => {
    const picked = picks.at(-1);
    if (!picked) return;
    const data = await inBase64(picked.slice(0, MOST_BYTES));
    onType(await ask(tool, "decoded", [file], { data }));
  }, [picks.length]);
  const save = () => {
    const name = `${splitExtension(file.name)[0]}-bookmarks.txt`;
    return download([newFile(new Blob([text]), name, name, false)]);
  };

  return (
    <>
      <div class="toolbar">
        <FileButton
          icon={upload}
          accept=".txt,.tsv,.csv,text/plain"
          onPick={([picked]) => picked && setPicks([...picks, picked])}
        >
          {_("Import a text file")}
        </FileButton>
        <Button size="small" icon={downloadIcon} disabled={!text} onClick={save}>
          {_("Export as a text file")}
        </Button>
        <Button
          kind="quiet"
          size="small"
          icon={undo}
          disabled={typed === null}
          onClick={() => onType(null)}
        >
          {_("Discard the changes to the text")}
        </Button>
      </div>
      <Labelled
        label={_("Bookmarks as text")}
        hint={_(
          "One on each line, with its page at the end: “Introduction ... 3”. Indent a line to put it under the one above.",
        )}
      >
        {(control) => (
          <textarea
            {...control}
            {...UNOBSERVED}
            class="input bookmark-text"
            rows={14}
            wrap="off"
            readOnly={written.loading}
            value={text}
            onInput={(event) => onType(event.currentTarget.value)}
          />
        )}
      </Labelled>
      <Failure of={imported} />
      <Failure of={written} />
    </>
  );
}

async function inBase64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
