import chevronUp from "lucide-static/icons/chevron-up.svg";
import { useEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import { latestResult } from "../../workspace/history";
import { activeJob, attention, awaitedTool } from "../../workspace/jobs";
import { Icon } from "../components/icon";
import { Files } from "../files/file_list";
import { ToolForm } from "../form/tool_form";
import { hasWorkspace } from "../leaving";
import { isResultInFront, latestSetback } from "../outcome_in_view";
import { History } from "../results/history";
import { Remarks } from "../results/remarks";
import { RecentResult, Result } from "../results/result";
import { CameraButton } from "../scanning/camera_button";
import { isNarrow } from "../screen";
import { Activity } from "../status/activity";
import { isSheetUp, leadsOnPhone, openDrawer, setSheet } from "./drawers";
import { hasSelection, SelectionSlot } from "./selection";
import { Suggestions } from "./suggestions";

const SWIPE_PIXELS = 24;

/** Beside the document, or in a sheet under it: an open drawer, the result, and the settings. */
export function Side({ tool }: { tool: Tool }) {
  const entry = latestResult.value;
  const isInFront = entry && isResultInFront(tool);
  const isOpen = hasWorkspace();
  const drawer = isOpen ? openDrawer.value : "activity";
  const faultyOption = latestSetback(tool)?.problem.option;
  useEffect(() => void (faultyOption && setSheet(true)), [faultyOption]);
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => content.current?.scrollTo(0, 0), [drawer, isInFront]);
  const isSelected = hasSelection();
  useEffect(() => void (isSelected && !isNarrow.value && setSheet(true)), [isSelected]);
  const isReading = tool.panel === "reader" && awaitedTool(activeJob.value) !== tool;
  const classes = ["side-content", !isSheetUp.value && "lowered", leadsOnPhone(tool) && "leading"];

  return (
    <>
      {isOpen && isNarrow.value && <Handle />}
      <SelectionSlot />
      <div ref={content} class={classes.filter(Boolean).join(" ")}>
        {isOpen && drawer === "files" && <Files tool={tool} />}
        {drawer === "history" && <History />}
        {isOpen && drawer === "activity" && <Activity hasSwitchNearby />}
        {isInFront && <Result key={entry.job.id} entry={entry} />}
        {!isInFront && attention.value?.spot === "download" && <RecentResult />}
        {!isInFront && entry && <Remarks result={entry.result} isFolded />}
        {tool.takesPhotos && !isInFront && <CameraButton />}
        {!isInFront && (isReading ? <Suggestions /> : <ToolForm tool={tool} />)}
        {!isOpen && <Activity />}
      </div>
    </>
  );
}

function Handle() {
  const pressedAt = useRef<number | null>(null);
  const isUp = isSheetUp.value;
  const onPointerUp = ({ clientY }: PointerEvent) => {
    const moved = clientY - (pressedAt.current ?? clientY);
    if (Math.abs(moved) > SWIPE_PIXELS) setSheet(moved < 0);
  };
  return (
    <button
      type="button"
      class="sheet-handle"
      aria-expanded={isUp}
      onPointerDown={({ clientY }) => {
        pressedAt.current = clientY;
      }}
      onPointerUp={onPointerUp}
      onClick={() => setSheet(!isUp)}
    >
      <Icon svg={chevronUp} />
      {isUp ? _("Show more of the document") : _("Settings and next steps")}
    </button>
  );
}
