import cloudDownload from "lucide-static/icons/cloud-download.svg";
import { _ } from "../../engine/i18n";
import { keepEverythingOffline, offlineStatus, updateReady } from "../../offline/register";
import { Button } from "../components/button";
import { ProgressBar } from "../components/progress";
import { formatSize } from "../format";

export function Offline() {
  const status = offlineStatus.value;
  if (status.state === "unavailable") return null;
  const words = {
    unkept: _("This site is not ready for offline use yet. Using a tool keeps it on this device."),
    partial: _(
      "Merging, splitting and rotating now work offline. Other tools, fonts and OCR languages need a connection the first time, unless you keep everything.",
    ),
    fetching: _("Fetching everything for offline use…"),
    failed: _(
      "Some parts could not be fetched. Check the connection and free space, then try again.",
    ),
    complete: _("Every tool is ready to work offline."),
  }[status.state];
  return (
    <div class="offline">
      <p class="muted" role="status">
        {words}
      </p>
      {status.state === "fetching" && <ProgressBar label={words} fraction={status.fraction} />}
      {"missingBytes" in status && (
        <Button size="small" icon={cloudDownload} onClick={keepEverythingOffline}>
          {status.missingBytes
            ? _("Keep everything offline ({size})", { size: formatSize(status.missingBytes) })
            : _("Keep everything offline")}
        </Button>
      )}
      {updateReady.value && (
        <p class="muted">{_("A new version is ready. It starts when you next load this page.")}</p>
      )}
    </div>
  );
}
