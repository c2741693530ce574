// Written by `make generated`, from the Python types.

export interface Answers {
  as_text: string;
  attachments: Listed[];
  blank_pages: number[];
  changed_annotations: Patch | null;
  controls: Control[];
  decoded: string;
  edited_page: EditedPage;
  facts: Facts;
  field_proposals: FieldPlan[];
  find_matches: Review;
  from_text: Bookmark[];
  kept_box: Box;
  letters: Outline;
  made_outline: Bookmark[];
  outline: Bookmark[];
  page_annotations: StoredAnnotation[];
  page_parts: PageParts;
  page_words: [[number, number], [number, number], [number, number], [number, number]][][];
  placed_answers: FormProposal;
  planned_parts: number[][];
  proposal: Proposal;
  sheet_preview: SheetPreview;
  signature_fields: SignaturePlace[];
  tables_on_page: PageReview;
  workings: Workings;
  woven_pages: number[];
}

export interface Appending {
  change: string;
  unless: string | null;
}

export interface Area {
  page: number;
  box: Box;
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
  keywords: string;
  maxFiles: number | null;
  minFiles: number;
  name: string;
  panel: string | null;
  presets: Preset[];
  removesLock: boolean;
  resultPanel: string | null;
  summary: string;
  takesDamaged: boolean;
  takesPhotos: boolean;
  title: string;
  url: string;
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

export interface Choice {
  label: string;
  value: string | number;
}

export interface Control {
  key: string;
  kind: "button" | "check" | "combo" | "list" | "radio" | "signature" | "text";
  label: string;
  choice: string;
  value: string | string[];
  page: number;
  box: Box;
  turn: number;
  frame: Frame;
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

export interface Definition {
  annotations: Record<string, boolean>;
  description: string;
  inputSchema: InputSchema;
  name: string;
  title: string;
}

export interface Difference {
  old: Side | null;
  new: Side | null;
  areas: Box[];
}

export interface EditedPage {
  passages: Record<string, ShownPassage>;
  patch: Patch;
}

export interface Facts {
  properties: Record<string, string[]>;
  creator: string;
  producer: string;
  created: string;
  modified: string;
  standards: string[];
  tagged: boolean;
  sizes: PageSize[];
  fonts: Font[];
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

export interface Font {
  name: string;
  embedded: boolean;
}

export interface FontPlan {
  faces: PlannedFace[];
  fallbacks: string[];
  stand_ins: StandIn[];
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
  places: Place[];
  unmatched: string[];
  unsearched_pages: number[];
  ocr_pages: number[];
  share_searched: number;
  parts: ProposedPart[];
}

export interface Frame {
  width: number;
  height: number;
  border: number;
  size: number;
  align: "center" | "left" | "right" | "start";
  multiline: boolean;
  cells: number;
  masked: boolean;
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

export interface LabelMark {
  kind: "label";
  text: string;
  style: "handwriting" | "sans";
  page: number;
  box: Box;
  colour: string;
}

export interface LayoutSettings {
  format: "docx" | "pptx" | "xlsx";
  fonts: FontPlan;
  max_pages: number;
  sheets_with_gridlines: number[];
}

export interface LetterLook {
  families: string[];
  size: number;
  colour: [number, number, number];
  is_bold: boolean;
  is_italic: boolean;
}

export interface Listed {
  name: string;
  size: number | null;
  page: number | null;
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

export interface Outline {
  path: string;
  width: number;
  height: number;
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
}

export interface PageSize {
  width: number;
  height: number;
  paper: string | null;
  count: number;
}

export interface Patch {
  box: Box;
  width: number;
  height: number;
  pixels: Uint8Array<ArrayBuffer>;
}

export interface PictureEdit {
  kind: "picture";
  is_deleted: boolean;
  picture: string | null;
  page: number;
  index: number;
  box: Box | null;
}

export interface Place {
  id: string;
  page: number;
  boxes: Box[];
  text: string;
  outcome: string;
  written_in: Box | null;
}

export interface PlannedFace {
  family: string;
  is_bold: boolean;
  is_italic: boolean;
  asset: string;
  coverage: string;
}

export interface Preset {
  options: Record<string, unknown>;
  title: string;
}

export interface Proposal {
  places: Place[];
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

export interface Protection {
  cipher: string;
  forbidden: string[];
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

export interface RecordedPen {
  width: number;
  cap: number;
  join: number;
  dashes: number[];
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
  pen: RecordedPen | null;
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

export interface Replacement {
  find: string;
  replace: string;
}

export interface Review {
  possible: Place[];
  elsewhere: number;
  name_holds_term: boolean;
  doomed_attachments: number;
  places: Place[];
  unmatched: string[];
  unsearched_pages: number[];
  ocr_pages: number[];
  share_searched: number;
  parts: ProposedPart[];
}

export interface ScannedLine {
  baseline: [number, number, number, number];
  height: number;
  words: ScannedWord[];
}

export interface ScannedWord {
  text: string;
  rectangle: [number, number, number, number];
  confidence: number;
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
}

export interface ShownField {
  key: string;
  label: string;
}

export interface ShownPassage {
  box: Box;
  ink: Box;
  spans: [string, LetterLook][];
  alignment: "center" | "justify" | "left" | "right";
  pitch: number;
  indent: number;
  is_level: boolean;
  overflows: boolean;
  is_substituted: boolean;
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

export interface Side {
  page: number;
  width: number;
  height: number;
  word_count: number;
  passages: string[];
  boxes: Box[];
  spots: Spot[];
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
  place: number;
  lead: string;
  boxes: Box[];
}

export interface StandIn {
  names: string;
  family: string;
  extent: [number, number];
  has_same_widths: boolean;
  stretch: number;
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

export interface Workings {
  values: Record<string, string | string[]>;
  shown: Record<string, string>;
  rejections: Record<string, string>;
  caveat: string;
}
