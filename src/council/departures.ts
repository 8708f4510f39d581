/** Ways in which an experiment may depart from the protocol. A user's council has none. */
export interface Departures {
  /** Reviewers see each author's name and model. */
  unblinded?: true;
  /** Each reviewer sees the positions in the reverse of its usual order. */
  reversed?: true;
  /** Standard's debate, instead of on consensus. */
  debate?: "never" | "always";
  /** The mean consensus score from which Standard debates, whatever the first picks were. */
  debateFrom?: number;
  /** The defender writes beside the prosecutor, and does not see the attack. */
  sideBySide?: true;
  /** The seats read the user's own text, leaning and all. */
  leaningShown?: true;
}
