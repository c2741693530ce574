import type { Box } from "../editor/model";

/** What `find_matches` of `redact_pdf` reports about one file. Pages count from 0. */
export interface Findings {
  matches: Match[];
  /** Single words of the terms. They stay unless the person adds them. */
  possible: Match[];
  unsearched_pages: number[];
  ocr_pages: number[];
  /** Matches that have no place on a page, such as those in bookmarks. */
  elsewhere: number;
  name_holds_term: boolean;
}

export interface Match {
  id: string;
  page: number;
  /** One for each line. */
  boxes: Box[];
  text: string;
}

export interface Area {
  page: number;
  box: Box;
}
