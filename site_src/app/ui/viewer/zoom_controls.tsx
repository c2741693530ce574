import zoomIn from "lucide-static/icons/zoom-in.svg";
import zoomOut from "lucide-static/icons/zoom-out.svg";
import { _ } from "../../engine/i18n";
import { Button, IconButton } from "../components/button";
import { LEAST_ZOOM, MOST_ZOOM, type Zoom } from "./use_zoom";

const STEP = Math.SQRT2;

export function ZoomControls({ zoom: { factor, set } }: { zoom: Zoom }) {
  const percent = Math.round(factor * 100);
  return (
    <div class="viewer-controls push">
      <IconButton
        icon={zoomOut}
        label={_("Zoom out")}
        aria-disabled={factor <= LEAST_ZOOM}
        onClick={() => set(factor / STEP)}
      />
      <Button
        kind="quiet"
        size="small"
        class="viewer-zoom"
        aria-label={_("Zoom is {percent}%. Fit the page", { percent })}
        onClick={() => set(1)}
      >
        {percent}%
      </Button>
      <IconButton
        icon={zoomIn}
        label={_("Zoom in")}
        aria-disabled={factor >= MOST_ZOOM}
        onClick={() => set(factor * STEP)}
      />
    </div>
  );
}
