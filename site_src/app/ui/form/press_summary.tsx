/** Over a form's button: which files a press acts on, wherever more than one is there. */

import { _, ngettext } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import { draftOf, filesActedOn, stepOfPress, targetsOf } from "../../workspace/drafts";
import { takes } from "../../workspace/file_kinds";
import { files } from "../../workspace/files";
import { latestResult } from "../../workspace/history";
import { filesLeftAlone, setInHand } from "../../workspace/in_hand";
import type { WorkFile } from "../../workspace/model";
import { isPageChoice } from "../../workspace/page_choices";
import { Button } from "../components/button";
import { namesOf, shownName } from "../files/facts";
import { editOptions } from "../outcome_in_view";
import { openPicker } from "../picking";

const MOST_LINES = 3;

export function PressSummary({ tool }: { tool: Tool }) {
  const actedOn = filesActedOn(tool);
  const missing = actedOn.length ? tool.minFiles - actedOn.length : 0;
  const entry = latestResult.value;
  const isOnOwnResult =
    entry?.job.steps.at(-1)?.tool === tool &&
    entry.result.outputs.some(({ id }) => id === actedOn[0]?.id);
  const earlier = filesLeftAlone.value.filter((file) => takes(tool.accepts, file));
  return (
    <>
      {stepOfPress(tool).optionsByFile ? (
        <OwnPages tool={tool} />
      ) : (
        <FilesSummary {...{ actedOn, earlier }} isAlwaysNamed={isOnOwnResult} />
      )}
      {missing > 0 && (
        <div class="press-summary">
          <p>{ngettext("Add {count} more file.", "Add {count} more files.", missing)}</p>
          <Button kind="quiet" size="small" onClick={openPicker}>
            {_("Add files")}
          </Button>
        </div>
      )}
    </>
  );
}

interface FilesSummaryProps {
  actedOn: WorkFile[];
  /** Files that are not in hand, and could be. */
  earlier?: WorkFile[];
  isAlwaysNamed?: boolean;
}

export function FilesSummary(props: FilesSummaryProps) {
  const { actedOn, earlier = filesLeftAlone.value, isAlwaysNamed } = props;
  const count = actedOn.length;
  if (!earlier.length && (!count || (files.value.length < 2 && !isAlwaysNamed))) return null;
  const names = namesOf(actedOn);
  return (
    <div class="press-summary">
      <p>
        {count === 1 && <strong>{_("Works on {names}.", { names })}</strong>}
        {count > 1 && (
          <strong>
            {ngettext("Works on {count} file: {names}", "Works on {count} files: {names}", count, {
              names,
            })}
          </strong>
        )}{" "}
        {earlier.length > 0 && _("Leaves {names} alone.", { names: namesOf(earlier) })}
      </p>
      {earlier.length > 0 && (
        <Button kind="quiet" size="small" onClick={() => setInHand(earlier, true)}>
          {_("Include")}
        </Button>
      )}
    </div>
  );
}

/** The files of a batch differ in the pages that were chosen in them. */
function OwnPages({ tool }: { tool: Tool }) {
  const actedOn = filesActedOn(tool);
  const others = targetsOf(tool).filter((file) => !actedOn.includes(file));
  const choices = tool.fields.filter((field) => isPageChoice(tool, field));
  const pagesField = choices.find(({ widget }) => widget === "pages");
  const hasMargins = choices.some(({ widget }) => widget === "length");
  const lineFor = (file: WorkFile) => {
    const pages = String((pagesField && draftOf(tool, [file])[pagesField.name]) || "–");
    const parts = { name: shownName(file), pages };
    return hasMargins
      ? _("{name}: pages {pages}, with its own margins", parts)
      : _("{name}: pages {pages}", parts);
  };
  const useForAll = () => {
    const own = draftOf(tool, actedOn.slice(0, 1));
    const patch = Object.fromEntries(choices.map(({ name }) => [name, own[name]]));
    editOptions(tool, patch, targetsOf(tool));
  };
  return (
    <div class="press-summary">
      <div>
        {actedOn.slice(0, MOST_LINES).map((file) => (
          <p key={file.id}>
            <strong>{lineFor(file)}</strong>
          </p>
        ))}
        {actedOn.length > MOST_LINES && <p>…</p>}
        {others.length > 0 && <p>{_("Leaves {names} alone.", { names: namesOf(others) })}</p>}
      </div>
      {actedOn.length === 1 && (
        <Button kind="quiet" size="small" onClick={useForAll}>
          {_("Same for all")}
        </Button>
      )}
    </div>
  );
}
