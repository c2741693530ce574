import type { ComponentProps } from "preact";
import { Icon } from "./icon";

interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "size" | "role"> {
  kind?: "plain" | "primary" | "quiet" | "danger";
  size?: "small" | "medium" | "large";
  icon?: string;
  class?: string;
}

export function Button({ kind, size, icon, class: extra, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={["button", kind, size, extra].filter(Boolean).join(" ")} {...rest}>
      {icon && <Icon svg={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: string; label: string }) {
  return (
    <Button
      kind="quiet"
      size="small"
      class="icon-only"
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}
