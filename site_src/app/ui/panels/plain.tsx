import type { PanelProps } from "../panels";
import { PagePreview } from "../viewer/page_preview";

/** For a tool that names no panel. */
export default function Plain({ files }: PanelProps) {
  return <PagePreview files={files} />;
}
