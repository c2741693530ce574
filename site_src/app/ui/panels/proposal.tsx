export { ProposalPanel as default } from "../proposal/matches";
