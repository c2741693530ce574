import { useEffect, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { searchTools } from "../../workspace/tool_search";
import { announce } from "../announcer";
import { ToolLink } from "../components/tool_link";
import { go, pageUrl } from "../router";

const TYPING_PAUSE_MS = 700;

/** The tools that match the search box, which is static HTML so that it paints at once. */
export function Matches() {
  const query = useSearchBox();
  const found = query ? searchTools(query) : [];
  const heading = found.length
    ? ngettext("{count} tool found", "{count} tools found", found.length, { count: found.length })
    : _("No tool matches “{query}”", { query });

  useEffect(() => {
    document.getElementById("catalogue")?.toggleAttribute("hidden", found.length > 0);
    const timer = query ? setTimeout(announce, TYPING_PAUSE_MS, heading) : undefined;
    return () => clearTimeout(timer);
  }, [query]);

  if (!query) return null;
  return (
    <section class="matches" aria-labelledby="matches">
      <h2 id="matches">{heading}</h2>
      {found.length ? (
        <ul class="tool-grid">
          {found.map((tool) => (
            <li key={tool.name}>
              <ToolLink tool={tool} />
            </li>
          ))}
        </ul>
      ) : (
        <p class="muted">{_("Try another word, or look through all the tools below.")}</p>
      )}
    </section>
  );
}

function useSearchBox(): string {
  const [query, setQuery] = useState("");
  useEffect(() => {
    const box = document.getElementById("search") as HTMLInputElement;
    const read = () => setQuery(box.value.trim());
    read();
    box.oninput = read;
    box.onkeydown = ({ key, isComposing }) => {
      const [best] =
        key === "Enter" && !isComposing && box.value.trim() ? searchTools(box.value) : [];
      if (best) go(new URL(pageUrl(best.url)));
    };
  }, []);
  return query;
}
