import { Problem, problemOf } from "../problem.js";
import type { Visit } from "./layout.js";

/** What a browser sent, read without trusting its shape. */
export class Form {
  constructor(private readonly data: FormData = new FormData()) {}

  static async sentWith(c: Visit): Promise<Form> {
    try {
      return new Form(await c.req.formData());
    } catch (error) {
      throw error instanceof TypeError
        ? new Problem("malformed", "The form did not arrive whole. Send it again.")
        : error;
    }
  }

  texts(name: string): string[] {
    return this.data.getAll(name).flatMap((value) => (typeof value === "string" ? value.replace(/\r\n/g, "\n") : []));
  }

  text(name: string): string {
    return this.texts(name)[0] ?? "";
  }

  /** Undefined for a field left blank. */
  filled(name: string): string | undefined {
    return this.text(name).trim() || undefined;
  }

  /** Undefined for a field left blank. `rule` is the refusal of anything but a number from 0 to `most`. */
  number(name: string, most: number, rule: string): number | undefined {
    const typed = this.filled(name);
    if (typed === undefined) return undefined;
    const value = Number(typed);
    if (value >= 0 && value <= most) return value;
    throw new Problem("invalid", rule);
  }

  files(name: string): File[] {
    return this.data
      .getAll(name)
      .flatMap((value) => (typeof value !== "string" && value.name !== "" ? (value as File) : []));
  }
}

/** Does what a form asks. A refusal goes to `again`, which shows the form as it was typed. */
export async function attempt(
  act: () => Promise<Response>,
  again: (problem: Problem) => Response | Promise<Response>,
): Promise<Response> {
  try {
    return await act();
  } catch (error) {
    const problem = problemOf(error);
    // Passed on, so that it is logged.
    if (problem.code === "internal") throw error;
    return again(problem);
  }
}
