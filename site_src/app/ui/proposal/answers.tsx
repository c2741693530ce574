import { _, ngettext } from "../../engine/i18n";
import type { FormProposal, ProposedPlace, ShownAnswer } from "../../engine/python_types";
import { type FileProps, filePanel, valueOnFile } from "../file_panel";
import { PageLink } from "./match_list";
import { ProposalView } from "./proposal_view";
import { useProposal } from "./use_proposal";

const NONE_DROPPED = new Set<string>();

/** Which answer, or which column of a spreadsheet, goes into which field of a form. */
export const AnswersPanel = filePanel((props: FileProps<"fill_form">) => {
  const { tool, file } = props;
  const [chosen = {}, setChosen] = valueOnFile(props, "fields");
  const search = useProposal(tool, "placed_answers", file, { fields: { [file.id]: chosen } });
  const found = search.failed ? undefined : search.value;
  return (
    <ProposalView
      {...{ file, search }}
      dropped={NONE_DROPPED}
      summary={found ? summary(found) : ""}
      list={(onShow) =>
        found && (
          <ul class="proposal-list" aria-label={_("Answers and their fields")}>
            {found.answers.map((answer) => (
              <AnswerRow
                key={answer.label}
                {...{ answer, found, onShow }}
                onChoose={(key) => setChosen({ ...chosen, [answer.label]: key })}
              />
            ))}
          </ul>
        )
      }
    />
  );
});

interface AnswerRowProps {
  answer: ShownAnswer;
  found: FormProposal;
  onChoose(key: string): void;
  onShow(place: ProposedPlace): void;
}

function AnswerRow({ answer, found, onChoose, onShow }: AnswerRowProps) {
  const place = found.places.find(({ id }) => id === answer.label);
  return (
    <li class="proposal-answer">
      <span class="proposal-row">
        <span dir="auto">{answer.label}</span>
        <strong dir="auto">{answer.text}</strong>
      </span>
      <select
        class="input"
        aria-label={_("Field for “{label}”", { label: answer.label })}
        value={answer.key}
        onChange={(event) => onChoose(event.currentTarget.value)}
      >
        <option value="">{_("No field")}</option>
        {found.fields.map(({ key, label }) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
      {place && <PageLink page={place.page} onClick={() => onShow(place)} />}
      {answer.fault && <span class="proposal-fault">{answer.fault}</span>}
    </li>
  );
}

function summary({ answers, row_count: rows }: FormProposal): string {
  const placed = answers.filter(({ key, fault }) => key && !fault).length;
  const counts = { placed, total: answers.length };
  if (!rows) return _("{placed} of {total} answers have a field.", counts);
  return ngettext(
    "{placed} of {total} columns have a field. This makes {count} file.",
    "{placed} of {total} columns have a field. This makes {count} files; the first is shown.",
    rows,
    counts,
  );
}
