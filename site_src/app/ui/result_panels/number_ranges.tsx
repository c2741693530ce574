/** The numbers that each file was given, above the usual preview. */

import { _ } from "../../engine/i18n";
import type { NumberRange } from "../../engine/python_types";
import type { ResultPanelProps } from "../panels";
import { PagePreview } from "../viewer/page_preview";

export default function NumberRanges({ result }: ResultPanelProps) {
  const ranges = result.reports as NumberRange[];
  return (
    <div class="stack">
      <table class="number-ranges">
        <thead>
          <tr>
            <th scope="col">{_("File")}</th>
            <th scope="col">{_("First number")}</th>
            <th scope="col">{_("Last number")}</th>
          </tr>
        </thead>
        <tbody>
          {ranges.map(({ name, first, last }, index) => (
            <tr key={index}>
              <th scope="row">{name}</th>
              <td>{first}</td>
              <td>{last}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <PagePreview files={result.outputs} />
    </div>
  );
}
