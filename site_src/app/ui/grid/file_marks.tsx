/** Telling apart the pages of several files in one grid. */

import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { shownName } from "../files/facts";
import type { FilePage } from "../viewer/page_list";
import type { GridPage } from "./model";

/** Far enough round the colour wheel that neighbours differ. */
const HUE_STEP = 137;

/** A, B, … Z, A2, B2: a letter, so that it is not taken for a page's number. */
export function FileMark({ index }: { index: number }) {
  const round = Math.floor(index / 26);
  return (
    <span class="grid-file-mark" style={{ "--hue": 275 + index * HUE_STEP }}>
      {String.fromCharCode(65 + (index % 26)) + (round ? round + 1 : "")}
    </span>
  );
}

export function Legend({ files }: { files: WorkFile[] }) {
  if (files.length < 2) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ul class="muted grid-legend" aria-label={_("Your files")} tabIndex={0}>
      {files.map((file, index) => (
        <li key={file.id}>
          <FileMark index={index} />
          <bdi class="grid-note">{shownName(file)}</bdi>
        </li>
      ))}
    </ul>
  );
}

/** The tile of a page, which goes by its number in its own file unless it is given another. */
export function markedPage(
  source: FilePage,
  files: WorkFile[],
  caption: string | number = source.page + 1,
  name = _("Page {page}", { page: caption }),
): GridPage {
  if (files.length < 2) return { source, label: name, caption };
  return {
    source,
    label: `${name} (${shownName(source.file)})`,
    caption: (
      <>
        <FileMark index={files.findIndex(({ id }) => id === source.file.id)} />
        {caption}
      </>
    ),
  };
}

export function blankPage(): GridPage {
  return { source: null, label: _("Blank page"), caption: _("Blank") };
}

export function unknownPage(): GridPage {
  return { source: undefined, label: _("Loading…"), caption: "" };
}
