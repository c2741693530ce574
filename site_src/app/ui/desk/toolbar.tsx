import bot from "lucide-static/icons/bot.svg";
import downloadIcon from "lucide-static/icons/download.svg";
import filesIcon from "lucide-static/icons/files.svg";
import historyIcon from "lucide-static/icons/history.svg";
import panelIcon from "lucide-static/icons/panel-right.svg";
import undoIcon from "lucide-static/icons/undo-2.svg";
import { _, ngettext } from "../../engine/i18n";
import { agentCalls } from "../../workspace/activity";
import { download } from "../../workspace/downloads";
import { historyNotice, lastStep, latestResult, undone } from "../../workspace/history";
import { filesInHand } from "../../workspace/in_hand";
import { isRunning } from "../../workspace/jobs";
import { currentTool } from "../../workspace/navigation";
import { Button, IconButton } from "../components/button";
import { shownName } from "../files/facts";
import { StartOver } from "../files/file_list";
import { jobTitle } from "../format";
import { hasWorkspace } from "../leaving";
import { stepBack } from "../results/history";
import { isNarrow } from "../screen";
import { HidePreviews } from "../settings";
import { SignedBadge } from "../signatures/signed_badge";
import { type Drawer, isSheetUp, openDrawer, toggleDrawer, toggleSide } from "./drawers";
import { MoreMenu } from "./more_menu";

/** After the tool's title, in the one bar over the document. */
export function Toolbar() {
  if (!hasWorkspace()) return null;
  const entry = latestResult.value;
  const step = lastStep.value;
  // Any other tool shows what it is about to make, which a download would not hold.
  const isReading = currentTool.value?.panel === "reader";
  const outputs = isReading ? filesInHand.value.filter(({ picked }) => !picked) : [];
  const [first, another] = filesInHand.value;
  const count = filesInHand.value.length;
  const hasHistory = entry || undone.value.length > 0 || historyNotice.value;
  return (
    <>
      <DrawerButton drawer="files" icon={filesIcon} title={_("Your files")}>
        {first && !another ? shownName(first) : ngettext("{count} file", "{count} files", count)}
      </DrawerButton>
      {first && !another && openDrawer.value !== "files" && <SignedBadge file={first} />}
      <span class="push" />
      {step && !isNarrow.value && (
        <IconButton
          icon={undoIcon}
          label={_("Take back: {title}", { title: jobTitle(step.job) })}
          disabled={isRunning()}
          onClick={() => stepBack(step)}
        />
      )}
      {hasHistory && <DrawerButton drawer="history" icon={historyIcon} title={_("History")} />}
      {agentCalls.value.length > 0 && (
        <DrawerButton drawer="activity" icon={bot} title={_("Agent activity")} />
      )}
      {outputs.length > 0 && (
        <Button size="small" icon={downloadIcon} onClick={() => download(outputs)}>
          <span class="roomy-label">{_("Download")}</span>
        </Button>
      )}
      {!isNarrow.value && <HidePreviews />}
      {!isNarrow.value && <StartOver />}
      {!isNarrow.value && (
        <IconButton
          icon={panelIcon}
          label={_("Side panel")}
          aria-expanded={isSheetUp.value}
          onClick={toggleSide}
        />
      )}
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
