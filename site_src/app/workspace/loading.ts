/** Finds out what each new file is, and whether it opens. */

import { effect } from "@preact/signals";
import { engineStatus, inspectFile } from "../engine/engine";
import { failure, type Problem, ProblemError, phrase, problemOf } from "../engine/outcomes";
import { formatOf } from "./file_kinds";
import type { WorkFile } from "./model";
import { files, updateFile } from "./store";

const underWay = new Map<string, Promise<void>>();

// Files that came while the engine could not start are still loading.
effect(() => {
  if (engineStatus.value.state === "ready") resumeLoading();
});

export function load(file: WorkFile): Promise<void> {
  const loading =
    underWay.get(file.id) ??
    examine(file).then((findings) => {
      underWay.delete(file.id);
      updateFile(file.id, findings);
    });
  underWay.set(file.id, loading);
  return loading;
}

/** Resolves when no current file is loading. Throws if that is because the engine cannot start. */
export async function filesLoaded(): Promise<void> {
  for (let pending = resumeLoading(); pending.length; pending = resumeLoading()) {
    await Promise.all(pending);
    const { problem } = engineStatus.peek();
    if (problem) throw new ProblemError(problem);
  }
}

/** A picked file stays on the disk, where it can be changed or deleted. */
export async function checkStillThere(list: WorkFile[]): Promise<void> {
  const message = phrase(
    "It was changed, moved or deleted after it was picked. Remove it and pick it again.",
  );
  const problem = failure("damaged_file", message).problem;
  const onDisk = list.filter((file) => file.picked && file.state === "ready");
  await Promise.all(
    onDisk.map(({ id, blob }) =>
      blob
        .slice(0, 1)
        .arrayBuffer()
        .catch(() => updateFile(id, { state: "unreadable", problem })),
    ),
  );
}

export async function examine(file: WorkFile): Promise<Partial<WorkFile>> {
  const { kind, family } = (await formatOf(file.blob, file.name).catch(() => null)) ?? {};
  if (!kind) return { state: "unreadable", problem: cannotBeRead() };
  // An image that a tool has just made needs no second look.
  if (kind === "other" || (kind === "image" && !file.picked))
    return { kind, family, state: "ready" };
  try {
    return { kind, state: "ready", ...(await inspectFile({ ...file, kind })), problem: null };
  } catch (error) {
    const problem = problemOf(error);
    if (problem === engineStatus.peek().problem) return { kind };
    if (problem.code !== "password_needed") return { kind, state: "unreadable", problem };
    return {
      kind,
      state: "locked",
      password: null,
      problem: file.password ? wrongPassword() : null,
    };
  }
}

function resumeLoading(): Promise<void>[] {
  return files
    .peek()
    .filter((file) => file.state === "loading")
    .map(load);
}

function cannotBeRead(): Problem {
  const message = phrase(
    "The browser cannot read this. If it is a folder, add the files inside it.",
  );
  return failure("damaged_file", message).problem;
}

function wrongPassword(): Problem {
  const message = phrase("That password is wrong. Check capital letters, and try again.");
  return { status: "needs_user", code: "password_needed", message };
}
