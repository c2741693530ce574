import { linksOn } from "../../engine/display/contents";
import type { Destination } from "../../engine/display/destinations";
import type { EngineFile } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import type { FilePage } from "./page_list";
import { inShares } from "./pixels";
import { useAnswer } from "./use_answer";

interface LinkLayerProps extends FilePage<EngineFile> {
  /** Clockwise degrees. */
  turn: number;
  onFollow(dest: Destination): void;
}

/** An outside link opens in another tab, as leaving this one would lose the files. */
export function LinkLayer({ file, page, turn, onFollow }: LinkLayerProps) {
  const links = useAnswer(() => linksOn(file, page, turn), [file.id, page, turn]);
  return (
    <>
      {links.value?.map(({ box, url, dest = null }, at) => {
        const shared = { class: "viewer-link", style: inShares(box) };
        return url ? (
          <a key={at} {...shared} href={url} title={url} target="_blank" rel="noreferrer">
            <span class="visually-hidden">{url}</span>
          </a>
        ) : (
          <button
            key={at}
            {...shared}
            type="button"
            aria-label={_("Link within the document")}
            onClick={() => onFollow(dest)}
          />
        );
      })}
    </>
  );
}
