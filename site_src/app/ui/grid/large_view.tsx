import x from "lucide-static/icons/x.svg";
import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { shownName } from "../files/facts";
import type { FilePage } from "../viewer/page_list";
import { PageStage } from "../viewer/page_stage";
import { Pager, type Paging } from "../viewer/pager";

interface LargeViewProps {
  /** Null for a blank page. */
  source: FilePage | null;
  /** Clockwise degrees. */
  turn?: number;
  paging: Paging;
  onClose(): void;
}

/** A tile's page, large, over everything else. */
export function LargeView({ source, turn, paging, onClose }: LargeViewProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself
    <dialog
      ref={dialog}
      class="grid-large-view"
      aria-label={_("Large view")}
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <div class="viewer">
        <div class="row">
          <p class="muted viewer-name">{source ? shownName(source.file) : _("Blank page")}</p>
          <IconButton icon={x} label={_("Close")} onClick={close} />
        </div>
        {source ? <PageStage alone {...{ ...source, paging, turn }} /> : <Pager {...paging} />}
      </div>
    </dialog>
  );
}
