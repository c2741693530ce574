/** What the engine says. Messages stay templates, so that they follow the page's language. */

/** Who may read a piece of text: see `tools/core/messages.py`. */
export interface Quoted {
  text: string;
  audience: "anyone" | "author" | "person";
}

export interface Message {
  template: string;
  plural?: string | null;
  blanks: Record<string, number | Quoted | Message>;
}

export interface Notice {
  code: string;
  message: Message;
  /** For the person alone. */
  detail?: Message | null;
}

export interface Problem extends Notice {
  status: "error" | "refused" | "needs_user";
  /** The option at fault, if one is. */
  option?: string | null;
}

/** Carries a `Problem` up through `await`. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.code);
  }
}

export interface Progress {
  done: number;
  total: number;
}
