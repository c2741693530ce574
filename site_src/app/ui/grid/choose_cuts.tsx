import scissors from "lucide-static/icons/scissors.svg";
import { useMemo, useRef } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { optionsToRun } from "../../workspace/drafts";
import type { FileProps } from "../file_panel";
import { range } from "../viewer/numbers";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";
import { cutsOf, recut } from "./cuts";
import { type GridPage, NO_PAGES, type Selection, type SelectionWord } from "./model";
import { aboutOtherFiles, sameForEach } from "./one_file";
import { PageGrid } from "./page_grid";
import { rangeText } from "./range_text";
import { useUntouched } from "./use_untouched";

const NO_PARTS: number[][] = [];

/** The parts that a split will make, in any mode. Changing a cut turns them into typed ranges. */
export function ChooseCuts(props: FileProps<"split_pdf">) {
  const { tool, file, files, options, setOptions } = props;
  const count = file.pageCount ?? 0;
  const written = useRef<{ ranges: string; parts: number[][] } | null>(null);
  const own =
    options.mode === "ranges" && written.current?.ranges === options.ranges && written.current;
  const isUncut = options.mode === "ranges" && !options.ranges;
  const isAsked = !own && !isUncut;
  const planned = useQuery(
    tool,
    "planned_parts",
    isAsked ? file : null,
    optionsToRun(tool, options),
    TYPING_DELAY_MS,
  );
  const isPlanning = isAsked && planned.loading;
  const parts = own ? own.parts : (isAsked && !isPlanning && planned.value) || NO_PARTS;
  const [isUntouched, touch] = useUntouched(props, ["mode", "every"]);
  const cuts = useMemo(() => cutsOf(parts, count), [parts, count]);
  const partsOfPage = useMemo(() => partsByPage(parts), [parts]);

  const onSelect = (next: Selection, word?: SelectionWord) => {
    touch();
    if (files.length === 1 && (word === "all" || word === "even")) {
      return setOptions({ mode: "every", every: word === "all" ? 1 : 2 });
    }
    const isWhole = parts.length === 0 || word !== undefined;
    const remade = recut(isWhole ? [range(0, count)] : parts, next, count);
    written.current = { ranges: remade.map(rangeText).join(", "), parts: remade };
    setOptions({ mode: "ranges", ranges: written.current.ranges });
  };

  const pageAt = (page: number): GridPage => {
    const numbers = partsOfPage.get(page) ?? [];
    const [number] = numbers;
    const isEdge = (neighbour: number) => partsOfPage.get(neighbour)?.[0] !== number;
    const isLeftOut = parts.length > 0 && !number;
    const isNamed = number && (isEdge(page - 1) || numbers.length > 1);
    const note = isLeftOut
      ? _("Left out")
      : isNamed && _("Part {part}", { part: numbers.join(", ") });
    return {
      source: { file, page },
      label: labelOf(page, numbers, isLeftOut),
      caption: (
        <>
          {page + 1}
          {note && <span class="split-part">{note}</span>}
        </>
      ),
      classes: [
        "splitting",
        number && (number % 2 ? "part-odd" : "part-even"),
        isEdge(page - 1) && "part-start",
        isEdge(page + 1) && "part-end",
        isLeftOut && "left-out",
        page === count - 1 && "last",
      ]
        .filter(Boolean)
        .join(" "),
    };
  };

  const others =
    options.mode === "ranges" ? aboutOtherFiles(props, "ranges") : sameForEach(files.length);
  return (
    <PageGrid
      {...{ count, pageAt, onSelect }}
      selected={isUntouched ? NO_PAGES : cuts}
      label={_("Pages to cut after")}
      selectLabel={_("Cut after")}
      selectedIcon={scissors}
      busy={isPlanning && !isUntouched}
      problem={isAsked && !isPlanning ? planned.problem : null}
      note={
        isUntouched
          ? _("Choose a page to cut only after that one.")
          : _("Choose a page to cut after it, or to take its cut away.")
      }
      summary={
        isPlanning
          ? _("Working out the parts…")
          : `${summary(parts.length, count - partsOfPage.size)} ${others}`
      }
    />
  );
}

/** For each page, the numbers of the parts that hold it. */
function partsByPage(parts: number[][]): Map<number, number[]> {
  const numbers = new Map<number, number[]>();
  for (const [index, part] of parts.entries()) {
    for (const page of part) numbers.set(page, [...(numbers.get(page) ?? []), index + 1]);
  }
  return numbers;
}

function labelOf(index: number, parts: number[], isLeftOut: boolean): string {
  const page = index + 1;
  if (isLeftOut) return _("Page {page}, left out", { page });
  if (parts.length === 0) return _("Page {page}", { page });
  return _("Page {page}, in part {part}", { page, part: parts.join(", ") });
}

function summary(files: number, leftOut: number): string {
  if (files === 0) return _("This file has no cuts.");
  const made = ngettext("This makes {count} file.", "This makes {count} files.", files);
  const note = ngettext("{count} page is left out.", "{count} pages are left out.", leftOut);
  return leftOut ? `${made} ${note}` : made;
}
