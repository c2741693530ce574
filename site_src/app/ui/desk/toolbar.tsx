import bot from "lucide-static/icons/bot.svg";
import downloadIcon from "lucide-static/icons/download.svg";
import filesIcon from "lucide-static/icons/files.svg";
import historyIcon from "lucide-static/icons/history.svg";
import undoIcon from "lucide-static/icons/undo-2.svg";
import { _, ngettext } from "../../engine/i18n";
import { agentCalls } from "../../workspace/activity";
import { download } from "../../workspace/downloads";
import { files } from "../../workspace/files";
import { historyNotice, latestResult, undone } from "../../workspace/history";
import { isRunning } from "../../workspace/jobs";
import { currentTool } from "../../workspace/navigation";
import { Button, IconButton } from "../components/button";
import { shownName } from "../files/facts";
import { StartOver } from "../files/file_list";
import { jobTitle } from "../format";
import { hasWorkspace } from "../leaving";
import { isResultInFront } from "../outcome_in_view";
import { stepBack } from "../results/history";
import { isNarrow } from "../screen";
import { HidePreviews } from "../settings";
import { SignedBadge } from "../signatures/signed_badge";
import { type Drawer, isSheetUp, openDrawer, toggleDrawer } from "./drawers";
import { MoreMenu } from "./more_menu";

/** After the tool's title, in the one bar over the document. */
export function Toolbar() {
  if (!hasWorkspace()) return null;
  const entry = latestResult.value;
  const outputs = entry && !isResultInFront(currentTool.value) ? entry.result.outputs : [];
  const [first, another] = files.value;
  const count = files.value.length;
  const hasHistory = entry || undone.value.length > 0 || historyNotice.value;
  return (
    <>
      <DrawerButton drawer="files" icon={filesIcon} title={_("Your files")}>
        {first && !another ? shownName(first) : ngettext("{count} file", "{count} files", count)}
      </DrawerButton>
      {first && !another && openDrawer.value !== "files" && <SignedBadge file={first} />}
      <span class="push" />
      {entry && !isNarrow.value && (
        <IconButton
          icon={undoIcon}
          label={_("Take back: {title}", { title: jobTitle(entry.job) })}
          disabled={isRunning()}
          onClick={() => stepBack(entry)}
        />
      )}
      {hasHistory && <DrawerButton drawer="history" icon={historyIcon} title={_("History")} />}
      {agentCalls.value.length > 0 && (
        <DrawerButton drawer="activity" icon={bot} title={_("Agent activity")} />
      )}
      {outputs.length > 0 && (
        <Button
          size="small"
          icon={downloadIcon}
          data-spot="download"
          onClick={() => download(outputs)}
        >
          <span class="roomy-label">{_("Download")}</span>
        </Button>
      )}
      {!isNarrow.value && <HidePreviews />}
      {!isNarrow.value && <StartOver />}
      <MoreMenu />
    </>
  );
}

interface DrawerButtonProps {
  drawer: Drawer;
  icon: string;
  title: string;
  children?: string;
}

function DrawerButton({ drawer, icon, title, children }: DrawerButtonProps) {
  return (
    <Button
      kind="quiet"
      size="small"
      class={`drawer-button ${drawer}`}
      {...{ icon, title }}
      aria-label={children ? `${title}: ${children}` : title}
      aria-expanded={openDrawer.value === drawer && isSheetUp.value}
      onClick={() => toggleDrawer(drawer)}
    >
      {children && <bdi class="roomy-label">{children}</bdi>}
    </Button>
  );
}
