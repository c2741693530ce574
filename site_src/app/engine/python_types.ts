// Written by `make generated`, from the Python types.

export interface Appending {
  change: string;
  unless: string | null;
}

export interface Bitmap {
  width: number;
  height: number;
  channels: number;
  pixels: Uint8Array<ArrayBuffer>;
}

export interface Bookmark {
  title: string;
  level: number;
  page: number | null;
  origin: number | null;
  top: number;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface BoxMark {
  kind: "box";
  thickness: number;
  is_round: boolean;
  page: number;
  box: Box;
  colour: string;
}

export interface BrowserTool {
  accepts: ("foreign" | "image" | "office" | "other" | "pdf" | "text")[];
  action: string;
  appends: Appending | null;
  asks: Question | null;
  category: string;
  chosenPages: "changed" | "removed" | "taken";
  definition: Definition;
  eachFile: boolean;
  exports: boolean;
  fields: FormField[];
  icon: string;
  implies: Record<string, Record<string, unknown>>;
  keepsBytes: boolean;
  keywords: string;
  leastPagesInShare: number | null;
  maxFiles: number | null;
  minFiles: number;
  name: string;
  panel: string | null;
  preloads: boolean;
  presets: PresetEntry[];
  removesLock: boolean;
  resultPanel: string | null;
  sharesBatches: boolean;
  summary: string;
  takesDamaged: boolean;
  takesPhotos: boolean;
  title: string;
  url: string;
  usuallyShares: boolean;
}

export interface Calculation {
  sheets: number;
  values: CellInput[];
  formulas: CellInput[];
}

export interface Catalogue {
  categories: CategoryName[];
  formats: FileFormat[];
  siteTools: Definition[];
  tools: BrowserTool[];
}

export interface CategoryName {
  name: string;
  title: string;
}

export interface CellBlock {
  row: number;
  column: number;
  rows: number;
  columns: number;
  width: number;
  height: number;
}

export interface CellInput {
  sheet: number;
  row: number;
  column: number;
  text: string;
}

export interface CellValue {
  kind: string;
  text: string;
}

export interface ChangeLocation {
  place: number;
  lead: string;
  boxes: Box[];
}

export interface Choice {
  label: string;
  value: string | number;
}

export interface ComparedPage {
  page: number;
  width: number;
  height: number;
  word_count: number;
  passages: string[];
  boxes: Box[];
  spots: ChangeLocation[];
}

export interface DecodedImage {
  height: number;
  pixels: Uint8Array<ArrayBuffer>;
  width: number;
}

export interface Definition {
  annotations: Record<string, boolean>;
  description: string;
  inputSchema: InputSchema;
  name: string;
  title: string;
}

export interface Difference {
  old: ComparedPage | null;
  new: ComparedPage | null;
  areas: Box[];
}

export interface DrawnPage {
  pictures: Uint8Array<ArrayBuffer>[];
  recording: string;
}

export interface EditedPage {
  passages: Record<string, ShownPassage>;
  patch: PreviewPatch;
}

export interface Facts {
  properties: Record<"author" | "keywords" | "language" | "subject" | "title", string[]>;
  creator: string;
  producer: string;
  created: string;
  modified: string;
  standards: string[];
  tagged: boolean;
  sizes: PageSize[];
  fonts: FontSummary[];
  protection: Protection | null;
}

export interface FieldPlan {
  kind: "choice" | "date" | "radio" | "signature" | "text" | "tick";
  page: number;
  box: Box;
  name: string;
  tooltip: string;
  value: string;
  choices: string[];
  date_format: "dd.mm.yyyy" | "dd/mm/yyyy" | "mm/dd/yyyy" | "yyyy-mm-dd";
  cells: number;
  is_multiline: boolean;
  is_required: boolean;
  has_border: boolean;
}

export interface FileFormat {
  extensions: string[];
  family: "foreign" | "image" | "office" | "other" | "pdf" | "text";
  kind: "image" | "other" | "pdf";
  label: string;
  name: string;
  signature: string | null;
}

export interface FontPlan {
  faces: PlannedFace[];
  fallbacks: string[];
  stand_ins: FontSubstitution[];
}

export interface FontSubstitution {
  names: string;
  family: string;
  extent: [number, number];
  has_same_widths: boolean;
  stretch: number;
}

export interface FontSummary {
  name: string;
  embedded: boolean;
}

export interface FormControl {
  key: string;
  kind: "button" | "check" | "combo" | "list" | "radio" | "signature" | "text";
  label: string;
  choice: string;
  value: string | string[];
  page: number;
  box: Box;
  turn: number;
  frame: WidgetFrame;
  ink: string;
  paper: string;
  readOnly: boolean;
  required: boolean;
  maxLength: number | null;
  options: [string, string][];
  editable: boolean;
  multiple: boolean;
  onState: string;
  symbol: [number, number][];
  round: boolean;
}

export interface FormField {
  accepts: ("image" | "other" | "pdf")[];
  access: "open" | "person" | "private";
  advanced: boolean;
  choices: Choice[];
  default: unknown;
  hint: string | null;
  integer: boolean;
  label: string;
  localDefaults: Record<string, unknown>;
  maximum: number | null;
  megabytes: boolean;
  members: string[];
  minimum: number | null;
  name: string;
  required: boolean;
  scope: "by_file" | "file" | "setting";
  searches: boolean;
  shownWhen: Record<string, unknown[]>;
  suffices: boolean;
  widget: "choice" | "choices" | "colour" | "file" | "files" | "length" | "lines" | "multiline" | "number" | "pages" | "pages_of_each" | "pairs" | "panel" | "password" | "slider" | "text" | "toggle";
}

export interface FormProposal {
  answers: ShownAnswer[];
  fields: ShownField[];
  row_count: number;
  places: ProposedPlace[];
  unmatched: string[];
  unsearched_pages: number[];
  ocr_pages: number[];
  share_searched: number;
  parts: ProposedPart[];
}

export interface HighlightMark {
  kind: "highlight";
  markup: "highlight" | "strike_out" | "underline";
  areas: [[number, number], [number, number], [number, number], [number, number]][];
  page: number;
  box: Box;
  colour: string;
}

export interface ImageMark {
  kind: "image";
  picture: string;
  page: number;
  box: Box;
  colour: string;
}

export interface InputSchema {
  additionalProperties: boolean;
  properties: Record<string, Record<string, unknown>>;
  required?: string[];
  type: "object";
}

export interface KeyBundle {
  certificates: Uint8Array<ArrayBuffer>[];
  keys: Uint8Array<ArrayBuffer>[];
}

export interface KeyScheme {
  hash: string;
  name: "ECDSA" | "RSA-PSS" | "RSASSA-PKCS1-v1_5";
  namedCurve?: string;
  saltLength?: number;
}

export interface LabelMark {
  kind: "label";
  text: string;
  style: "handwriting" | "sans";
  page: number;
  box: Box;
  colour: string;
}

export interface Landmark {
  wording: number;
  left: number;
  right: number;
  top: number;
}

export interface LayoutSettings {
  format: "docx" | "pptx" | "xlsx";
  fonts: FontPlan;
  max_pages: number;
  sheets_with_gridlines: number[];
}

export interface LetterStyle {
  families: string[];
  size: number;
  colour: [number, number, number];
  is_bold: boolean;
  is_italic: boolean;
}

export interface ListedAttachment {
  name: string;
  size: number | null;
  page: number | null;
}

export interface Mend {
  label: string;
  layout: Landmark[];
  spot: Spot;
}

export interface MendedPage {
  page: number;
  tables: TableArea[];
}

export interface NoteMark {
  kind: "note";
  text: string;
  page: number;
  box: Box;
  colour: string;
}

export interface NumberRange {
  name: string;
  first: string;
  last: string;
}

export interface OfficeLayout {
  pages: number[];
  sheets: SheetGrid[];
  unreadable: number;
}

export interface PageParts {
  passages: ShownPassage[];
  pictures: Box[];
  is_scan: boolean;
}

export interface PageReview {
  page: number;
  tables: ShownTable[];
  is_chosen: boolean;
  share_read: number;
  mismatches: ShownMismatch[];
}

export interface PageSize {
  width: number;
  height: number;
  paper: string | null;
  count: number;
}

export interface PictureEdit {
  kind: "picture";
  is_deleted: boolean;
  picture: string | null;
  page: number;
  index: number;
  box: Box | null;
}

export interface PlannedFace {
  family: string;
  is_bold: boolean;
  is_italic: boolean;
  asset: string;
  coverage: string;
}

export interface PresetEntry {
  options: Record<string, unknown>;
  title: string;
}

export interface PreviewPatch {
  box: Box;
  width: number;
  height: number;
  pixels: Uint8Array<ArrayBuffer>;
}

export interface Proposal {
  places: ProposedPlace[];
  unmatched: string[];
  unsearched_pages: number[];
  ocr_pages: number[];
  share_searched: number;
  parts: ProposedPart[];
}

export interface ProposedPart {
  id: string;
  pages: number[];
  name: string;
  possible_cuts: number[];
}

export interface ProposedPlace {
  id: string;
  page: number;
  boxes: Box[];
  text: string;
  outcome: string;
  written_in: Box | null;
}

export interface Protection {
  cipher: string;
  forbidden: string[];
}

export interface Queries {
  merge_pdf: Record<never, never>;
  split_pdf: {
    planned_parts: {
      options: ToolOptions["split_pdf"];
      answer: number[][];
    };
    proposal: {
      options: ToolOptions["split_pdf"];
      answer: Proposal;
    };
  };
  extract_pages: {
    proposal: {
      options: ToolOptions["extract_pages"];
      answer: Proposal;
    };
  };
  delete_pages: {
    proposal: {
      options: ToolOptions["delete_pages"];
      answer: Proposal;
    };
  };
  rotate_pages: Record<never, never>;
  organize_pages: Record<never, never>;
  interleave_pdf: {
    woven_pages: {
      options: ToolOptions["interleave_pdf"];
      answer: number[];
    };
  };
  remove_blank_pages: {
    blank_pages: {
      options: ToolOptions["remove_blank_pages"];
      answer: number[];
    };
  };
  rename_pdf: {
    records: {
      options: {
        pattern: string;
        page: number | string;
        label: string;
        ocr: boolean;
        languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
        mends: Mend[];
      };
      answer: ShownRecords;
    };
    choices: {
      options: {
        pattern: string;
        page: number | string;
        label: string;
        ocr: boolean;
        languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
        mends: Mend[];
      };
      answer: ValueChoices;
    };
  };
  crop_pages: {
    kept_box: {
      options: {
        mode: "content" | "margins";
        top: string;
        right: string;
        bottom: string;
        left: string;
        unit: "cm" | "in" | "mm" | "pt";
        padding: string;
        pages: string;
        hide_only: boolean;
        page: number | string;
      };
      answer: Box;
    };
  };
  resize_pages: Record<never, never>;
  n_up_pdf: Record<never, never>;
  make_booklet: Record<never, never>;
  halve_pages: Record<never, never>;
  straighten_pages: Record<never, never>;
  view_pdf: Record<never, never>;
  edit_text: {
    page_parts: {
      options: {
        pictures: Record<string, string>;
        page: number | string;
      };
      answer: PageParts;
    };
    edited_page: {
      options: {
        pictures: Record<string, string>;
        page: number | string;
        scale: number | string;
        edits: (TextEdit | PictureEdit)[];
      };
      answer: EditedPage;
    };
  };
  replace_text: {
    proposal: {
      options: ToolOptions["replace_text"];
      answer: Proposal;
    };
  };
  sign_pdf: {
    proposal: {
      options: ToolOptions["sign_pdf"];
      answer: Proposal;
    };
    letters: {
      options: {
        text: string;
        size: number | string;
        width: number | string | null;
        style: "handwriting" | "sans";
      };
      answer: TextOutline;
    };
  };
  fill_form: {
    placed_answers: {
      options: ToolOptions["fill_form"];
      answer: FormProposal;
    };
    workings: {
      options: {
        values: Record<string, string | string[]> | null;
      };
      answer: ScriptResults;
    };
    controls: {
      options: Record<never, never>;
      answer: FormControl[];
    };
    letters: {
      options: {
        text: string;
        frame: WidgetFrame | null;
      };
      answer: TextOutline;
    };
  };
  annotate_pdf: {
    letters: {
      options: {
        text: string;
        size: number | string;
        width: number | string | null;
        style: "handwriting" | "sans";
      };
      answer: TextOutline;
    };
    page_words: {
      options: {
        pictures: Record<string, string>;
        page: number | string;
      };
      answer: [[number, number], [number, number], [number, number], [number, number]][][];
    };
    page_annotations: {
      options: {
        pictures: Record<string, string>;
        page: number | string;
      };
      answer: StoredAnnotation[];
    };
    changed_annotations: {
      options: {
        pictures: Record<string, string>;
        page: number | string;
        scale: number | string;
        changes: StoredMark[];
      };
      answer: PreviewPatch | null;
    };
  };
  highlight_text: {
    proposal: {
      options: ToolOptions["highlight_text"];
      answer: Proposal;
    };
  };
  add_text: {
    proposal: {
      options: ToolOptions["add_text"];
      answer: Proposal;
    };
  };
  add_page_numbers: Record<never, never>;
  make_form: {
    field_proposals: {
      options: {
        pictures: Record<string, string>;
        page: number | string;
        taken: string[];
      };
      answer: FieldPlan[];
    };
  };
  add_watermark: Record<never, never>;
  add_header_footer: Record<never, never>;
  overlay_pdf: Record<never, never>;
  flatten_pdf: Record<never, never>;
  edit_metadata: {
    facts: {
      options: Record<never, never>;
      answer: Facts;
    };
  };
  edit_bookmarks: {
    outline: {
      options: Record<never, never>;
      answer: Bookmark[];
    };
    made_outline: {
      options: ToolOptions["edit_bookmarks"];
      answer: Bookmark[];
    };
    as_text: {
      options: {
        rows: Bookmark[];
        text: string;
      };
      answer: string;
    };
    from_text: {
      options: {
        rows: Bookmark[];
        text: string;
      };
      answer: Bookmark[];
    };
    decoded: {
      options: {
        data: string | null;
      };
      answer: string;
    };
  };
  add_contents_page: Record<never, never>;
  add_attachments: Record<never, never>;
  extract_attachments: {
    attachments: {
      options: ToolOptions["extract_attachments"];
      answer: ListedAttachment[];
    };
  };
  pdf_to_word: Record<never, never>;
  pdf_to_excel: {
    tables_on_page: {
      options: {
        format: "csv" | "xlsx";
        sheets: "combined" | "one" | "per_table";
        number_format: "auto" | "decimal_comma" | "decimal_point";
        areas: Record<string, MendedPage[]>;
        page: number | string;
        ocr: boolean;
        languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
        pages: string;
      };
      answer: PageReview;
    };
  };
  pdf_to_powerpoint: Record<never, never>;
  scan_to_pdf: {
    sheet_preview: {
      options: ToolOptions["scan_to_pdf"];
      answer: SheetPreview;
    };
  };
  images_to_pdf: Record<never, never>;
  office_to_pdf: Record<never, never>;
  text_to_pdf: Record<never, never>;
  pdf_to_images: Record<never, never>;
  extract_images: Record<never, never>;
  pdf_to_text: Record<never, never>;
  ocr_pdf: Record<never, never>;
  compare_pdf: Record<never, never>;
  extract_data: {
    records: {
      options: {
        labels: string[];
        per: "file" | "page";
        format: "csv" | "xlsx";
        page: number | string;
        label: string;
        ocr: boolean;
        languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
        mends: Mend[];
      };
      answer: ShownRecords;
    };
    choices: {
      options: {
        labels: string[];
        per: "file" | "page";
        format: "csv" | "xlsx";
        page: number | string;
        label: string;
        ocr: boolean;
        languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
        mends: Mend[];
      };
      answer: ValueChoices;
    };
  };
  extract_form_data: Record<never, never>;
  pdf_to_pdfa: Record<never, never>;
  compress_pdf: Record<never, never>;
  compress_images: Record<never, never>;
  repair_pdf: Record<never, never>;
  encrypt_pdf: Record<never, never>;
  unlock_pdf: Record<never, never>;
  redact_pdf: {
    find_matches: {
      options: ToolOptions["redact_pdf"];
      answer: RedactionReview;
    };
  };
  sanitize_pdf: Record<never, never>;
  certify_pdf: {
    signature_fields: {
      options: Record<never, never>;
      answer: SignaturePlace[];
    };
    letters: {
      options: {
        text: string;
        size: number | string;
        width: number | string | null;
        style: "handwriting" | "sans";
      };
      answer: TextOutline;
    };
  };
  check_signatures: Record<never, never>;
}

export interface Question {
  code: "confirm" | "input_needed" | "password_needed";
  message: string;
}

export interface RecordedClip {
  path: RecordedPath;
  is_even_odd: boolean;
}

export interface RecordedGradient {
  coordinates: number[];
  offsets: number[];
  colours: [number, number, number][];
  matrix: [number, number, number, number, number, number];
}

export interface RecordedHeading {
  title: string;
  level: number;
  top: number;
}

export interface RecordedLink {
  edges: [number, number, number, number];
  target: string | number;
}

export interface RecordedPath {
  verbs: string;
  points: number[];
}

export interface RecordedPicture {
  type: "picture";
  clips: number[];
  opacity: number;
  picture: number;
  matrix: [number, number, number, number, number, number];
}

export interface RecordedShape {
  type: "shape";
  clips: number[];
  opacity: number;
  path: RecordedPath;
  is_even_odd: boolean;
  colour: [number, number, number];
  gradient: RecordedGradient | null;
  pen: RecordedStroke | null;
}

export interface RecordedStroke {
  width: number;
  cap: number;
  join: number;
  dashes: number[];
}

export interface RecordedStyle {
  family: string;
  is_bold: boolean;
  is_italic: boolean;
  size: number;
  colour: [number, number, number];
  is_kerned: boolean;
}

export interface RecordedText {
  type: "text";
  clips: number[];
  opacity: number;
  text: string;
  style: RecordedStyle;
  matrix: [number, number, number, number, number, number];
  width: number;
  letter_spacing: number;
  is_right_to_left: boolean;
}

export interface Recording {
  width: number;
  height: number;
  area: [number, number, number, number];
  marks: (RecordedShape | RecordedText | RecordedPicture)[];
  clips: RecordedClip[];
  links: RecordedLink[];
  headings: RecordedHeading[];
  substituted_fonts: string[];
  pictures_not_drawn: number;
}

export interface RedactionArea {
  page: number;
  box: Box;
}

export interface RedactionReview {
  possible: ProposedPlace[];
  elsewhere: number;
  name_holds_term: boolean;
  doomed_attachments: number;
  places: ProposedPlace[];
  unmatched: string[];
  unsearched_pages: number[];
  ocr_pages: number[];
  share_searched: number;
  parts: ProposedPart[];
}

export interface Reports {
  add_page_numbers: NumberRange;
  compare_pdf: Difference;
  compress_pdf: string;
  check_signatures: SignatureReport;
}

export interface ScannedLine {
  baseline: [number, number, number, number];
  height: number;
  words: ScannedWord[];
  text: string;
}

export interface ScannedWord {
  text: string;
  rectangle: [number, number, number, number];
  confidence: number;
}

export interface ScriptResults {
  values: Record<string, string | string[]>;
  shown: Record<string, string>;
  rejections: Record<string, string>;
  caveat: string;
}

export interface Services {
  aes: {
    encryptCbc: (given: {
      key: Uint8Array<ArrayBuffer>;
      iv: Uint8Array<ArrayBuffer>;
      blocks: Uint8Array<ArrayBuffer>;
    }) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
    decryptCbc: (given: {
      key: Uint8Array<ArrayBuffer>;
      iv: Uint8Array<ArrayBuffer>;
      blocks: Uint8Array<ArrayBuffer>;
    }) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
  };
  images: {
    decode: (given: {
      file: Uint8Array<ArrayBuffer>;
      format: string;
      maxPixels: number;
    }) => DecodedImage | null | Promise<DecodedImage | null>;
    deflate: (given: {
      rows: Uint8Array<ArrayBuffer>;
    }) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
    encodeJpeg: (given: {
      bitmap: Bitmap;
      quality: number;
      unhurried: boolean;
    }) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
    encodeWebp: (given: {
      bitmap: Bitmap;
      quality: number;
    }) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
  };
  keys: {
    verify: (given: {
      scheme: KeyScheme;
      publicKey: Uint8Array<ArrayBuffer>;
      signature: Uint8Array<ArrayBuffer>;
      data: Uint8Array<ArrayBuffer>;
    }) => boolean | Promise<boolean>;
    sign: (given: {
      scheme: KeyScheme;
      privateKey: Uint8Array<ArrayBuffer>;
      data: Uint8Array<ArrayBuffer>;
    }) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
    openBundle: (given: {
      data: Uint8Array<ArrayBuffer>;
      password: string;
    }) => KeyBundle | null | Promise<KeyBundle | null>;
  };
  ocr: {
    start: (given: {
      languages: string[];
      pageCount: number;
    }) => number | Promise<number>;
    read: (given: {
      worker: number;
      scan: Bitmap;
      dpi: number;
      layout: "block" | "page";
    }) => ScannedLine[] | Promise<ScannedLine[]>;
    stop: (given: Record<never, never>) => void | Promise<void>;
  };
  office: {
    open: (given: {
      file: Uint8Array<ArrayBuffer>;
      settings: LayoutSettings;
    }) => OfficeLayout | Promise<OfficeLayout>;
    draw: (given: {
      page: number;
      cells: CellBlock | null;
    }) => DrawnPage | Promise<DrawnPage>;
    calculate: (given: {
      calculation: string;
    }) => string | Promise<string>;
    close: (given: Record<never, never>) => void | Promise<void>;
    hasSuite: (given: Record<never, never>) => boolean | Promise<boolean>;
  };
  scripts: {
    run: (given: {
      form: Record<string, unknown>;
      events: Record<string, unknown>[];
      seconds: number;
    }) => Record<string, unknown>[][] | Promise<Record<string, unknown>[][]>;
  };
  shipped: {
    read: (given: {
      path: string;
    }) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
    unpackLibrary: (given: {
      module: string;
    }) => void | Promise<void>;
  };
}

export interface SheetGrid {
  index: number;
  name: string;
  column_widths: number[];
  row_heights: number[];
  used_rows: number;
  used_columns: number;
  is_chart: boolean;
  is_right_to_left: boolean;
}

export interface SheetPreview {
  corners: [number, number][];
  is_found: boolean;
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
}

export interface ShownAnswer {
  label: string;
  text: string;
  key: string;
  fault: string;
}

export interface ShownCell {
  text: string;
  kind: "date" | "doubt" | "number" | "text";
  row_span: number;
  column_span: number;
  mismatch: number | null;
}

export interface ShownField {
  key: string;
  label: string;
}

export interface ShownMismatch {
  page: number;
  table: number;
  text: string;
  place: Box;
}

export interface ShownPassage {
  box: Box;
  ink: Box;
  spans: [string, LetterStyle][];
  alignment: "center" | "justify" | "left" | "right";
  leading: number;
  indent: number;
  is_level: boolean;
  overflows: boolean;
  is_substituted: boolean;
}

export interface ShownRecord {
  page: number | null;
  values: ShownValue[];
  new_name: string | null;
}

export interface ShownRecords {
  records: ShownRecord[];
  next_page: number | null;
}

export interface ShownRow {
  number: number | null;
  cells: (ShownCell | null)[];
  is_heading: boolean;
}

export interface ShownTable {
  area: TableArea;
  is_mended: boolean;
  mends: [number, number][];
  widened_on: number[];
  pages: string;
  page_count: number;
  tilt: number;
  row_edges: number[];
  rows: ShownRow[];
  row_count: number;
}

export interface ShownValue {
  label: string;
  heading: string;
  text: string;
  is_sure: boolean;
  page: number | null;
  box: Box | null;
}

export interface SignatureFinding {
  label: string;
  text: string;
  tone: "danger" | "info" | "success" | "warning";
}

export interface SignaturePlace {
  page: number;
  box: Box | null;
  field: string | null;
  drawing: TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark | StoredMark | null;
}

export interface SignatureReport {
  file: string;
  signatures: SignatureSummary[];
}

export interface SignatureSummary {
  title: string;
  standing: string;
  tone: "danger" | "info" | "success" | "warning";
  is_verified: boolean;
  findings: SignatureFinding[];
}

export interface Spot {
  page: number;
  edges: [number, number, number, number];
  anchor: Landmark | null;
}

export interface StoredAnnotation {
  index: number;
  subtype: string;
  box: Box;
  text: string;
  colour: [number, number, number] | null;
  is_fixed: boolean;
  is_resizable: boolean;
}

export interface StoredMark {
  kind: "stored";
  index: number;
  text: string | null;
  is_recoloured: boolean;
  is_deleted: boolean;
  page: number;
  box: Box;
  colour: string;
}

export interface StrokeMark {
  kind: "strokes";
  strokes: [number, number][][];
  tool: "arrow" | "line" | "pen";
  thickness: number;
  page: number;
  box: Box;
  colour: string;
}

export interface TableArea {
  box: Box;
  dividers: number[] | null;
  quarter_turns: number;
  layout: TableLayout | null;
}

export interface TableLayout {
  heading: [string, number][];
  dividers: number[];
}

export interface TextEdit {
  kind: "text";
  text: string;
  page: number;
  index: number;
  box: Box | null;
}

export interface TextMark {
  kind: "text";
  text: string;
  size: number;
  page: number;
  box: Box;
  colour: string;
}

export interface TextOutline {
  path: string;
  width: number;
  height: number;
}

export interface TextReplacement {
  find: string;
  replace: string;
}

export interface ToolOptions {
  merge_pdf: {
    bookmarks: "keep" | "none" | "per_file";
    ranges: string[] | null;
    pad_to_even: boolean;
  };
  split_pdf: {
    mode: "bookmarks" | "every" | "ranges" | "size" | "text";
    every: number | string;
    ranges: string | null;
    level: number | string;
    max_mb: number | string | null;
    text: string | null;
    name_after: string | null;
    keep_attachments: boolean;
    joined: Record<string, number[]>;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    dropped: Record<string, string[]>;
  };
  extract_pages: {
    pages: string | null;
    containing: string;
    separate: boolean;
    keep_attachments: boolean;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    dropped: Record<string, string[]>;
  };
  delete_pages: {
    pages: string | null;
    containing: string;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    dropped: Record<string, string[]>;
  };
  rotate_pages: {
    degrees: 90 | 180 | 270;
    pages: string;
  };
  organize_pages: {
    order: string;
    turns: number[] | null;
    turned_pages: string | null;
  };
  interleave_pdf: {
    reverse_second: boolean;
  };
  remove_blank_pages: {
    sensitivity: "high" | "low" | "medium";
    keep: Record<string, number[]>;
  };
  rename_pdf: {
    pattern: string;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    mends: Mend[];
  };
  crop_pages: {
    mode: "content" | "margins";
    top: string;
    right: string;
    bottom: string;
    left: string;
    unit: "cm" | "in" | "mm" | "pt";
    padding: string;
    pages: string;
    hide_only: boolean;
  };
  resize_pages: {
    paper: "a3" | "a4" | "a5" | "custom" | "legal" | "letter";
    width: string | null;
    height: string | null;
    orientation: "auto" | "landscape" | "portrait";
    margin: string;
    pages: string;
  };
  n_up_pdf: {
    per_sheet: 2 | 4 | 6 | 9 | 16;
    paper: "a3" | "a4" | "a5" | "legal" | "letter";
    margin: string;
    border: boolean;
    orientation: "auto" | "landscape" | "portrait";
    order: "across" | "down" | "right_to_left";
  };
  make_booklet: {
    paper: "a3" | "a4" | "a5" | "legal" | "letter";
    binding: "left" | "right";
    sheets_per_signature: number | string | null;
    margin: string;
  };
  halve_pages: {
    direction: "left_right" | "top_bottom";
    right_to_left: boolean;
    pages: string;
  };
  straighten_pages: {
    upright: boolean;
    deskew: boolean;
    pages: string;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
  };
  view_pdf: Record<never, never>;
  edit_text: {
    pictures: Record<string, string>;
    edits: Record<string, (TextEdit | PictureEdit)[]>;
  };
  replace_text: {
    replacements: TextReplacement[];
    whole_words: boolean;
    pages: string;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    dropped: Record<string, string[]>;
  };
  sign_pdf: {
    pictures: Record<string, string>;
    marks: Record<string, (TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark | StoredMark)[]>;
    near: string;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
  };
  fill_form: {
    answers: Record<string, string>;
    data: string | null;
    name_after: string;
    fields: Record<string, Record<string, string>>;
    values: Record<string, Record<string, string | string[]>>;
  };
  annotate_pdf: {
    pictures: Record<string, string>;
    marks: Record<string, (TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark | StoredMark)[]>;
    burn_in: boolean;
  };
  highlight_text: {
    terms: string[];
    style: "highlight" | "strike_out" | "underline";
    colour: string | null;
    whole_words: boolean;
    patterns: ("account" | "card" | "email" | "iban" | "identity" | "phone")[];
    own_pattern: string | null;
    pages: string;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    dropped: Record<string, string[]>;
  };
  add_text: {
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    dropped: Record<string, string[]>;
    text: string | null;
    near: string;
    side: "above" | "below" | "left" | "right";
    position: "bottom_center" | "bottom_left" | "bottom_right" | "center" | "top_center" | "top_left" | "top_right";
    pages: string;
    size: string | null;
    colour: string;
  };
  add_page_numbers: {
    format: string;
    position: "bottom_center" | "bottom_left" | "bottom_right" | "top_center" | "top_left" | "top_right";
    start: number | string;
    pages: string;
    prefix: string;
    digits: number | string;
    run_on: boolean;
    size: string;
    colour: string;
    margin: string;
  };
  make_form: {
    fields: Record<string, FieldPlan[]>;
    detect: boolean;
  };
  add_watermark: {
    kind: "image" | "text";
    text: string | null;
    image: string | null;
    colour: string;
    opacity: number;
    angle: number | string;
    size: number;
    tiled: boolean;
    position: "bottom_center" | "bottom_left" | "bottom_right" | "center" | "top_center" | "top_left" | "top_right";
    layer: "over" | "under";
    pages: string;
  };
  add_header_footer: {
    top_left: string;
    top_center: string;
    top_right: string;
    bottom_left: string;
    bottom_center: string;
    bottom_right: string;
    pages: string;
    date_format: "day_first" | "iso" | "month_first";
    size: string;
    colour: string;
    margin: string;
  };
  overlay_pdf: {
    overlay: string | null;
    layer: "over" | "under";
    repeat: "all" | "last" | "none";
    pages: string;
  };
  flatten_pdf: {
    forms: boolean;
    annotations: boolean;
  };
  edit_metadata: {
    title: string | null;
    author: string | null;
    subject: string | null;
    keywords: string | null;
    language: string | null;
    clear: boolean;
  };
  edit_bookmarks: {
    outline: string;
    from_headings: boolean;
    keep_present: boolean;
    bookmarks: Record<string, Bookmark[]>;
    texts: Record<string, string | null>;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
  };
  add_contents_page: {
    title: string;
    depth: number | string;
    after_page: number | string;
  };
  add_attachments: {
    attachments: string[] | null;
  };
  extract_attachments: Record<never, never>;
  pdf_to_word: {
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    pages: string;
  };
  pdf_to_excel: {
    format: "csv" | "xlsx";
    sheets: "combined" | "one" | "per_table";
    number_format: "auto" | "decimal_comma" | "decimal_point";
    areas: Record<string, MendedPage[]>;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    pages: string;
  };
  pdf_to_powerpoint: {
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    pages: string;
  };
  scan_to_pdf: {
    look: "black_white" | "colour" | "grey";
    paper: "a4" | "fit" | "letter";
    cards: boolean;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    corners: Record<string, [[number, number], [number, number], [number, number], [number, number]]>;
  };
  images_to_pdf: {
    paper: "a4" | "fit" | "letter";
    orientation: "auto" | "landscape" | "portrait";
    margin: string;
  };
  office_to_pdf: {
    paper: "a3" | "a4" | "a5" | "legal" | "letter" | "own";
    fit: "actual" | "auto" | "page" | "width";
  };
  text_to_pdf: {
    paper: "a3" | "a4" | "a5" | "legal" | "letter";
    margin: string;
    size: string;
  };
  pdf_to_images: {
    format: "jpg" | "png" | "webp";
    dpi: number | string;
    quality: number;
    pages: string;
  };
  extract_images: {
    min_pixels: number | string;
    pages: string;
  };
  pdf_to_text: {
    format: "json" | "markdown" | "txt";
    images: boolean;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    pages: string;
  };
  ocr_pdf: {
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    pages: string;
    turn_upright: boolean;
    deskew: boolean;
    redo: boolean;
  };
  compare_pdf: {
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
  };
  extract_data: {
    labels: string[];
    per: "file" | "page";
    format: "csv" | "xlsx";
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    mends: Mend[];
  };
  extract_form_data: {
    format: "csv" | "xlsx";
  };
  pdf_to_pdfa: {
    level: "2b" | "3b" | "auto";
  };
  compress_pdf: {
    level: "balanced" | "lossless" | "strong";
    target_mb: number | string | null;
    greyscale: boolean;
  };
  compress_images: {
    target_kb: number | string | null;
    longest_side: number | string | null;
    format: "jpg" | "png" | "webp";
  };
  repair_pdf: Record<never, never>;
  encrypt_pdf: {
    password: string | null;
    password_again: string | null;
    allow_printing: boolean;
    allow_copying: boolean;
    allow_editing: boolean;
    allow_commenting: boolean;
    owner_password: string;
  };
  unlock_pdf: Record<never, never>;
  redact_pdf: {
    terms: string[];
    patterns: ("account" | "card" | "email" | "iban" | "identity" | "phone")[];
    own_pattern: string | null;
    keep_attachments: boolean;
    areas: Record<string, RedactionArea[]>;
    added: Record<string, string[]>;
    ocr: boolean;
    languages: ("ara" | "chi_sim" | "deu" | "eng" | "fra" | "hin" | "ind" | "ita" | "jpn" | "kor" | "nld" | "pol" | "por" | "rus" | "spa" | "tur" | "vie")[];
    dropped: Record<string, string[]>;
  };
  sanitize_pdf: {
    scripts: boolean;
    attachments: boolean;
    metadata: boolean;
    comments: boolean;
    external_links: boolean;
    hidden_layers: boolean;
    covered_text: boolean;
  };
  certify_pdf: {
    certificate: string | null;
    certificate_password: string;
    reason: string;
    allow: "comments" | "forms" | "nothing" | "unrestricted";
    place: Record<string, SignaturePlace>;
    pictures: Record<string, string>;
  };
  check_signatures: {
    trusted: string[];
  };
}

export interface ToolsOfPanel {
  annotate: "annotate_pdf";
  attachments: "extract_attachments";
  blank_pages: "remove_blank_pages";
  bookmarks: "edit_bookmarks";
  certify: "certify_pdf";
  crop: "crop_pages";
  edit_text: "edit_text";
  file_cards: "merge_pdf";
  fill_form: "fill_form";
  live_preview: "resize_pages" | "n_up_pdf" | "make_booklet" | "halve_pages" | "add_page_numbers" | "add_watermark" | "add_header_footer" | "overlay_pdf" | "add_contents_page";
  make_form: "make_form";
  metadata: "edit_metadata";
  organize: "organize_pages";
  page_cuts: "split_pdf";
  page_grid: "extract_pages" | "delete_pages" | "rotate_pages";
  proposal: "replace_text" | "highlight_text" | "add_text";
  reader: "view_pdf";
  redact: "redact_pdf";
  scan: "scan_to_pdf";
  sign: "sign_pdf";
  tables: "pdf_to_excel";
  values: "rename_pdf" | "extract_data";
  woven_pages: "interleave_pdf";
}

export interface ValueChoice {
  text: string;
  box: Box;
  spot: Spot;
}

export interface ValueChoices {
  layout: Landmark[];
  choices: ValueChoice[];
}

export interface WidgetFrame {
  width: number;
  height: number;
  border: number;
  size: number;
  align: "center" | "left" | "right" | "start";
  multiline: boolean;
  cells: number;
  masked: boolean;
}
