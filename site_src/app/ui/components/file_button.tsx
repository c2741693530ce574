import type { ComponentChildren } from "preact";
import { Button } from "./button";

interface FileButtonProps {
  icon: string;
  accept?: string;
  multiple?: boolean;
  onPick(picked: File[]): void;
  children: ComponentChildren;
}

/** Opens a picker of its own, for files that have a particular purpose. */
export function FileButton({ icon, accept = "", multiple = false, ...props }: FileButtonProps) {
  function pick() {
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept,
      multiple,
    });
    input.onchange = () => props.onPick([...(input.files ?? [])]);
    input.click();
  }
  return (
    <Button size="small" icon={icon} onClick={pick}>
      {props.children}
    </Button>
  );
}
