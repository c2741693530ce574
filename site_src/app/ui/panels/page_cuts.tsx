import { ChooseCuts } from "../grid/choose_cuts";
import { oneFileAtATime } from "../grid/one_file";
import { orProposal } from "../proposal/matches";
import { ProposedParts } from "../proposal/parts";

/** Where one file of the batch is cut, in step with the form. */
export default oneFileAtATime(orProposal(ChooseCuts, ProposedParts));
