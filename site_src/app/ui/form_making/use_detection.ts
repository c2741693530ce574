import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../engine/engine";
import type { FieldPlan } from "../../engine/python_types";
import type { Box } from "../editor/model";
import type { FileProps } from "../file_panel";
import { newId } from "../marking/marks";
import { useAnswer } from "../viewer/use_answer";
import { type Field, withField } from "./fields";

/** While the option `detect` is on, by the button or by an agent, each page is searched for blanks. */
export function useDetection(
  props: FileProps<"make_form">,
  fields: Field[],
  commit: (fields: Field[]) => void,
) {
  const { tool, file, options, setOptions } = props;
  const isOn = options.detect === true;
  const [page, setPage] = useState(0);
  const [found, setFound] = useState<number | null>(null);
  const taken = useRef<string[]>([]);
  taken.current = fields.map(({ name }) => name);

  const answer = useAnswer(
    async (signal) => {
      if (!isOn) return null;
      const plans: FieldPlan[] = [];
      for (let page = 0; page < (file.pageCount ?? 1); page++) {
        setPage(page);
        const names = [...taken.current, ...plans.map(({ name }) => name)];
        plans.push(...(await ask(tool, "field_proposals", [file], { page, taken: names }, signal)));
      }
      return plans;
    },
    [file.id, isOn],
  );

  useEffect(() => {
    if (!answer.value || !isOn) return;
    const isFree = (plan: FieldPlan) =>
      !fields.some((field) => field.page === plan.page && overlap(field.box, plan.box));
    const added = answer.value.filter(isFree).map((plan) => ({ ...plan, id: newId() }));
    if (added.length) commit(fields.length ? added.reduce(withField, fields) : added);
    setFound(added.length);
    setOptions({ detect: false });
  }, [answer.value]);

  const toggle = () => {
    setFound(null);
    setOptions({ detect: !isOn });
  };
  return { isOn, page, found, answer, toggle };
}

function overlap(one: Box, other: Box): boolean {
  const meet = (start: "left" | "top", length: "width" | "height") =>
    one[start] < other[start] + other[length] && other[start] < one[start] + one[length];
  return meet("left", "width") && meet("top", "height");
}
