import { useEffect, useState } from "preact/hooks";
import { type Problem, ProblemError } from "../../engine/outcomes";

export interface Answer<T> {
  /** The latest answer. While `loading`, it is that of the question before. */
  value: T | undefined;
  failed: boolean;
  /** Why it failed, if the engine said. */
  problem: Problem | null;
  loading: boolean;
  retry(): void;
}

interface Settled<T> {
  key: string;
  value?: T;
  error?: unknown;
}

/**
 * Asks again whenever the plain data in `inputs` changes, after `delayMs` without a further
 * change. The question that it replaces is aborted, and its answer is ignored.
 */
export function useAnswer<T>(
  question: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  delayMs = 0,
): Answer<T> {
  const [settled, setSettled] = useState<Settled<T> | null>(null);
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([inputs, attempt]);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const ask = async () => {
      const outcome = await question(signal).then(
        (value) => ({ value }),
        (error: unknown) => ({ error }),
      );
      if (!signal.aborted) setSettled({ key, ...outcome });
    };
    const timer = setTimeout(ask, settled ? delayMs : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);

  const error = settled?.error;
  return {
    value: settled?.value,
    failed: error !== undefined,
    problem: error instanceof ProblemError ? error.problem : null,
    loading: settled?.key !== key,
    retry: () => setAttempt(attempt + 1),
  };
}
