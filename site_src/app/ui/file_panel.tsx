import type { ComponentType } from "preact";
import { useRef, useState } from "preact/hooks";
import { _ } from "../engine/i18n";
import type { ToolName } from "../engine/manifest";
import type { ToolOptions } from "../engine/python_types";
import type { WorkFile } from "../workspace/model";
import { previewsHidden } from "../workspace/session";
import { Callout } from "./components/callout";
import type { PanelProps } from "./panels";
import { useFileChoice } from "./viewer/file_choice";

const MOST_UNDOS = 100;

export interface FileProps<Name extends ToolName> extends PanelProps<Name> {
  file: WorkFile;
}

/** A panel that shows one file's own words at a time, and so nothing while previews are hidden. */
export function filePanel<Name extends ToolName>(
  Content: ComponentType<FileProps<Name>>,
): ComponentType<PanelProps<Name>> {
  return (props) => {
    const [file, chooser] = useFileChoice(props.files);
    if (previewsHidden.value) {
      return (
        <Callout>{_("Previews are hidden. Show them again to see what is in this file.")}</Callout>
      );
    }
    return (
      <div class="stack">
        {chooser}
        <Content key={file.id} {...props} file={file} />
      </div>
    );
  };
}

/** Undefined takes the value away. */
export type Stored<Value> = [Value | undefined, (value: Value | undefined) => void];

type EntryOf<ByFile> = ByFile extends Record<string, infer Entry> ? Entry : never;

/** As much of `FileProps` as says which options there are. */
export interface HoldingProps<Held> {
  file: WorkFile;
  options: Held;
  setOptions(patch: object): void;
}

/**
 * The file's entry in an option that is keyed by file id, and the way to change it. An editor
 * that keeps more there than Python reads, such as ids, states that as `Stored<its own type>`.
 */
export function valueOnFile<
  Held,
  Option extends keyof Held,
  Value extends Partial<EntryOf<Held[Option]>> = EntryOf<Held[Option]>,
>({ options, setOptions, file }: HoldingProps<Held>, name: Option): Stored<Value> {
  const byFile = options[name] as Record<string, Value>;
  const store = (value?: Value) => setOptions({ [name]: { ...byFile, [file.id]: value } });
  return [byFile[file.id], store];
}

/**
 * `commit` stores a value as one step, and commits in a row with the same `run`, such as the
 * letters of one title, share a step. `undo` is null while there is no step to take back.
 */
export function useUndo<Value>(value: Value, store: (value: Value) => void) {
  const [earlier, setEarlier] = useState<Value[]>([]);
  const [later, setLater] = useState<Value[]>([]);
  const lastRun = useRef<string>(undefined);
  const commit = (next: Value, run?: string) => {
    if (!run || run !== lastRun.current) setEarlier([...earlier.slice(-MOST_UNDOS), value]);
    lastRun.current = run;
    setLater([]);
    store(next);
  };
  const undo = () => {
    lastRun.current = undefined;
    store(earlier.at(-1) as Value);
    setEarlier(earlier.slice(0, -1));
    setLater([...later, value]);
  };
  const redo = () => {
    store(later.at(-1) as Value);
    setLater(later.slice(0, -1));
    setEarlier([...earlier, value]);
  };
  const forget = () => {
    setEarlier([]);
    setLater([]);
  };
  return { commit, forget, undo: earlier.length ? undo : null, redo: later.length ? redo : null };
}

/** The panel's props, in which each change to the named options is a step that can be undone. */
export function useUndoable<Name extends ToolName>(
  props: FileProps<Name>,
  names: readonly (keyof ToolOptions[Name])[],
) {
  const held: Partial<ToolOptions[Name]> = {};
  for (const name of names) held[name] = props.options[name];
  const { commit, ...history } = useUndo(held, props.setOptions);
  const setOptions = (patch: typeof held) => commit({ ...held, ...patch });
  return [{ ...props, setOptions }, history] as const;
}

/** Some browsers send what is typed to a server to check its spelling, or keep it to suggest. */
export const UNOBSERVED = { autocomplete: "off", spellcheck: false, dir: "auto" } as const;
