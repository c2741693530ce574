/** What the engine says. Messages stay templates, so that they follow the page's language. */

/** Who may read a piece of text: see `lembar/base/messages.py`. */
export interface Quoted {
  text: string;
  audience: "anyone" | "author" | "person";
  /** What an agent reads in place of text that is not for it. */
  forAgent?: string;
}

export interface Message {
  template: string;
  plural?: string | null;
  placeholders: Record<string, number | Quoted | Message>;
}

export type Tone = "success" | "info" | "warning" | "danger";

export interface Notice {
  code: string;
  message: Message;
  /** For the person alone. */
  detail?: Message | null;
  /** By default a warning. */
  tone?: Tone;
  /** For a verdict on the whole job: a few words that head the result. */
  headline?: Message | null;
}

export interface Problem extends Notice {
  status: "error" | "refused" | "needs_user";
  /** The option at fault, if one is. */
  option?: string | null;
  /** The id of the file at fault, if one is. */
  file?: string | null;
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

/** Marks a template for translation, which happens when it is shown. */
export function phrase(template: string, placeholders: Message["placeholders"] = {}): Message {
  return { template, placeholders };
}

export function failure(code: string, message: Message): ProblemError {
  return new ProblemError({ status: "error", code, message });
}

export function tooLarge(message: Message): ProblemError {
  return new ProblemError({ status: "refused", code: "too_large", message });
}

/** Any error as a problem. What an unforeseen one says is for the person alone. */
export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return {
    status: "error",
    code: "internal",
    message: phrase(
      "Something went wrong inside Lembar, and nothing was made. Your files are safe.",
    ),
    detail: technicalDetail(error),
  };
}

export function technicalDetail(error: unknown): Message {
  const text = String(error).slice(0, 300);
  return phrase("Technical detail: {error}", { error: { text, audience: "person" } });
}
