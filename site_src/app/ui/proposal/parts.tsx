import merge from "lucide-static/icons/merge.svg";
import scissors from "lucide-static/icons/scissors.svg";
import { _, ngettext } from "../../engine/i18n";
import type { ProposedPart, ProposedPlace } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Button, IconButton } from "../components/button";
import { Capped } from "../components/capped";
import { type FileProps, valueOnFile } from "../file_panel";
import { rangeText } from "../grid/range_text";
import { ROWS_AT_A_TIME } from "./match_list";
import { idsOnFile, searchedInEach } from "./matches";
import { ProposalView } from "./proposal_view";
import { useProposal } from "./use_proposal";

/** The files that a split at words makes. One that is unticked is not made, and is in no other. */
export function ProposedParts(props: FileProps<"split_pdf">) {
  const { tool, file, options } = props;
  const [droppedIds, setDropped] = idsOnFile(props, "dropped");
  const [joined = [], setJoined] = valueOnFile(props, "joined");
  const search = useProposal(tool, "proposal", file, { joined: options.joined });
  const { parts = [], places = [] } = (!search.failed && search.value) || {};
  const isTicked = ({ id }: ProposedPart) => !droppedIds.includes(id);
  const leftOut = new Set(parts.flatMap((part) => (isTicked(part) ? [] : part.pages)));
  const made = parts.filter(isTicked).length;
  // The row of a part that was just joined lasts until the next answer. Unticking it parts them again.
  const tick = ({ id, pages }: ProposedPart, isTicked: boolean) => {
    setDropped(id, !isTicked);
    if (joined.includes(pages[0] ?? 0)) setJoined(joined.filter((page) => page !== pages[0]));
  };

  return (
    <ProposalView
      {...{ file, search }}
      dropped={new Set(places.flatMap(({ id, page }) => (leftOut.has(page) ? id : [])))}
      summary={`${summary(made, parts.length, leftOut.size)} ${searchedInEach(props)}`}
      list={(onShow) =>
        parts.length > 0 && (
          <Capped items={parts} limit={ROWS_AT_A_TIME}>
            {(shown) => (
              <ul class="proposal-list proposal-parts" aria-label={_("Files to make")}>
                {shown.map((part, index) => (
                  <PartRow
                    key={part.pages.join()}
                    {...{ part, index }}
                    isTicked={isTicked(part)}
                    onCut={(page, isCut) =>
                      setJoined([...joined.filter((it) => it !== page), ...(isCut ? [] : [page])])
                    }
                    onTick={(isTicked) => tick(part, isTicked)}
                    onShow={() => onShow(placeIn(part, places))}
                  />
                ))}
              </ul>
            )}
          </Capped>
        )
      }
    />
  );
}

interface PartRowProps {
  part: ProposedPart;
  index: number;
  isTicked: boolean;
  onTick(isTicked: boolean): void;
  onCut(page: number, isCut: boolean): void;
  onShow(): void;
}

function PartRow({ part, index, isTicked, onTick, onCut, onShow }: PartRowProps) {
  const [first = 0] = part.pages;
  const name = (!previewsHidden.value && part.name) || _("Part {part}", { part: index + 1 });
  const canJoin = isTicked && part.possible_cuts.includes(first);
  return (
    <li class={isTicked ? undefined : "left-out"}>
      <label class="check proposal-row">
        <input
          type="checkbox"
          checked={isTicked}
          onChange={(event) => onTick(event.currentTarget.checked)}
        />
        <span dir="auto">{name}</span>
      </label>
      {!isTicked && <span class="badge">{_("Left out")}</span>}
      {part.possible_cuts
        .filter((page) => page !== first)
        .map((page) => (
          <Button
            key={page}
            class="proposal-cut"
            size="small"
            icon={scissors}
            onClick={() => onCut(page, true)}
          >
            {_("Cut before page {page}", { page: page + 1 })}
          </Button>
        ))}
      <Button kind="quiet" size="small" onClick={onShow}>
        {ngettext("Page {pages}", "Pages {pages}", part.pages.length, {
          pages: rangeText(part.pages),
        })}
      </Button>
      <IconButton
        icon={merge}
        label={_("Put {name} into the file above", { name })}
        disabled={!canJoin}
        onClick={() => onCut(first, false)}
      />
    </li>
  );
}

/** The part's first match, or else its first page. */
function placeIn(
  { id, pages }: ProposedPart,
  places: ProposedPlace[],
): Pick<ProposedPlace, "id" | "page"> {
  return places.find(({ page }) => pages.includes(page)) ?? { id, page: pages[0] ?? 0 };
}

function summary(made: number, found: number, leftOut: number): string {
  if (found === 0) return _("Nothing on the pages matches.");
  if (made === 0) return _("No part is ticked. Tick at least one.");
  const files = ngettext("This makes {count} file.", "This makes {count} files.", made);
  const note = leftOut
    ? ngettext("{count} page is left out.", "{count} pages are left out.", leftOut)
    : _("Untick one to leave its pages out.");
  return `${files} ${note}`;
}
