import calendar from "lucide-static/icons/calendar.svg";
import circleDot from "lucide-static/icons/circle-dot.svg";
import list from "lucide-static/icons/list.svg";
import pointer from "lucide-static/icons/mouse-pointer-2.svg";
import scanSearch from "lucide-static/icons/scan-search.svg";
import signature from "lucide-static/icons/signature.svg";
import squareCheck from "lucide-static/icons/square-check.svg";
import textCursorInput from "lucide-static/icons/text-cursor-input.svg";
import { useRef, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { Button } from "../components/button";
import { isSheetUp } from "../desk/drawers";
import { EditorBar, ToolButtons } from "../editor/bar";
import { Inspector, PlacedList } from "../editor/inspector";
import type { Creation } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { type FileProps, filePanel, type Stored, useUndo, valueOnFile } from "../file_panel";
import { FieldSettings } from "../form_making/field_settings";
import {
  type Field,
  type Kind,
  kindName,
  newField,
  USUAL_SIZES,
  withField,
} from "../form_making/fields";
import { useDetection } from "../form_making/use_detection";
import { Failure } from "../viewer/failure";

const ICONS: [Kind, string][] = [
  ["text", textCursorInput],
  ["tick", squareCheck],
  ["radio", circleDot],
  ["choice", list],
  ["date", calendar],
  ["signature", signature],
];

export default filePanel((props: FileProps<"make_form">) => {
  const [fields = [], store]: Stored<Field[]> = valueOnFile(props, "fields");
  const { commit, ...history } = useUndo(fields, store);
  const [page, setPage] = useState(0);
  const [kind, setKind] = useState<Kind | null>(null);
  const [selectedId, select] = useState<string | null>(null);
  const lastRadio = useRef<string | null>(null);
  const detection = useDetection(props, fields, commit);
  const selected = fields.find(({ id }) => id === selectedId);

  const take = (next: Kind | null) => {
    lastRadio.current = null;
    setKind(next);
    select(null);
  };
  const remove = (field: Field) => commit(fields.filter((it) => it !== field));
  const creation: Creation | null = kind && {
    gesture: "box",
    label: _("Add a field"),
    size: USUAL_SIZES[kind],
    takesClicks: true,
    onCreate(drawn) {
      const group = fields.find(({ id }) => id === lastRadio.current)?.name;
      const field = newField(kind, drawn, fields, group);
      lastRadio.current = kind === "radio" ? field.id : null;
      commit(withField(fields, field));
      select(field.id);
    },
  };
  const items = fields.map((field, index) => ({
    ...{ id: field.id, page: field.page, box: field.box, field, number: index + 1 },
    label: `${kindName(field.kind)}: ${field.name} ${field.value}`.trim(),
    settled: true,
  }));

  const tools = (
    <ToolButtons<Kind | null>
      tools={[
        [null, _("Select"), pointer],
        ...ICONS.map(([kind, icon]): [Kind, string, string] => [kind, kindName(kind), icon]),
      ]}
      value={kind}
      onChange={take}
    />
  );
  return (
    <div class="editing">
      <EditorBar history={history} tools={tools}>
        <Button size="small" icon={scanSearch} onClick={detection.toggle}>
          {detection.isOn ? _("Stop") : _("Find fields")}
        </Button>
        <p class="muted" role="status">
          {progressOf(detection, fields.length, kind)}
        </p>
      </EditorBar>
      <PageEditor
        file={props.file}
        {...{ page, items, selectedId, creation }}
        onPage={setPage}
        renderItem={({ field, number }) => (
          <span class={`planned-field ${field.kind}`}>
            <span>
              <b>{number}</b> {field.kind === "radio" || field.kind === "tick" ? "" : field.name}
            </span>
          </span>
        )}
        onSelect={select}
        onChange={({ field }, box) =>
          commit(fields.map((it) => (it === field ? { ...it, box } : it)))
        }
        onRemove={({ field }) => remove(field)}
        onActivate={() => document.querySelector<HTMLElement>(".field-settings input")?.focus()}
      />
      {selected ? (
        <Inspector
          title={kindName(selected.kind)}
          itemId={selected.id}
          isTall={isSheetUp.value}
          onRemove={() => remove(selected)}
        >
          <FieldSettings field={selected} {...{ fields, commit }} />
        </Inspector>
      ) : (
        <Inspector title={_("New fields")}>
          <PlacedList
            items={items}
            hint={_("The fields that you add are listed here, in their tab order.")}
            onShow={({ id, page }) => {
              setPage(page);
              select(id);
            }}
          />
        </Inspector>
      )}
      <Failure of={detection.answer} />
    </div>
  );
});

function progressOf(detection: ReturnType<typeof useDetection>, count: number, kind: Kind | null) {
  if (detection.isOn) return _("Searching page {page}…", { page: detection.page + 1 });
  if (kind) return _("Click or drag on the page: {kind}", { kind: kindName(kind) });
  if (detection.found === 0) return _("No more blanks were found.");
  return count
    ? ngettext("{count} new field", "{count} new fields", count)
    : _("Or pick a kind of field.");
}
