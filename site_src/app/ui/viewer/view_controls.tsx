import bookOpen from "lucide-static/icons/book-open.svg";
import chevronUp from "lucide-static/icons/chevron-up.svg";
import columns from "lucide-static/icons/columns-2.svg";
import moveHorizontal from "lucide-static/icons/move-horizontal.svg";
import rotateCw from "lucide-static/icons/rotate-cw.svg";
import ruler from "lucide-static/icons/ruler.svg";
import scan from "lucide-static/icons/scan.svg";
import scanText from "lucide-static/icons/scan-text.svg";
import zoomIn from "lucide-static/icons/zoom-in.svg";
import zoomOut from "lucide-static/icons/zoom-out.svg";
import { useId, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button, IconButton } from "../components/button";
import { Icon } from "../components/icon";
import { putBeside } from "./beside";
import type { Look } from "./kept_places";
import { stepFrom, type Zoom } from "./use_zoom";

interface ViewControlsProps {
  zoom: Zoom;
  look: Look;
  /** A change that starts the page in view afresh. */
  onLook(part: Partial<Look>): void;
  canTurn: boolean;
  canPair: boolean;
}

/** The zoom, and behind its figure the other ways to look at the pages. */
export function ViewControls({ zoom, look, onLook, canTurn, canPair }: ViewControlsProps) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const percent = Math.round(zoom.shown.value * 100);
  const isPaired = look.spread !== "single";

  const stepper = (by: 1 | -1) => {
    const next = stepFrom(zoom.shown.value, by);
    return (
      <IconButton
        class="icon-only viewer-zoom-step"
        icon={by > 0 ? zoomIn : zoomOut}
        label={by > 0 ? _("Zoom in") : _("Zoom out")}
        aria-disabled={!next}
        onClick={() => next && zoom.set(next)}
      />
    );
  };
  const choice = (icon: string, label: string, isOn: boolean, choose: () => void) => (
    <Button
      kind="quiet"
      icon={icon}
      aria-pressed={isOn}
      onClick={() => {
        choose();
        menu.current?.hidePopover();
      }}
    >
      {label}
    </Button>
  );
  return (
    <div class="viewer-controls push">
      {stepper(-1)}
      <Button
        kind="quiet"
        size="small"
        class="viewer-zoom"
        aria-label={_("View options. Zoom is {percent}%", { percent })}
        title={_("View options")}
        popovertarget={id}
        onClick={(event) => menu.current && putBeside(menu.current, event.currentTarget)}
      >
        {percent}%
        <Icon svg={chevronUp} />
      </Button>
      <div ref={menu} id={id} class="viewer-popover viewer-menu" popover="auto">
        <div class="viewer-controls">
          {stepper(-1)}
          {percent}%{stepper(1)}
        </div>
        {choice(scanText, _("Automatic zoom"), look.level === "auto", () => zoom.set("auto"))}
        {choice(moveHorizontal, _("Fit the width"), look.level === "width", () =>
          zoom.set("width"),
        )}
        {choice(scan, _("Fit the page"), look.level === "page", () => onLook({ level: "page" }))}
        {choice(ruler, _("Actual size (100%)"), look.level === 1, () => zoom.set(1))}
        {(canTurn || canPair) && <hr />}
        {canPair &&
          choice(columns, _("Two pages side by side"), isPaired, () =>
            onLook({ spread: isPaired ? "single" : "pairs", level: "auto" }),
          )}
        {canPair &&
          isPaired &&
          choice(bookOpen, _("First page alone, as a cover"), look.spread === "book", () =>
            onLook({ spread: look.spread === "book" ? "pairs" : "book" }),
          )}
        {canTurn && (
          <Button
            kind="quiet"
            icon={rotateCw}
            onClick={() => onLook({ turn: (look.turn + 90) % 360 })}
          >
            {_("Rotate the view")}
          </Button>
        )}
      </div>
      {stepper(1)}
    </div>
  );
}
