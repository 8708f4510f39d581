export type { InstitutionDefinition } from "../../core/institution.js";
export type { CommitteeProtocol, CommitteeRecord } from "../../core/record/committee.js";
export { type DraftOptions, type DraftResult, draftInstitution } from "./draft.js";
export { type CommitteeOptions, type CommitteeResult, conveneCommittee, previewCommittee } from "./meet.js";
