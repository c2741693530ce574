import arrowLeft from "lucide-static/icons/arrow-left.svg";
import arrowRight from "lucide-static/icons/arrow-right.svg";
import copy from "lucide-static/icons/copy.svg";
import filePlus from "lucide-static/icons/file-plus.svg";
import rotateCcw from "lucide-static/icons/rotate-ccw.svg";
import rotateCw from "lucide-static/icons/rotate-cw.svg";
import trash from "lucide-static/icons/trash-2.svg";
import { _, ngettext } from "../../engine/i18n";
import { Button, IconButton } from "../components/button";
import { type History, UndoButtons } from "../editor/bar";

export interface SheetActions {
  shift(step: number): void;
  turn(degrees: number): void;
  duplicate(): void;
  remove(): void;
  addBlank(): void;
}

interface OrganizeBarProps {
  /** How many pages the actions are for. */
  count: number;
  act: SheetActions;
  history: History;
  onReset(): void;
}

/** The count of what is selected, and beside it what can be done to that. */
export function OrganizeBar({ count, act, history, onReset }: OrganizeBarProps) {
  const button = (icon: string, label: string, onClick: () => void) => (
    <IconButton
      {...{ icon, label }}
      aria-disabled={count === 0}
      onClick={() => count > 0 && onClick()}
    />
  );
  return (
    <div class="grid-actions">
      <div class={count ? "grid-selection" : "grid-selection empty"}>
        <span class="grid-count" aria-live="polite" dir="auto">
          {ngettext("{count} selected", "{count} selected", count)}
        </span>
        {button(arrowLeft, _("Move earlier"), () => act.shift(-1))}
        {button(arrowRight, _("Move later"), () => act.shift(1))}
        {button(rotateCcw, _("Turn left"), () => act.turn(-90))}
        {button(rotateCw, _("Turn right"), () => act.turn(90))}
        {button(copy, _("Duplicate"), act.duplicate)}
        {button(trash, _("Delete"), act.remove)}
      </div>
      <IconButton icon={filePlus} label={_("Add a blank page")} onClick={act.addBlank} />
      <UndoButtons {...history} />
      <Button kind="quiet" size="small" onClick={onReset}>
        {_("Reset")}
      </Button>
    </div>
  );
}

/** Does what the key stands for, and claims it. */
export function actOnKey(event: KeyboardEvent, act: SheetActions, columns: number, count: number) {
  const plain = {
    r: () => act.turn(event.shiftKey ? -90 : 90),
    d: act.duplicate,
    b: act.addBlank,
    delete: act.remove,
    backspace: act.remove,
  };
  const modified = {
    arrowleft: () => act.shift(-1),
    arrowright: () => act.shift(1),
    arrowup: () => act.shift(-columns),
    arrowdown: () => act.shift(columns),
    home: () => act.shift(-count),
    end: () => act.shift(count),
  };
  const keys: Record<string, () => void> =
    event.altKey || event.ctrlKey || event.metaKey ? modified : plain;
  const action = keys[event.key.toLowerCase()];
  if (action) event.preventDefault();
  action?.();
}
