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
    partial: _("The main tools now work offline. Fonts and OCR languages are kept once used."),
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
          {_("Keep everything offline ({size})", { size: formatSize(status.missingBytes) })}
        </Button>
      )}
      {updateReady.value && (
        <p class="muted">{_("A new version is ready. It starts when you next load this page.")}</p>
      )}
    </div>
  );
}
