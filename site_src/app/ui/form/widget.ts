import type { Field } from "../../engine/manifest";
import type { Caption } from "../components/field";

export interface WidgetProps {
  field: Field;
  caption: Caption;
  value: unknown;
  onChange(value: unknown): void;
}
