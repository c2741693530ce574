import fileBadge from "lucide-static/icons/file-badge.svg";
import { toolNamed } from "../../engine/catalogue";
import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { Icon } from "../components/icon";
import { pageUrl } from "../router";

/** It says that there is a signature, and leaves the verdict to the tool that it leads to. */
export function SignedBadge({ file }: { file: WorkFile }) {
  const checker = toolNamed("check_signatures");
  if (!file.signaturesPermit || !checker) return null;
  return (
    <a
      class="badge accent signed-badge"
      href={pageUrl(checker.url)}
      title={_("This file has a digital signature. Check whether it holds.")}
    >
      <Icon svg={fileBadge} />
      <span class="roomy-label">{_("Has a signature")}</span>
    </a>
  );
}
