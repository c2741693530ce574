import gripIcon from "lucide-static/icons/grip-vertical.svg";
import cross from "lucide-static/icons/x.svg";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { _, ngettext, say } from "../../engine/i18n";
import { removeFile } from "../../workspace/removal";
import { announce } from "../announcer";
import { IconButton } from "../components/button";
import { describeFiles, shownName } from "../files/facts";
import { inOneLine } from "../format";
import { mayRemove } from "../leaving";
import { Thumbnail } from "../viewer/thumbnail";
import type { Share } from "./use_shares";

const PICTURE_SIZE = 168;

interface FileCardProps {
  share: Share;
  index: number;
  count: number;
  range: string;
  classes: string;
  onRange(range: string): void;
  onMove(index: number): void;
}

/** One file of a merge: the first page that it gives, and which pages those are. */
export function FileCard({ share, index, count, range, classes, onRange, onMove }: FileCardProps) {
  const { file, pages } = share;
  const name = shownName(file);
  const factsId = useId();
  const problem = share.problem ?? (file.state === "unreadable" ? file.problem : null);
  const moving = useRef<HTMLElement | null>(null);
  // Moving an element in the DOM takes the focus away from it.
  useLayoutEffect(() => {
    moving.current?.focus();
    moving.current = null;
  }, [index]);

  const onKeyDown = (event: KeyboardEvent) => {
    const [before, after] = [index - 1, index + 1];
    const keys = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after };
    const to = { ...keys, Home: 0, End: count - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to === index || to < 0 || to >= count) return;
    moving.current = event.currentTarget as HTMLElement;
    onMove(to);
  };
  const remove = (button: HTMLElement) => {
    if (!mayRemove(file)) return;
    const card = button.closest("li");
    const neighbour = card?.nextElementSibling ?? card?.previousElementSibling;
    neighbour?.querySelector("button")?.focus();
    removeFile(file.id);
    announce(_("{name} was removed.", { name }));
  };

  return (
    <li class={`file-card ${classes}`} data-tile={index}>
      <div class="file-card-head">
        <IconButton
          class="icon-only grid-handle"
          icon={gripIcon}
          label={_("Move {name}: drag, or use the arrow keys", { name })}
          onKeyDown={onKeyDown}
        />
        <span class="file-card-place">{index + 1}</span>
        <IconButton
          icon={cross}
          label={_("Remove {name}", { name })}
          onClick={(event) => remove(event.currentTarget)}
        />
      </div>
      <Thumbnail key={pages?.[0] ?? 0} file={file} page={pages?.[0] ?? 0} size={PICTURE_SIZE} />
      <p class="file-card-name" title={name}>
        <bdi>{name}</bdi>
      </p>
      <p id={factsId} class={problem ? "field-error" : "muted"} dir="auto">
        {problem ? say(problem.message) : factsOf(share, range)}
      </p>
      <input
        class="input"
        dir="auto"
        autocomplete="off"
        aria-label={_("Pages of {name}", { name })}
        aria-describedby={factsId}
        aria-invalid={share.problem !== null}
        placeholder={_("All pages")}
        value={range}
        onInput={({ currentTarget }) => onRange(currentTarget.value)}
      />
    </li>
  );
}

function factsOf({ file, pages, isPadded }: Share, range: string): string {
  if (file.state === "loading") return _("Reading…");
  if (file.state === "locked") return _("Locked");
  const total = file.pageCount;
  const taken =
    range.trim() && pages && total
      ? ngettext("{count} page of {total}", "{count} pages of {total}", pages.length, { total })
      : describeFiles([file]);
  return inOneLine([taken, isPadded && _("then a blank page")]);
}
