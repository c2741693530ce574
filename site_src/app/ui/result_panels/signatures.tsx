import { _ } from "../../engine/i18n";
import type { SignatureSummary } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Callout } from "../components/callout";
import { shownName } from "../files/facts";
import type { ResultPanelProps } from "../panels";

/** What was found of each signature. */
export default function SignaturesPanel({ result }: ResultPanelProps<"check_signatures">) {
  if (previewsHidden.value)
    return <p class="well muted viewer-nothing">{_("Previews are hidden.")}</p>;
  return (
    <div class="stack signature-reports">
      {result.reports.map(({ file, signatures }) => {
        const input = result.inputs.find(({ id }) => id === file);
        return (
          <section key={file} class="stack">
            <h3>
              <bdi>{input && shownName(input)}</bdi>
            </h3>
            {signatures.map((signature) => (
              <Signature key={signature.title} {...signature} />
            ))}
            {signatures.length === 0 && (
              <Callout>
                {_("This file has no digital signature. A picture of a signature is not one.")}
              </Callout>
            )}
          </section>
        );
      })}
      <p class="muted">
        {_(
          "Revocation was not checked, as that needs the network. A signature shows which key signed which bytes, and not that the signer read them or is bound by them.",
        )}
      </p>
    </div>
  );
}

function Signature({ title, standing, tone, is_verified, findings }: SignatureSummary) {
  return (
    <article class="signature-summary">
      <header class="row">
        <h4>{title}</h4>
        <span class={`badge ${tone}`}>{standing}</span>
        <span class={`badge ${is_verified ? "success" : "warning"}`}>
          {is_verified ? _("Signer trusted") : _("Signer not verified")}
        </span>
      </header>
      <dl>
        {findings.map((finding) => (
          <div key={finding.label} data-tone={finding.tone}>
            <dt>{finding.label}</dt>
            <dd>{finding.text}</dd>
          </div>
        ))}
      </dl>
    </article>
  );
}
