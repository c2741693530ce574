import type { FormControl } from "../../engine/python_types";
import { type FileProps, useUndo, valueOnFile } from "../file_panel";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";
import { isToggle, type Value } from "./controls";

/** What the person has entered, and what the form's own scripts make of it. */
export function useValues(props: FileProps<"fill_form">) {
  const [entered = {}, store] = valueOnFile(props, "values");
  const { commit, ...history } = useUndo(entered, store);
  const answer = useQuery(props.tool, "workings", props.file, { values: entered }, TYPING_DELAY_MS);
  const workings = answer.failed ? undefined : answer.value;
  const last = Object.keys(entered).at(-1);
  /** Until the scripts have seen the newest entry, what they said of that field is stale. */
  const isSettled = (key: string) => !answer.loading || key !== last;
  const worked = <T>(byField: Record<string, T> | undefined, key: string) =>
    byField && isSettled(key) && Object.hasOwn(byField, key) ? byField[key] : undefined;
  const typed = ({ key, value }: FormControl) =>
    Object.hasOwn(entered, key) ? entered[key] : value;
  return {
    history,
    caveat: workings?.caveat,
    /** A box that is being typed into keeps the person's own letters. */
    valueOf: (control: FormControl, isTypedIn: boolean) =>
      ((isTypedIn && control.key === last ? undefined : worked(workings?.values, control.key)) ??
        typed(control)) as Value,
    formatted: ({ key }: FormControl) => worked(workings?.shown, key),
    rejection: ({ key }: FormControl) => worked(workings?.rejections, key),
    enter(control: FormControl, value: Value) {
      // Scripts see the entries in this order.
      const { [control.key]: _earlier, ...others } = entered;
      commit({ ...others, [control.key]: value }, isToggle(control) ? undefined : control.key);
    },
  };
}
