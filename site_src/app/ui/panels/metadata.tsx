import trash from "lucide-static/icons/trash-2.svg";
import undo from "lucide-static/icons/undo-2.svg";
import type { ComponentChildren } from "preact";
import { _, ngettext } from "../../engine/i18n";
import type { Facts } from "../../engine/python_types";
import { IconButton } from "../components/button";
import { Capped } from "../components/capped";
import { Busy } from "../components/progress";
import { formatDay } from "../dates";
import { type FileProps, filePanel } from "../file_panel";
import { usePresentValues } from "../form/present_values";
import { formatNumber } from "../format";
import { Failure } from "../viewer/failure";
import { useQuery } from "../viewer/use_query";

type PropertyName = keyof Facts["properties"];

const MILLIMETRES_IN_A_POINT = 25.4 / 72;

export default filePanel((props: FileProps<"edit_metadata">) => {
  const answer = useQuery(props.tool, "facts", props.file);
  const facts = answer.value;
  const isShown = props.files.length === 1 && !props.options.clear;
  const properties = Object.entries((isShown && facts?.properties) || {});
  usePresentValues(Object.fromEntries(properties.map(([name, [first = ""]]) => [name, first])));
  if (answer.failed) return <Failure of={answer} />;
  if (!facts) return <Busy>{_("Reading the metadata…")}</Busy>;
  const history = [
    [_("Made with"), facts.creator],
    [_("Saved with"), facts.producer],
    [_("Created"), describeDay(facts.created)],
    [_("Modified"), describeDay(facts.modified)],
  ] as const;
  return (
    <>
      <dl class="metadata">
        {(Object.entries(facts.properties) as [PropertyName, string[]][]).map(([name, present]) => (
          <Property key={name} {...props} name={name} present={present} />
        ))}
        {history
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <Row key={label} label={label}>
              {props.options.clear ? <del>{value}</del> : value}
            </Row>
          ))}
      </dl>
      <h2>{_("About the file")}</h2>
      <dl class="metadata">
        <Row label={_("Format")}>
          {[...facts.standards, ...(facts.tagged ? [_("Tagged")] : [])].join(" · ")}
        </Row>
        <Row label={_("Page sizes")}>
          <Lines lines={facts.sizes.map(describeSize)} />
        </Row>
        <Row label={_("Protection")}>
          <Lines lines={describeProtection(facts.protection)} />
        </Row>
        <Row label={_("Fonts")}>
          <Lines
            lines={facts.fonts.map(({ name, embedded }) =>
              embedded ? name : _("{font} (not embedded)", { font: name }),
            )}
          />
        </Row>
      </dl>
    </>
  );
});

function Row(props: { label: string; action?: ComponentChildren; children: ComponentChildren }) {
  return (
    <div>
      <dt>{props.label}</dt>
      <dd>
        <div class="metadata-value">{props.children}</div>
        {props.action}
      </dd>
    </div>
  );
}

/** What the file says now, and what the form would make of it. An empty option removes it. */
function Property(props: FileProps<"edit_metadata"> & { name: PropertyName; present: string[] }) {
  const { tool, name, present, options, setOptions } = props;
  const label = _(tool.fields.find((field) => field.name === name)?.label ?? name);
  const wanted = options[name];
  const isEdited = wanted != null;
  const Old = isEdited || (options.clear && name !== "language") ? "del" : "span";
  const action = (isEdited || present.length > 0) && (
    <IconButton
      icon={isEdited ? undo : trash}
      label={
        isEdited
          ? _("Keep as it is: {item}", { item: label })
          : _("Remove: {item}", { item: label })
      }
      onClick={() => setOptions({ [name]: isEdited ? null : "" })}
    />
  );
  return (
    <Row label={label} action={action}>
      {present.map((value) => (
        <Old key={value} dir="auto">
          {value}
        </Old>
      ))}
      {wanted && <ins dir="auto">{wanted}</ins>}
      {!wanted && present.length === 0 && <span class="muted">{_("Not set")}</span>}
    </Row>
  );
}

function Lines({ lines }: { lines: string[] }) {
  if (lines.length === 0) return <span class="muted">{_("None")}</span>;
  return (
    <Capped items={lines} limit={8}>
      {(shown) => shown.map((line) => <span key={line}>{line}</span>)}
    </Capped>
  );
}

function describeDay(day: string): string {
  const date = new Date(day);
  return Number.isNaN(date.getTime()) ? day : formatDay(date, "UTC");
}

function describeSize({ width, height, paper, count }: Facts["sizes"][number]): string {
  const inMillimetres = (points: number) => formatNumber(points * MILLIMETRES_IN_A_POINT);
  return [
    paper && _(paper),
    _("{width} × {height} mm", { width: inMillimetres(width), height: inMillimetres(height) }),
    ngettext("{count} page", "{count} pages", count),
  ]
    .filter(Boolean)
    .join(" · ");
}

function describeProtection(protection: Facts["protection"]): string[] {
  if (!protection) return [];
  const restrictions: Record<string, string> = {
    print: _("Printing is not allowed"),
    change: _("Changing is not allowed"),
    copy: _("Copying text is not allowed"),
    annotate: _("Commenting is not allowed"),
    fill: _("Filling in forms is not allowed"),
    assemble: _("Rearranging pages is not allowed"),
  };
  return [
    _("Encrypted with {cipher}", { cipher: protection.cipher }),
    ...protection.forbidden.map((name) => restrictions[name] ?? name),
  ];
}
