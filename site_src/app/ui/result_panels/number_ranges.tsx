/** The numbers that each file was given, above the usual preview. */

import { _ } from "../../engine/i18n";
import type { ResultPanelProps } from "../panels";
import { PagePreview } from "../viewer/page_preview";

export default function NumberRanges({ result }: ResultPanelProps<"add_page_numbers">) {
  const ranges = result.reports;
  return (
    <div class="stack">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="number-ranges" aria-label={_("The numbers of each file")} tabIndex={0}>
        <table>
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
                <th scope="row">
                  <bdi>{name}</bdi>
                </th>
                <td>
                  <bdi>{first}</bdi>
                </td>
                <td>
                  <bdi>{last}</bdi>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <PagePreview files={result.outputs} />
    </div>
  );
}
