/** A document as text. It is stored with the run, so that nothing depends on the file later. */
export interface Document {
  /** Unique in its run: the path as the user would write it. */
  name: string;
  text: string;
  /** Where each page or sheet starts in `text`, such as "page 3". Empty for files that are cited by line. */
  sections: { start: number; label: string }[];
}

/** A file that was not read, and why. */
export interface SkippedFile {
  name: string;
  reason: string;
}

/** A stretch of one document's text. */
export interface Passage {
  source: string;
  start: number;
  end: number;
}
