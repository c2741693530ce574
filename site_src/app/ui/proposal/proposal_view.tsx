import chevronDown from "lucide-static/icons/chevron-down.svg";
import chevronUp from "lucide-static/icons/chevron-up.svg";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Proposal, ProposedPlace } from "../../engine/python_types";
import { shareOfScansRead } from "../../engine/recognitions";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { IconButton } from "../components/button";
import { Busy } from "../components/progress";
import { type History, UndoButtons } from "../editor/bar";
import { boxStyle, type EditorItem, type PageView } from "../editor/model";
import { PageEditor, type PageEditorProps } from "../editor/page_editor";
import { Failure } from "../viewer/failure";
import type { Answer } from "../viewer/use_answer";
import { MatchList, matchName } from "./match_list";
import { SearchWarnings } from "./warnings";

/** Of a line's height. */
const TEXT_SIZE = 0.72;
const LARGEST_TEXT = 14;

type Mark = EditorItem & { place?: ProposedPlace };
type Show = (page: number, id: string) => void;

interface ProposalViewProps {
  file: WorkFile;
  search: Answer<Proposal>;
  /** Listed after the search's own, with a badge. */
  possible?: ProposedPlace[];
  dropped: ReadonlySet<string>;
  /** Without it, every place is applied. */
  onDrop?(place: ProposedPlace, isDropped: boolean): void;
  summary: string;
  isDestructive?: boolean;
  history?: History;
  /** Items that the person draws beside the matches, with the rows that list them. */
  drawn?: Pick<PageEditorProps<EditorItem>, "items" | "creation" | "onChange" | "onRemove"> & {
    rows(show: Show): ComponentChildren;
  };
  /** In place of the list of matches. */
  list?(onShow: (place: Pick<ProposedPlace, "id" | "page">) => void): ComponentChildren;
  /** Shown under the warnings. */
  children?: ComponentChildren;
}

/** Each match in its place and in a list, and what did not match: the person's last look. */
export function ProposalView(props: ProposalViewProps) {
  const { file, search, possible = [], dropped, onDrop, drawn } = props;
  const found = search.failed ? undefined : search.value;
  const places = [...(found?.places ?? []), ...possible];
  const kept = places.filter(({ id }) => !dropped.has(id));
  const [page, onPage] = useState(0);
  const [selectedId, onSelect] = useState<string | null>(null);
  const marks: Mark[] = [...marksOf(places, dropped), ...(drawn?.items ?? [])];

  const [first] = places;
  useEffect(() => {
    if (first && !marks.some((mark) => mark.page === page)) onPage(first.page);
  }, [first?.id]);

  const show: Show = (markPage, id) => {
    onPage(markPage);
    onSelect(id);
  };
  const showPlace = (place: Pick<ProposedPlace, "id" | "page">) =>
    show(place.page, markId(place, 0));
  const step = (by: 1 | -1) => {
    const current = marks.find(({ id }) => id === selectedId)?.place;
    const at = current ? kept.indexOf(current) : -1;
    const next = at < 0 ? kept.find((it) => it.page >= page) : kept.at((at + by) % kept.length);
    showPlace(next ?? (kept[0] as ProposedPlace));
  };

  return (
    <div class={props.isDestructive ? "proposal destructive" : "proposal"}>
      <div class="proposal-notes">
        {found && <SearchWarnings of={found} />}
        {props.children}
        <Failure of={search} />
        <div class="proposal-status">
          <div aria-live="polite" aria-busy={search.loading}>
            {search.loading ? (
              <Busy>{progress(found?.share_searched ?? 1)}</Busy>
            ) : (
              !search.failed && <p class="grid-summary">{props.summary}</p>
            )}
          </div>
          {kept.length > 0 && (
            <span class="viewer-controls">
              <IconButton icon={chevronUp} label={_("Previous match")} onClick={() => step(-1)} />
              <IconButton icon={chevronDown} label={_("Next match")} onClick={() => step(1)} />
            </span>
          )}
          {props.history && <UndoButtons {...props.history} />}
        </div>
      </div>
      <PageEditor<Mark>
        {...{ file, page, onPage, selectedId, onSelect }}
        items={marks}
        renderItem={() => <span class="proposal-mark" />}
        overlay={(view) => <Outcomes places={kept} view={view} />}
        onChange={drawn?.onChange}
        onRemove={
          onDrop && ((mark) => (mark.place ? onDrop(mark.place, true) : drawn?.onRemove?.(mark)))
        }
        creation={drawn?.creation}
      />
      {props.list?.(showPlace)}
      {!props.list && (places.length > 0 || marks.length > 0) && (
        <MatchList {...{ places, possible, dropped, onDrop }} onShow={showPlace}>
          {drawn?.rows(show)}
        </MatchList>
      )}
    </div>
  );
}

/** The new words, roughly as they will stand. */
function Outcomes({ places, view }: { places: ProposedPlace[]; view: PageView }) {
  if (previewsHidden.value) return null;
  return (
    <>
      {places.map(({ id, page, outcome, written_in: box }) => {
        if (!box || page !== view.page) return null;
        const size = Math.min((box.height / outcome.split("\n").length) * TEXT_SIZE, LARGEST_TEXT);
        const style = { ...boxStyle(box, view), fontSize: `${size * view.scale}px` };
        return (
          <span key={id} class="proposal-outcome" style={style} dir="auto" aria-hidden="true">
            {outcome}
          </span>
        );
      })}
    </>
  );
}

function marksOf(places: ProposedPlace[], dropped: ReadonlySet<string>): Mark[] {
  return places.flatMap((place, index) =>
    (dropped.has(place.id) ? [] : place.boxes).map((box, line) => ({
      id: markId(place, line),
      label: matchName(place, index),
      fixed: true,
      page: place.page,
      box,
      place,
    })),
  );
}

function markId(place: Pick<ProposedPlace, "id">, line: number): string {
  return `match ${place.id} ${line}`;
}

function progress(share: number): string {
  if (shareOfScansRead.value < 1)
    return _("Reading scanned pages… {percent}%", {
      percent: Math.round(shareOfScansRead.value * 100),
    });
  const percent = Math.round(share * 100);
  return share < 1 ? _("Searching… {percent}%", { percent }) : _("Searching…");
}
