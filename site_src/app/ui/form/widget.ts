import type { Field } from "../../engine/manifest";
import type { WorkFile } from "../../workspace/model";
import type { Caption } from "../components/field";

export interface WidgetProps {
  field: Field;
  caption: Caption;
  value: unknown;
  /** The files that the tool would run on, where they are known. */
  targets?: WorkFile[];
  onChange(value: unknown): void;
}
