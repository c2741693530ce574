import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { Callout, Outcome } from "../components/callout";
import type { Answer } from "./use_answer";

/** Why a preview is missing. Wrong options are mended in the form, anything else by a retry. */
export function Failure({
  of: answer,
}: {
  of: Pick<Answer<unknown>, "failed" | "problem" | "retry">;
}) {
  if (!answer.failed) return null;
  const { problem } = answer;
  if (!problem) return <Callout>{_("This file has no preview.")}</Callout>;
  if (problem.code === "invalid_input" || problem.status === "refused") {
    return <Outcome of={problem} tone="warning" />;
  }
  return (
    <Outcome of={problem}>
      <Button size="small" onClick={answer.retry}>
        {_("Try again")}
      </Button>
    </Outcome>
  );
}
