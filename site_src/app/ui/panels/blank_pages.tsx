import { _, ngettext } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { Busy } from "../components/progress";
import type { PanelProps } from "../panels";
import { Failure } from "../viewer/failure";
import { useFileChoice } from "../viewer/file_choice";
import { Thumbnail } from "../viewer/thumbnail";
import { useQuery } from "../viewer/use_query";

const THUMBNAIL_SIZE = 120;

/** The pages that will go. The person can untick any to keep it. */
export default function BlankPagesPanel({ tool, files, options, setOptions }: PanelProps) {
  const [file, chooser] = useFileChoice(files);
  const found = useQuery(tool, "blank_pages", file, { sensitivity: options.sensitivity });
  const keep = (options.keep ?? {}) as Record<string, number[]>;
  const onKeep = (pages: number[]) => setOptions({ keep: { ...keep, [file.id]: pages } });
  const blank = found.loading ? undefined : found.value;
  return (
    <div class="viewer">
      {chooser}
      <Failure of={found} />
      {found.loading && <Busy>{_("Looking for blank pages…")}</Busy>}
      {blank && <BlankPages file={file} blank={blank} kept={keep[file.id] ?? []} onKeep={onKeep} />}
    </div>
  );
}

interface BlankPagesProps {
  file: WorkFile;
  blank: number[];
  kept: number[];
  onKeep(pages: number[]): void;
}

function BlankPages({ file, blank, kept, onKeep }: BlankPagesProps) {
  if (!blank.length) return <p role="status">{_("No page looks blank at this sensitivity.")}</p>;
  const going = blank.filter((page) => !kept.includes(page)).length;
  const toggle = (page: number) =>
    onKeep(kept.includes(page) ? kept.filter((other) => other !== page) : [...kept, page]);
  return (
    <>
      <p role="status">
        {ngettext("{count} page will be removed.", "{count} pages will be removed.", going)}{" "}
        {_("Untick a page to keep it.")}
      </p>
      <ul class="well blank-pages">
        {blank.map((page) => (
          <li key={page}>
            <label>
              <Thumbnail file={file} page={page} size={THUMBNAIL_SIZE} />
              <span class="check">
                <input
                  type="checkbox"
                  checked={!kept.includes(page)}
                  onChange={() => toggle(page)}
                />
                {_("Page {page}", { page: page + 1 })}
              </span>
            </label>
          </li>
        ))}
      </ul>
    </>
  );
}
