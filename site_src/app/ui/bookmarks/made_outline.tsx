import { useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { Bookmark } from "../../engine/python_types";
import { optionsToRun } from "../../workspace/drafts";
import { Button } from "../components/button";
import { Busy } from "../components/progress";
import { PageEditor } from "../editor/page_editor";
import type { FileProps } from "../file_panel";
import { PageLink } from "../proposal/match_list";
import { Failure } from "../viewer/failure";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";
import { toRow } from "./rows";

const MOST_ROWS = 500;

/** The bookmarks that a typed list or the headings give, which the person may take over to edit. */
export function MadeOutline({ tool, file, options, setOptions }: FileProps<"edit_bookmarks">) {
  const answer = useQuery(tool, "made_outline", file, optionsToRun(tool, options), TYPING_DELAY_MS);
  const made = answer.failed || answer.loading ? undefined : answer.value;
  const [page, onPage] = useState(0);
  const takeOver = (bookmarks: Bookmark[]) =>
    setOptions({
      outline: "",
      from_headings: false,
      bookmarks: { ...options.bookmarks, [file.id]: bookmarks.map(toRow) },
      texts: { ...options.texts, [file.id]: null },
    });
  return (
    <div class="proposal">
      <div class="proposal-notes">
        <Failure of={answer} />
        {answer.loading && <Busy>{_("Reading the bookmarks…")}</Busy>}
        {made && (
          <div class="proposal-status">
            <p class="grid-summary" role="status">
              {ngettext("{count} bookmark", "{count} bookmarks", made.length)}
            </p>
            <Button size="small" onClick={() => takeOver(made)}>
              {_("Edit them")}
            </Button>
          </div>
        )}
      </div>
      <PageEditor {...{ file, page, onPage }} />
      {made && (
        <ul class="proposal-list" aria-label={_("Bookmarks")}>
          {made.slice(0, MOST_ROWS).map((row, at) => (
            <li key={at}>
              <span class="proposal-row" style={{ paddingInlineStart: `${row.level}rem` }}>
                <span dir="auto">{row.title}</span>
              </span>
              {row.page !== null && (
                <PageLink page={row.page} onClick={() => onPage(row.page ?? 0)} />
              )}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
