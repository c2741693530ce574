import { useEffect, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { optionsToRun } from "../../workspace/drafts";
import type { WorkFile } from "../../workspace/model";
import { Busy } from "../components/progress";
import type { EditorItem } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import type { PanelProps } from "../panels";
import type { Area, Findings, Match } from "../redaction/findings";
import { areaName, MarkList, matchName } from "../redaction/mark_list";
import { Warnings } from "../redaction/warnings";
import { Failure } from "../viewer/failure";
import { useFileChoice } from "../viewer/file_choice";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";

const NEW_AREA = { width: 160, height: 40 };

type Mark = EditorItem & ({ match: Match } | { area: number });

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
  const search = useQuery<Findings>(props.tool, "find_matches", file, sought, TYPING_DELAY_MS);
  const matches = search.value?.matches ?? [];
  const [areas, setAreas] = listOf<Area>("areas", file, props);
  const [droppedIds, setDropped] = listOf<string>("dropped", file, props);
  const dropped = new Set(droppedIds);
  const [page, onPage] = useState(0);
  const [selectedId, onSelect] = useState<string | null>(null);

  const [first] = matches;
  useEffect(() => {
    const isMarked = [...matches, ...areas].some((mark) => mark.page === page);
    if (first && !isMarked) onPage(first.page);
  }, [first?.id]);

  const onDrop = ({ id }: Match, isDropped: boolean) =>
    setDropped([...droppedIds.filter((other) => other !== id), ...(isDropped ? [id] : [])]);
  const removeArea = (index: number) => setAreas(areas.toSpliced(index, 1));
  const show = (markPage: number, id: string) => {
    onPage(markPage);
    onSelect(id);
  };
  const marks = [...matchMarks(matches, dropped, page), ...areas.map(areaMark)];
  const marked = matches.filter(({ id }) => !dropped.has(id)).length;
  const isSeeking = Object.values(sought).flat().some(Boolean);

  return (
    <>
      {search.value && <Warnings findings={search.value} />}
      <Failure of={search} />
      <div class="viewer-status" aria-live="polite">
        {search.loading && isSeeking ? (
          <Busy>{_("Searching…")}</Busy>
        ) : (
          <p class="grid-summary">{summary(isSeeking, matches.length, marked, areas.length)}</p>
        )}
      </div>
      <PageEditor<Mark>
        {...{ file, page, onPage, selectedId, onSelect }}
        items={marks}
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
        {...{ matches, dropped, areas, onDrop }}
        onShowMatch={(match) => show(match.page, `match ${match.id} 0`)}
        onShowArea={(index) => show(areas[index]?.page ?? page, `area ${index}`)}
        onRemoveArea={removeArea}
      />
    </>
  );
}

function matchMarks(matches: Match[], dropped: ReadonlySet<string>, page: number): Mark[] {
  return matches.flatMap((match, index) =>
    (match.page === page && !dropped.has(match.id) ? match.boxes : []).map((box, line) => ({
      id: `match ${match.id} ${line}`,
      label: matchName(match, index),
      fixed: true,
      page,
      box,
      match,
    })),
  );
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
