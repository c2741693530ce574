import copyPlus from "lucide-static/icons/copy-plus.svg";
import x from "lucide-static/icons/x.svg";
import { _, ngettext } from "../../engine/i18n";
import type { ProposedPlace, RedactionArea } from "../../engine/python_types";
import { optionsToRun } from "../../workspace/drafts";
import { isSearching } from "../../workspace/searching";
import { Button, IconButton } from "../components/button";
import { setSheet } from "../desk/drawers";
import { repeatedOnEveryPage } from "../editor/repeating";
import { type FileProps, useUndoable, valueOnFile } from "../file_panel";
import type { PanelProps } from "../panels";
import { PageLink } from "../proposal/match_list";
import { idsOnFile } from "../proposal/matches";
import { ProposalView } from "../proposal/proposal_view";
import { useProposal } from "../proposal/use_proposal";
import { Warnings } from "../redaction/warnings";
import { isNarrow } from "../screen";
import { useFileChoice } from "../viewer/file_choice";

const NEW_AREA = { width: 160, height: 40 };

/**
 * Review before redacting. The options get only the drawn areas and the dropped matches: the tool
 * searches again, so pressing the button before the search is back still removes every match.
 */
export default function RedactPanel(props: PanelProps<"redact_pdf">) {
  const [file, chooser] = useFileChoice(props.files);
  return (
    <div class="viewer">
      {chooser}
      <Review key={file.id} {...props} file={file} />
    </div>
  );
}

function Review(given: FileProps<"redact_pdf">) {
  const [props, history] = useUndoable(given, ["areas", "dropped", "added"]);
  const { tool, file } = props;
  const isSeeking = isSearching(tool, optionsToRun(tool));
  const search = useProposal(tool, "find_matches", isSeeking ? file : null);
  const { places = [], possible = [] } = (!search.failed && search.value) || {};
  const [areas = [], setAreas] = valueOnFile(props, "areas");
  const [droppedIds, setDropped] = idsOnFile(props, "dropped");
  const [addedIds, setAdded] = idsOnFile(props, "added");
  const unadded = possible.map(({ id }) => id).filter((id) => !addedIds.includes(id));
  const dropped = new Set([...droppedIds, ...unadded]);
  const onDrop = (place: ProposedPlace, isDropped: boolean) =>
    possible.includes(place) ? setAdded(place.id, !isDropped) : setDropped(place.id, isDropped);

  const repeat = async (area: RedactionArea) =>
    setAreas([...areas, ...(await repeatedOnEveryPage(file, area, areas))]);
  const items = areas.map((area, index) => ({
    ...area,
    id: `area ${index}`,
    label: _("Drawn area {number}", { number: index + 1 }),
    settings: (
      <AreaSettings onRepeat={file.pageCount === 1 ? undefined : () => void repeat(area)} />
    ),
  }));
  const indexOf = (id: string) => items.findIndex((item) => item.id === id);
  const remove = ({ id }: { id: string }) => setAreas(areas.toSpliced(indexOf(id), 1));
  const found = places.length + possible.length - unadded.length;
  const marked = [...places, ...possible].filter(({ id }) => !dropped.has(id)).length;

  return (
    <ProposalView
      {...{ file, search, possible, dropped, onDrop, history }}
      isDestructive
      summary={summary(isSeeking, found, marked, areas.length)}
      drawn={{
        items,
        onChange: ({ id, page }, box) => setAreas(areas.with(indexOf(id), { page, box })),
        onRemove: remove,
        creation: {
          gesture: "box",
          label: _("Add an area"),
          size: NEW_AREA,
          onCreate({ page, box }) {
            setAreas([...areas, { page, box }]);
            // Who draws needs a phone's screen for the page.
            if (isNarrow.value) setSheet(false);
          },
        },
        rows: (show) =>
          items.map((item) => (
            <li key={item.id}>
              <span class="proposal-row">{item.label}</span>
              <PageLink page={item.page} onClick={() => show(item.page, item.id)} />
              <IconButton
                icon={x}
                label={_("Remove: {item}", { item: item.label })}
                onClick={() => remove(item)}
              />
            </li>
          )),
      }}
    >
      {props.files.length > 1 && (
        <p class="muted">
          {_("The words are removed from every file. A drawn area belongs to its own file only.")}
        </p>
      )}
      {search.value && <Warnings findings={search.value} />}
    </ProposalView>
  );
}

function AreaSettings({ onRepeat }: { onRepeat?(): void }) {
  return (
    <>
      {!(onRepeat && isNarrow.value) && (
        <p class="muted">{_("All that lies under it will be removed, and the area made black.")}</p>
      )}
      {onRepeat && (
        <Button size="small" icon={copyPlus} onClick={onRepeat}>
          {_("Repeat on every page")}
        </Button>
      )}
    </>
  );
}

function summary(isSeeking: boolean, found: number, marked: number, areas: number): string {
  if (!isSeeking && areas === 0) return _("Type the words to remove, or drag across the page.");
  const search = found
    ? ngettext(
        "{marked} of {count} match will be removed.",
        "{marked} of {count} matches will be removed.",
        found,
        { marked },
      )
    : _("Nothing on the pages matches.");
  const drawn = ngettext(
    "{count} drawn area will be removed.",
    "{count} drawn areas will be removed.",
    areas,
  );
  return [isSeeking && search, areas > 0 && drawn].filter(Boolean).join(" ");
}
