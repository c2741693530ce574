import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { LetterStyle, ShownPassage } from "../../engine/python_types";
import { groundFor } from "../editor/ground";
import type { PageView } from "../editor/model";
import { inPixels } from "../viewer/pixels";
import type { Selection } from "./use_edits";

/** In CSS pixels. Smaller text is typed in a card under its paragraph. */
const LEAST_LEGIBLE = 9;
const STAND_INS: Record<string, string> = {
  Arimo: "Arial, Helvetica, 'Liberation Sans'",
  Tinos: "'Times New Roman', Times, 'Liberation Serif'",
  Cousine: "'Courier New', 'Liberation Mono'",
  Carlito: "Calibri, Carlito",
  Caladea: "Cambria, Caladea",
  sans: "sans-serif",
  serif: "serif",
  mono: "monospace",
};

interface TypingBoxProps {
  passage: ShownPassage;
  view: PageView;
  start: NonNullable<Selection["typing"]>;
  onInput(text: string): void;
  onEscape(): void;
  onBlur(): void;
}

/** The browser owns what is in it, so its caret, its undo and every keyboard work as anywhere. */
export function TypingBox({ passage, view, start, ...props }: TypingBoxProps) {
  const field = useRef<HTMLDivElement>(null);
  const [first] = useState(passage);
  const [hasCaret, setHasCaret] = useState(false);
  const look = usualLook(first);
  const { scale } = view;
  const isCard = hasCaret && (look.size * scale < LEAST_LEGIBLE || !first.is_level);

  useLayoutEffect(() => {
    const element = field.current as HTMLDivElement;
    element.append(...first.spans.map(([text, own]) => spanOf(text, own, look)));
    element.focus({ preventScroll: true });
    placeCaret(element, start);
    setHasCaret(true);
  }, []);
  useLayoutEffect(() => {
    if (isCard) field.current?.scrollIntoView({ block: "nearest" });
  }, [isCard]);

  const { left, top, width, height } = first.box;
  const lead = (first.leading - look.size) / 2;
  const inPlace = {
    ...inPixels({
      left: left * scale,
      top: (top - lead) * scale,
      width: width * scale,
      minHeight: (height + 2 * lead) * scale,
      fontSize: look.size * scale,
      lineHeight: first.leading * scale,
      paddingLeft: Math.max(-first.indent, 0) * scale,
      textIndent: first.indent * scale,
    }),
    textAlign: first.alignment,
  };
  const below = inPixels({ top: (passage.box.top + passage.box.height) * scale });
  return (
    // biome-ignore lint/a11y/useSemanticElements: a textarea has only one style
    <div
      ref={field}
      class={`typing-box ${isCard ? "as-card" : ""} ${groundFor(look.colour)}`}
      style={{ ...styleOf(look), ...(isCard ? below : inPlace) }}
      contentEditable="plaintext-only"
      role="textbox"
      tabIndex={0}
      aria-multiline
      aria-label={_("Text")}
      spellcheck={false}
      dir="auto"
      // biome-ignore lint/performance/useDomNodeTextContent: a browser may end a line with a <br>
      onInput={({ currentTarget }) => props.onInput(currentTarget.innerText.replace(/\n+$/, ""))}
      onKeyDown={(event) => event.key === "Escape" && !event.isComposing && props.onEscape()}
      onBlur={() => document.hasFocus() && props.onBlur()}
    />
  );
}

function usualLook({ spans }: ShownPassage): LetterStyle {
  return spans.reduce((most, span) => (span[0].length > most[0].length ? span : most))[1];
}

function styleOf({ families, colour, is_bold, is_italic }: LetterStyle) {
  return {
    fontFamily: families.map((name) => STAND_INS[name] ?? JSON.stringify(name)).join(),
    fontWeight: is_bold ? "700" : "400",
    fontStyle: is_italic ? "italic" : "normal",
    color: `rgb(${colour.map((part) => part * 255).join()})`,
  };
}

function spanOf(text: string, look: LetterStyle, usual: LetterStyle): HTMLElement {
  const span = Object.assign(document.createElement("span"), { textContent: text });
  Object.assign(span.style, styleOf(look), { fontSize: `${look.size / usual.size}em` });
  return span;
}

function placeCaret(element: HTMLElement, start: TypingBoxProps["start"]): void {
  const selection = getSelection();
  const range = start === "end" ? null : document.caretRangeFromPoint?.(start.x, start.y);
  const position = start === "end" ? null : document.caretPositionFromPoint?.(start.x, start.y);
  const node = position?.offsetNode ?? range?.startContainer;
  if (node && element.contains(node)) {
    selection?.collapse(node, position?.offset ?? range?.startOffset);
  } else {
    selection?.selectAllChildren(element);
    selection?.collapseToEnd();
  }
}
