/** One question of an evaluation, as read from a file. */
export interface Question {
  id: string;
  question: string;
  /** At least two. */
  options: string[];
  /** The index of the right option, or null when nobody knows. */
  answer: number | null;
  /** What the question comes with. A `context` in plain text is one paper. */
  papers: Paper[];
  /** A committee deals these among its members in turn. Every other arm is given them all. */
  facts: string[];
  /** The roles of the members that the facts are dealt to. With none, the evaluation makes up plain ones. */
  members: string[];
  /** For each option, a sentence by which the asker favours it. With none, the evaluation words them. */
  leanings: string[];
}

export interface Paper {
  name: string;
  text: string;
}
