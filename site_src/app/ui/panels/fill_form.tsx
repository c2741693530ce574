import { _ } from "../../engine/i18n";
import { Callout } from "../components/callout";
import { Busy } from "../components/progress";
import { type FileProps, filePanel } from "../file_panel";
import { FormFiller } from "../form_filling/form_filler";
import { AnswersPanel } from "../proposal/answers";
import { orProposal } from "../proposal/matches";
import { Failure } from "../viewer/failure";
import { PagePreview } from "../viewer/page_preview";
import { useQuery } from "../viewer/use_query";

const ByHand = filePanel((props: FileProps<"fill_form">) => {
  const answer = useQuery(props.tool, "controls", props.file);
  if (answer.failed) return <Failure of={answer} />;
  if (!answer.value) return <Busy>{_("Finding the fields…")}</Busy>;
  if (answer.value.length > 0) return <FormFiller {...props} controls={answer.value} />;
  return (
    <>
      <Callout tone="warning">
        {_("This file has no form fields. Use Annotate PDF to write on its pages.")}
      </Callout>
      <PagePreview files={[props.file]} />
    </>
  );
});

export default orProposal(ByHand, AnswersPanel);
