import { useEffect, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { Busy } from "../components/progress";
import { type Box, boxStyle, type PageView } from "../editor/model";
import type { FileProps } from "../file_panel";
import { type Design, fittedInto } from "../marking/marks";
import type { Board } from "../marking/use_board";
import { Failure } from "../viewer/failure";
import { useProposal } from "./use_proposal";
import { SearchWarnings } from "./warnings";

/** Where `near` says to sign: the page opens there, and a signature lands there. */
export function useSigningSpot({ tool, file, options }: FileProps<"sign_pdf">, board: Board) {
  const isAsked = String(options.near ?? "").trim() !== "";
  const search = useProposal(tool, "proposal", isAsked ? file : null);
  const found = isAsked && !search.loading ? search.value : undefined;
  const free = (found?.places ?? []).flatMap(({ id, page, written_in: box }) =>
    box && !board.marks.some((mark) => mark.page === page && overlap(mark.box, box))
      ? { id, page, box }
      : [],
  );
  const [chosenId, choose] = useState<string | null>(null);
  // Once one place is signed, the others are offered but no longer pressed on the person.
  const spot = free.find(({ id }) => id === chosenId) ?? (board.marks.length ? null : free[0]);
  const others = free.filter((other) => other !== spot);

  useEffect(() => {
    if (spot) board.setPage(spot.page);
  }, [spot?.id]);

  return {
    place(design: Design) {
      if (!spot) return board.placeInMiddle(design);
      const fitted = fittedInto(design, spot.box);
      const top = spot.box.top + spot.box.height - fitted.box.height;
      board.select(board.add(fitted, { ...fitted.box, left: spot.box.left, top }, spot.page));
    },
    layer: (view: PageView) =>
      spot?.page === view.page && (
        <span
          key={spot.id}
          ref={bringIntoView}
          class="signing-spot"
          style={boxStyle(spot.box, view)}
        />
      ),
    notes: isAsked && (
      <div class="proposal-notes">
        {found && <SearchWarnings of={found} />}
        <Failure of={search} />
        {search.loading && <Busy>{_("Searching…")}</Busy>}
        {free.length > 0 && (
          <div class="proposal-status">
            <p class="grid-summary" role="status">
              {spot && _("Your signature will land in the dashed box.")}
            </p>
            {others.length > 0 && (
              <Button
                size="small"
                onClick={() =>
                  choose((free[spot ? free.indexOf(spot) + 1 : 0] ?? free[0])?.id ?? null)
                }
              >
                {_("Next place")}
              </Button>
            )}
          </div>
        )}
      </div>
    ),
  };
}

function bringIntoView(element: Element | null): void {
  element?.scrollIntoView({ block: "center", inline: "nearest" });
}

function overlap(one: Box, other: Box): boolean {
  const across = one.left < other.left + other.width && other.left < one.left + one.width;
  return across && one.top < other.top + other.height && other.top < one.top + one.height;
}
