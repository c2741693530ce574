import type { ResultPanelProps } from "../panels";
import { PagePreview } from "../viewer/page_preview";

/** For a tool that names no result panel. */
export default function Plain({ result }: ResultPanelProps) {
  return <PagePreview files={result.outputs} />;
}
