import circleAlert from "lucide-static/icons/circle-alert.svg";
import circleCheck from "lucide-static/icons/circle-check.svg";
import info from "lucide-static/icons/info.svg";
import triangleAlert from "lucide-static/icons/triangle-alert.svg";
import type { ComponentChildren } from "preact";
import { say } from "../../engine/i18n";
import type { Notice, Tone } from "../../engine/outcomes";
import { previewsHidden } from "../../workspace/session";
import { Icon } from "./icon";

export const TONE_ICONS = {
  info,
  warning: triangleAlert,
  danger: circleAlert,
  success: circleCheck,
};

interface CalloutProps {
  tone?: Tone;
  children?: ComponentChildren;
}

export function Callout({ tone = "info", children }: CalloutProps) {
  return (
    <div class={`callout ${tone}`}>
      <Icon svg={TONE_ICONS[tone]} />
      <div class="callout-body">{children}</div>
    </div>
  );
}

interface OutcomeProps extends CalloutProps {
  of: Notice;
  heading?: string;
}

/** A notice or a problem from the engine, with the detail that only the person may read. */
export function Outcome({ of, tone, heading, children }: OutcomeProps) {
  return (
    <Callout tone={tone ?? ("status" in of ? "danger" : (of.tone ?? "warning"))}>
      {heading && <strong>{heading}</strong>}
      <p>{say(of.message)}</p>
      {of.detail && !previewsHidden.value && <p class="muted">{say(of.detail)}</p>}
      {children}
    </Callout>
  );
}
