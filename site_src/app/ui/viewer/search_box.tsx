import chevronDown from "lucide-static/icons/chevron-down.svg";
import chevronUp from "lucide-static/icons/chevron-up.svg";
import searchIcon from "lucide-static/icons/search.svg";
import { useEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { Icon } from "../components/icon";
import { UNOBSERVED } from "../file_panel";
import { positionOf, type Search } from "./use_search";

export function SearchBox({ search }: { search: Search }) {
  const field = useRef<HTMLInputElement>(null);
  // The browser's own search would find only the few pages that are near the screen.
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isFind = (event.ctrlKey || event.metaKey) && event.key === "f";
      if (!isFind || document.activeElement === field.current) return;
      event.preventDefault();
      field.current?.focus();
      field.current?.select();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.isComposing) search.step(event.shiftKey ? -1 : 1);
  };
  return (
    <div
      class={
        search.query ? "viewer-controls viewer-search active" : "viewer-controls viewer-search"
      }
    >
      <Icon svg={searchIcon} />
      <input
        {...UNOBSERVED}
        ref={field}
        class="input"
        type="search"
        enterKeyHint="search"
        aria-label={_("Search the document")}
        placeholder={_("Search")}
        value={search.query}
        onInput={(event) => search.setQuery(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span class="muted" role="status">
        {search.query.trim() && tally(search)}
      </span>
      {search.hits.length > 0 && (
        <>
          <IconButton
            icon={chevronUp}
            label={_("Previous match")}
            onClick={() => search.step(-1)}
          />
          <IconButton icon={chevronDown} label={_("Next match")} onClick={() => search.step(1)} />
        </>
      )}
    </div>
  );
}

function tally({ hits, state, current }: Search): string {
  if (state === "no_text") return _("No text: use OCR");
  if (hits.length === 0) return state === "reading" ? _("Searching…") : _("Not found");
  const count = _("{number} of {count}", {
    number: positionOf(current, hits) + 1,
    count: hits.length,
  });
  return state === "reading" ? `${count}…` : count;
}
