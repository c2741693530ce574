/** The one row of controls over an editor's pages. */

import redoIcon from "lucide-static/icons/redo-2.svg";
import undoIcon from "lucide-static/icons/undo-2.svg";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";

const TYPED_IN = "textarea, [contenteditable], input:not([type=radio], [type=checkbox])";

export interface History {
  undo: (() => void) | null;
  redo: (() => void) | null;
}

interface EditorBarProps {
  history: History;
  tools?: ComponentChildren;
  /** On a phone it has a row of its own, if there are tools too. */
  children?: ComponentChildren;
}

export function EditorBar({ history, tools, children }: EditorBarProps) {
  return (
    <div class="editor-bar">
      {tools && <div class="editor-bar-tools">{tools}</div>}
      {children && <div class="editor-bar-context">{children}</div>}
      <UndoButtons {...history} />
    </div>
  );
}

interface ToolButtonsProps<Name> {
  tools: [name: Name, label: string, icon: string][];
  value: Name;
  onChange(name: Name): void;
}

export function ToolButtons<Name>({ tools, value, onChange }: ToolButtonsProps<Name>) {
  return (
    <>
      {tools.map(([name, label, icon]) => (
        <IconButton
          key={label}
          {...{ label, icon }}
          aria-pressed={name === value}
          onClick={() => onChange(name)}
        />
      ))}
    </>
  );
}

/** The usual keys work too, except in text, which the browser undoes by itself. */
export function UndoButtons({ undo, redo }: History) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const key = event.key?.toLowerCase();
      const isOurs = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
      if (!isOurs || (event.target as Element).closest?.(TYPED_IN)) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)?.();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [undo, redo]);
  return (
    <div class="editor-bar-history">
      <IconButton icon={undoIcon} label={_("Undo")} disabled={!undo} onClick={() => undo?.()} />
      <IconButton icon={redoIcon} label={_("Redo")} disabled={!redo} onClick={() => redo?.()} />
    </div>
  );
}
