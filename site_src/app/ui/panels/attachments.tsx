import paperclip from "lucide-static/icons/paperclip.svg";
import { _ } from "../../engine/i18n";
import { Callout } from "../components/callout";
import { Capped } from "../components/capped";
import { Icon } from "../components/icon";
import { Busy } from "../components/progress";
import { type FileProps, filePanel } from "../file_panel";
import { formatSize } from "../format";
import { Failure } from "../viewer/failure";
import { useQuery } from "../viewer/use_query";

export default filePanel(({ tool, file }: FileProps<"extract_attachments">) => {
  const answer = useQuery(tool, "attachments", file);
  if (answer.failed) return <Failure of={answer} />;
  if (!answer.value) return <Busy>{_("Looking for attachments…")}</Busy>;
  if (answer.value.length === 0) return <Callout>{_("This file has no attachments.")}</Callout>;
  return (
    <Capped items={answer.value} limit={50}>
      {(shown) => (
        <ul class="attachments">
          {shown.map(({ name, size, page }, index) => (
            <li key={index}>
              <Icon svg={paperclip} />
              <bdi>{name || _("Unnamed file")}</bdi>
              {page !== null && <span class="badge">{_("Page {page}", { page: page + 1 })}</span>}
              {size !== null && <span class="muted">{formatSize(size)}</span>}
            </li>
          ))}
        </ul>
      )}
    </Capped>
  );
});
