export type { DueReview, FollowUp, JournalEntry, Outcome, OutcomeResult } from "../../core/journal.js";
export type { OutcomeReport } from "../../journal/outcome.js";
export { type DecisionDetail, getDecision, recordOutcome, searchJournal } from "./decisions.js";
export { type Deletion, deleteRun } from "./delete.js";
export { dueReviews, reviewCalendar } from "./due.js";
export { type ExportOptions, exportJournal } from "./export.js";
export { type FollowUpOptions, type FollowUpResult, followUp } from "./follow-up.js";
export { type ImportSummary, importJournal } from "./import.js";
export { type RevisitOptions, revisit } from "./revisit.js";
