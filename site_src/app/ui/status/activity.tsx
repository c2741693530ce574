/** Every call that an agent makes, with all that it was told in return. */

import bot from "lucide-static/icons/bot.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { agentCalls } from "../../workspace/activity";
import type { AgentCall } from "../../workspace/model";
import { Capped } from "../components/capped";
import { Card } from "../components/card";
import { Icon } from "../components/icon";
import { HidePreviews } from "../settings";

const CALLS_AT_FIRST = 20;
const TONES: Record<string, string> = {
  done: "success",
  error: "danger",
  refused: "danger",
  partial: "warning",
  needs_user: "warning",
};

export function Activity({ hasSwitchNearby }: { hasSwitchNearby?: boolean }) {
  const calls = agentCalls.value.toReversed();
  if (!calls.length) return null;
  return (
    <Card id="activity" title={_("Agent activity")} actions={!hasSwitchNearby && <HidePreviews />}>
      <p class="field-hint">{_("Each call, newest first, and all that the agent was told.")}</p>
      <Capped items={calls} limit={CALLS_AT_FIRST}>
        {(shown) => (
          <ol class="calls">
            {shown.map((call, index) => (
              <Call key={call.id} call={call} isLatest={index === 0} />
            ))}
          </ol>
        )}
      </Capped>
    </Card>
  );
}

/** In the masthead, because the panel itself may be out of view. */
export function ActivityLink() {
  const calls = agentCalls.value;
  if (!calls.length) return null;
  return (
    <a class="agent-link" href="#activity" title={_("Agent activity")}>
      <Icon svg={bot} />
      <span class="roomy-label">{_("Agent activity")}</span>
    </a>
  );
}

function Call({ call, isLatest }: { call: AgentCall; isLatest: boolean }) {
  const [chosen, choose] = useState<boolean | null>(null);
  const isOpen = chosen ?? isLatest;
  const status = (call.reply as { status: string } | null)?.status;
  return (
    <li>
      <details
        class="fold"
        open={isOpen}
        onToggle={({ currentTarget }) => currentTarget.open !== isOpen && choose(!isOpen)}
      >
        <summary>
          <span class="muted">#{call.id}</span>
          <code>{call.tool}</code>
          <span class={`badge ${TONES[status ?? ""] ?? "accent"}`}>{status ?? _("Working…")}</span>
        </summary>
        <dl>
          <dt>{_("Input")}</dt>
          <dd>
            <pre>{JSON.stringify(call.input, null, 2)}</pre>
          </dd>
          <dt>{_("Reply")}</dt>
          <dd>
            <pre>{status ? JSON.stringify(call.reply, null, 2) : "…"}</pre>
          </dd>
        </dl>
      </details>
    </li>
  );
}
