import check from "lucide-static/icons/check.svg";
import downloadIcon from "lucide-static/icons/download.svg";
import upload from "lucide-static/icons/upload.svg";
import { useState } from "preact/hooks";
import { ask } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import { type Problem, ProblemError } from "../../engine/outcomes";
import { download } from "../../workspace/downloads";
import { newFile } from "../../workspace/files";
import { splitExtension } from "../../workspace/names";
import { Button } from "../components/button";
import { Outcome } from "../components/callout";
import { Labelled } from "../components/field";
import { FileButton } from "../components/file_button";
import { type FileProps, UNOBSERVED } from "../file_panel";
import { Failure } from "../viewer/failure";
import { useQuery } from "../viewer/use_query";
import type { Bookmark } from "./rows";

/** More than the longest outline takes: a larger file is some other kind of file. */
const MOST_BYTES = 10_000_000;

interface TextExchangeProps extends Pick<FileProps, "tool" | "file"> {
  rows: Bookmark[];
  onRead(bookmarks: Bookmark[]): void;
}

/** The outline as indented text, to paste, edit, open or save. */
export function TextExchange({ tool, file, rows, onRead }: TextExchangeProps) {
  const written = useQuery<string>(tool, "as_text", file, { rows });
  const [typed, setTyped] = useState<string | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);
  const text = typed ?? written.value ?? "";

  const attempt = (action: () => Promise<void>) =>
    action().catch((error) => {
      if (!(error instanceof ProblemError)) throw error;
      setProblem(error.problem);
    });
  const use = async (text: string) =>
    onRead(await ask<Bookmark[]>(tool, "from_text", [file], { rows, text }));
  const open = async (picked: File) => {
    const data = await inBase64(picked.slice(0, MOST_BYTES));
    const text = await ask<string>(tool, "decoded", [file], { data });
    setTyped(text);
    await use(text);
  };
  const save = () => {
    const name = `${splitExtension(file.name)[0]}-bookmarks.txt`;
    return download([newFile(new Blob([text]), name, name, false)]);
  };

  return (
    <>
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
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
      </Labelled>
      <Failure of={written} />
      <div role="alert">{problem && <Outcome of={problem} />}</div>
      <div class="toolbar">
        <Button
          kind="primary"
          size="small"
          icon={check}
          disabled={typed === null}
          onClick={() => attempt(() => use(text))}
        >
          {_("Use this text")}
        </Button>
        <span class="push" />
        <FileButton
          icon={upload}
          accept=".txt,.tsv,.csv,text/plain"
          onPick={([picked]) => picked && attempt(() => open(picked))}
        >
          {_("Import a text file")}
        </FileButton>
        <Button size="small" icon={downloadIcon} disabled={!text} onClick={save}>
          {_("Export as a text file")}
        </Button>
      </div>
    </>
  );
}

async function inBase64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
