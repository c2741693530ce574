/** Every call of an agent with its exact reply, so that the person sees all that it was told. */

import { signal } from "@preact/signals";
import type { AgentCall } from "./model";

const MOST_CALLS_KEPT = 500;

export const agentAvailable = "modelContext" in document;
export const agentCalls = signal<AgentCall[]>([]);

/** Returns the function that adds the reply. */
export function logCall(tool: string, input: unknown): (reply: unknown) => void {
  const id = (agentCalls.peek().at(-1)?.id ?? 0) + 1;
  agentCalls.value = [...agentCalls.peek(), { id, tool, input, reply: null }].slice(
    -MOST_CALLS_KEPT,
  );
  return (reply) => {
    agentCalls.value = agentCalls
      .peek()
      .map((call) => (call.id === id ? { ...call, reply } : call));
  };
}
