import undo from "lucide-static/icons/undo-2.svg";
import type { RefObject } from "preact";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { isAnswering, useDocumentEvents } from "./use_document_events";
import type { Reading } from "./use_reading_place";
import type { Copying } from "./use_text_selection";

interface ViewerNoticesProps {
  view: RefObject<HTMLElement | null>;
  reading: Reading;
  copying: Copying;
}

/** What floats over the foot of the pages: the way back from a link, and how a long copy stands. */
export function ViewerNotices({ view, reading: { origin, goBack }, copying }: ViewerNoticesProps) {
  const back = () => {
    goBack();
    view.current?.focus({ preventScroll: true });
  };
  useDocumentEvents({
    keydown(event) {
      if (!origin || !event.altKey || event.key !== "ArrowLeft" || !isAnswering(view, event))
        return;
      event.preventDefault();
      back();
    },
  });
  const words = {
    reading: _("Reading the pages to copy…"),
    refused: _("The text is ready now. Copy it again."),
    failed: _("Nothing was copied, as a page could not be read."),
  };
  return (
    <div class="viewer-notices">
      <div aria-live="polite">{copying && <p>{words[copying]}</p>}</div>
      {origin && (
        <Button size="small" icon={undo} aria-keyshortcuts="Alt+ArrowLeft" onClick={back}>
          {_("Back to page {page}", { page: origin.index + 1 })}
        </Button>
      )}
    </div>
  );
}
