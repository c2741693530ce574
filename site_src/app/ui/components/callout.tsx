import circleAlert from "lucide-static/icons/circle-alert.svg";
import circleCheck from "lucide-static/icons/circle-check.svg";
import info from "lucide-static/icons/info.svg";
import triangleAlert from "lucide-static/icons/triangle-alert.svg";
import type { ComponentChildren } from "preact";
import { say } from "../../engine/i18n";
import type { Notice } from "../../engine/outcomes";
import { Icon } from "./icon";

const ICONS = { info, warning: triangleAlert, danger: circleAlert, success: circleCheck };

interface CalloutProps {
  tone?: keyof typeof ICONS;
  children?: ComponentChildren;
}

export function Callout({ tone = "info", children }: CalloutProps) {
  return (
    <div class={`callout ${tone}`}>
      <Icon svg={ICONS[tone]} />
      <div class="callout-body">{children}</div>
    </div>
  );
}

/** A notice or a problem from the engine, with the detail that only the person may read. */
export function Outcome({ of, tone, children }: CalloutProps & { of: Notice }) {
  return (
    <Callout tone={tone ?? ("status" in of ? "danger" : "warning")}>
      <p>{say(of.message)}</p>
      {of.detail && <p class="muted">{say(of.detail)}</p>}
      {children}
    </Callout>
  );
}
