import ellipsis from "lucide-static/icons/ellipsis-vertical.svg";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { StartOver } from "../files/file_list";
import { pageUrl } from "../router";
import { isNarrow } from "../screen";
import { HidePreviews, KeepWork } from "../settings";

/** What the masthead and the footer offer, while the document has their room. */
export function MoreMenu() {
  const languages = [...document.querySelectorAll<HTMLAnchorElement>(".languages a")];
  return (
    <>
      <IconButton icon={ellipsis} label={_("More")} popovertarget="more" />
      <div id="more" class="more-menu" popover="auto">
        <a href={pageUrl("")}>{_("All tools")}</a>
        <a href={pageUrl("workflows/")}>{_("Workflows")}</a>
        <a href={pageUrl("privacy/")}>{_("Privacy")}</a>
        {languages
          .filter((link) => link.lang !== document.documentElement.lang)
          .map(({ href, lang, text }) => (
            <a key={lang} {...{ href, lang }}>
              {text}
            </a>
          ))}
        <hr />
        {isNarrow.value && <HidePreviews />}
        <KeepWork />
        {isNarrow.value && <StartOver />}
      </div>
    </>
  );
}
