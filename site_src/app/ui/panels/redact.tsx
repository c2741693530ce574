import chevronDown from "lucide-static/icons/chevron-down.svg";
import chevronUp from "lucide-static/icons/chevron-up.svg";
import { useEffect, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { Area, ShownMatch } from "../../engine/python_types";
import { optionsToRun } from "../../workspace/drafts";
import type { WorkFile } from "../../workspace/model";
import { IconButton } from "../components/button";
import { Busy } from "../components/progress";
import type { EditorItem } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import type { PanelProps } from "../panels";
import { areaName, MarkList, matchName } from "../redaction/mark_list";
import { Warnings } from "../redaction/warnings";
import { Failure } from "../viewer/failure";
import { useFileChoice } from "../viewer/file_choice";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";

const NEW_AREA = { width: 160, height: 40 };

type Mark = EditorItem & ({ match: ShownMatch } | { area: number });

/**
 * Review before redacting. The options get only the drawn areas and the dropped matches: the tool
 * searches again, so pressing the button before the search is back still removes every match.
 */
export default function RedactPanel(props: PanelProps) {
  const [file, chooser] = useFileChoice(props.files);
  return (
    <div class="viewer">
      {chooser}
      <Review key={file.id} {...props} file={file} />
    </div>
  );
}

/** One file's entry in an option that is keyed by file id. */
function listOf<T>(name: string, file: WorkFile, { options, setOptions }: PanelProps) {
  const byFile = (options[name] ?? {}) as Record<string, T[]>;
  const set = (list: T[]) => setOptions({ [name]: { ...byFile, [file.id]: list } });
  return [byFile[file.id] ?? [], set] as const;
}

function Review({ file, ...props }: PanelProps & { file: WorkFile }) {
  const { terms, patterns } = optionsToRun(props.tool);
  const sought = { terms: terms ?? [], patterns: patterns ?? [] };
  // Searching a long file takes a while, and the same worker must first draw the page.
  const [isDrawn, setIsDrawn] = useState(false);
  const search = useQuery(
    props.tool,
    "find_matches",
    isDrawn ? file : null,
    sought,
    TYPING_DELAY_MS,
  );
  const isSearching = search.loading || !isDrawn;
  const { matches: certain = [], possible = [] } = search.value ?? {};
  const matches = [...certain, ...possible];
  const [areas, setAreas] = listOf<Area>("areas", file, props);
  const [droppedIds, setDropped] = listOf<string>("dropped", file, props);
  const [addedIds, setAdded] = listOf<string>("added", file, props);
  const unadded = possible.map(({ id }) => id).filter((id) => !addedIds.includes(id));
  const dropped = new Set([...droppedIds, ...unadded]);
  const [page, onPage] = useState(0);
  const [selectedId, onSelect] = useState<string | null>(null);

  const [first] = matches;
  useEffect(() => {
    const isMarked = [...matches, ...areas].some((mark) => mark.page === page);
    if (first && !isMarked) onPage(first.page);
  }, [first?.id]);

  const onDrop = (match: ShownMatch, isDropped: boolean) => {
    const listed = (ids: string[], isListed: boolean) => [
      ...ids.filter((id) => id !== match.id),
      ...(isListed ? [match.id] : []),
    ];
    if (possible.includes(match)) setAdded(listed(addedIds, !isDropped));
    else setDropped(listed(droppedIds, isDropped));
  };
  const removeArea = (index: number) => setAreas(areas.toSpliced(index, 1));
  const show = (markPage: number, id: string) => {
    onPage(markPage);
    onSelect(id);
  };
  const marks = [...matchMarks(matches, dropped, page), ...areas.map(areaMark)];
  const marked = matches.filter(({ id }) => !dropped.has(id));
  const showMatch = (match: ShownMatch) => show(match.page, markId(match, 0));
  const step = (by: 1 | -1) => {
    const current = marks.find(({ id }) => id === selectedId);
    const at = current && "match" in current ? marked.indexOf(current.match) : -1;
    const next =
      at < 0 ? marked.find((match) => match.page >= page) : marked.at((at + by) % marked.length);
    showMatch(next ?? (marked[0] as ShownMatch));
  };
  const isSeeking = Object.values(sought).flat().some(Boolean);

  return (
    <>
      {search.value && <Warnings findings={search.value} />}
      <Failure of={search} />
      <div class="redact-status">
        <div aria-live="polite" aria-busy={isSearching}>
          {isSearching && isSeeking ? (
            <Busy>{_("Searching…")}</Busy>
          ) : search.failed ? null : (
            <p class="grid-summary">
              {summary(isSeeking, matches.length - unadded.length, marked.length, areas.length)}
            </p>
          )}
        </div>
        {marked.length > 0 && (
          <span class="viewer-controls">
            <IconButton icon={chevronUp} label={_("Previous match")} onClick={() => step(-1)} />
            <IconButton icon={chevronDown} label={_("Next match")} onClick={() => step(1)} />
          </span>
        )}
      </div>
      <PageEditor<Mark>
        {...{ file, page, onPage, selectedId, onSelect }}
        items={marks}
        onSettled={() => setIsDrawn(true)}
        renderItem={() => <span class="redact-mark" />}
        onChange={(mark, box) =>
          "area" in mark && setAreas(areas.with(mark.area, { page: mark.page, box }))
        }
        onRemove={(mark) => ("area" in mark ? removeArea(mark.area) : onDrop(mark.match, true))}
        creation={{
          gesture: "box",
          label: _("Add an area"),
          size: NEW_AREA,
          onCreate: (drawn) => setAreas([...areas, { page: drawn.page, box: drawn.box }]),
        }}
      />
      <MarkList
        {...{ matches, possible, dropped, areas, onDrop }}
        onShowMatch={showMatch}
        onShowArea={(index) => show(areas[index]?.page ?? page, `area ${index}`)}
        onRemoveArea={removeArea}
      />
    </>
  );
}

function matchMarks(matches: ShownMatch[], dropped: ReadonlySet<string>, page: number): Mark[] {
  return matches.flatMap((match, index) =>
    (match.page === page && !dropped.has(match.id) ? match.boxes : []).map((box, line) => ({
      id: markId(match, line),
      label: matchName(match, index),
      fixed: true,
      page,
      box,
      match,
    })),
  );
}

function markId(match: ShownMatch, line: number): string {
  return `match ${match.id} ${line}`;
}

function areaMark(area: Area, index: number): Mark {
  return { ...area, id: `area ${index}`, label: areaName(index), area: index };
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
