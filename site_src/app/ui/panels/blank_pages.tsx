import { _, ngettext } from "../../engine/i18n";
import { Busy } from "../components/progress";
import { type FileProps, valueOnFile } from "../file_panel";
import { oneFileAtATime } from "../grid/one_file";
import { Failure } from "../viewer/failure";
import { Thumbnail } from "../viewer/thumbnail";
import { useQuery } from "../viewer/use_query";

const THUMBNAIL_SIZE = 120;

/** The pages that will go. The person can untick any to keep it. */
export default oneFileAtATime((props: FileProps<"remove_blank_pages">) => {
  const { tool, file, files, options } = props;
  const found = useQuery(tool, "blank_pages", file, { sensitivity: options.sensitivity });
  const blank = found.loading ? undefined : found.value;
  return (
    <>
      <Failure of={found} />
      {found.loading && <Busy>{_("Looking for blank pages…")}</Busy>}
      {blank && <BlankPages {...props} blank={blank} />}
      {blank && files.length > 1 && (
        <p class="muted">{_("Each of the other files loses its own blank pages.")}</p>
      )}
    </>
  );
});

function BlankPages(props: FileProps<"remove_blank_pages"> & { blank: number[] }) {
  const { file, blank } = props;
  const [kept = [], onKeep] = valueOnFile(props, "keep");
  const going = blank.filter((page) => !kept.includes(page)).length;
  const toggle = (page: number) =>
    onKeep(kept.includes(page) ? kept.filter((other) => other !== page) : [...kept, page]);
  if (!blank.length) {
    return (
      <p class="blank-pages none" role="status">
        {_("No page looks blank at this sensitivity.")}
      </p>
    );
  }
  return (
    <>
      <ul class="blank-pages">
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
      <p class="grid-summary" role="status">
        {going === file.pageCount
          ? _("That is every page. At least one must stay.")
          : ngettext("{count} page will be removed.", "{count} pages will be removed.", going)}{" "}
        <span class="muted">{_("Untick a page to keep it.")}</span>
      </p>
    </>
  );
}
