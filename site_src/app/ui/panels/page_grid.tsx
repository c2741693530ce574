import { ChoosePages } from "../grid/choose_pages";
import { oneFileAtATime } from "../grid/one_file";
import { Matches, orProposal } from "../proposal/matches";

/** The pages of one file of the batch, in step with the ranges in the form. */
export default oneFileAtATime(orProposal(ChoosePages, Matches));
