/** One job from its start to its end: checking, waiting for the person, running, recording. */

import { batch, type Signal, signal } from "@preact/signals";
import { checkOptions } from "../engine/engine";
import { type Problem, phrase, problemOf } from "../engine/outcomes";
import { untilAborted } from "../engine/python_worker";
import { Chain } from "./chain";
import {
  markApplied,
  showOptions,
  showUncheckedOptions,
  unappliedWork,
  withoutPasswords,
} from "./drafts";
import { tryTypedPasswords } from "./files";
import { record } from "./history";
import { filesInHand, filesLeftAlone } from "./in_hand";
import { checkStillThere, filesLoaded } from "./loading";
import type { Hand, Job, JobState, Step, WorkFile } from "./model";
import { showRoute, showTool } from "./navigation";
import { isDictated, isSearching } from "./searching";
import { checkIds, defaultTargets } from "./step_files";
import {
  files,
  filesWithIds,
  fileWithId,
  forgetUnusedFiles,
  idsOf,
  newId,
  setAside,
} from "./store";

export interface JobRequest {
  steps: Step[];
  startedBy: Hand;
  /** The person has just pressed this one tool's button, so nothing is left to ask. */
  pressed?: boolean;
  confirm?: boolean;
  /** A workflow shows on its own page, and is all or nothing even with one step. */
  isWorkflow?: boolean;
}

export class JobRun {
  readonly job: Signal<Job>;
  /** Null once the job has ended, so that its files can be let go. */
  chain: Chain | null;
  private readonly controller = new AbortController();
  private readonly steps: Step[];
  /** The steps whose form the person has sent. */
  private readonly answered = new Set<number>();
  private press: ((sent: Step) => void) | null = null;
  private at = 0;

  constructor(private readonly request: JobRequest) {
    const { startedBy, steps, pressed, isWorkflow = false } = request;
    this.steps = [...steps];
    this.chain = new Chain(isWorkflow);
    if (pressed) this.answered.add(0);
    const job = { id: newId("job"), startedBy, author: startedBy, state: this.running() };
    this.job = signal({ ...job, isWorkflow, steps: this.stepsWithoutPasswords() });
    this.execute(this.chain).catch((error) => this.fail(problemOf(error)));
  }

  cancel(): void {
    this.end({ status: "cancelled" });
    this.controller.abort();
  }

  /** The person has pressed the button that the job was waiting for. */
  answer(sent: Step): void {
    this.press?.(sent);
  }

  private async execute(chain: Chain): Promise<void> {
    const { signal } = this.controller;
    const { isWorkflow, pressed } = this.request;
    if (isWorkflow) await untilAborted(showRoute("workflows/"), signal);
    else if (!pressed)
      showUncheckedOptions(this.step.tool, this.step.options, this.likelyTargets());
    else chain.touched.push(...this.likelyTargets());
    await untilAborted(filesLoaded(), signal);
    if (this.request.startedBy === "person") await untilAborted(tryTypedPasswords(), signal);
    await this.check(chain);
    await this.askBeforeStarting(chain);
    for (this.at = 0; this.at < this.steps.length; this.at++) {
      const question = this.questionOf(this.step);
      if (question) await this.waitForPress(chain, question);
      await this.runStep(chain);
    }
    this.finish(chain);
  }

  /** A password that only the run can find wrong is asked for again, and the job goes on. */
  private async runStep(chain: Chain): Promise<void> {
    const { signal } = this.controller;
    const state = this.running();
    this.update({ state });
    await untilAborted(filesLoaded(), signal);
    await untilAborted(checkStillThere([...files.peek(), ...setAside.peek()]), signal);
    try {
      await chain.run(this.step, signal, (progress) => {
        state.progress.value = progress;
      });
    } catch (error) {
      const fault = problemOf(error);
      const field = this.step.tool.fields.find(({ name }) => name === fault.option);
      if (field?.widget !== "password" || this.request.pressed) throw error;
      this.answered.delete(this.at);
      await this.waitForPress(chain, this.questionOf(this.step) ?? fault, fault);
      await this.runStep(chain);
    }
  }

  private async check(chain: Chain): Promise<void> {
    if (this.request.pressed) return;
    const byAgent = this.request.startedBy === "agent";
    const { signal } = this.controller;
    // With no files there is nothing to wait for the engine for.
    if (!files.peek().length && !this.step.files) chain.targetsOf({ ...this.step, options: {} });
    for (this.at = 0; this.at < this.steps.length; this.at++) {
      const { tool, options } = this.step;
      const whole = !this.questionOf(this.step) && !(this.request.confirm && this.at === 0);
      this.step = {
        ...this.step,
        options: await checkOptions(tool, options, { byAgent, whole, signal }),
      };
      checkIds(this.step);
    }
    this.at = 0;
    this.update({ steps: this.stepsWithoutPasswords() });
    if (!this.request.isWorkflow)
      showOptions(this.step.tool, this.step.options, this.likelyTargets());
    chain.targetsOf(this.step);
  }

  /** The first step's files, before anything about them has been checked. */
  private likelyTargets(): WorkFile[] {
    const { step } = this;
    return step.files ? filesWithIds(step.files) : defaultTargets(step, filesInHand.peek());
  }

  /** A new password is asked for now, not after minutes of work. */
  private async askBeforeStarting(chain: Chain): Promise<void> {
    const confirmation = this.confirmation(chain);
    if (confirmation && !this.questionOf(this.step)) await this.waitForPress(chain, confirmation);
    for (this.at = 0; this.at < this.steps.length; this.at++) {
      const question = this.questionOf(this.step);
      if (question?.code === "password_needed") await this.waitForPress(chain, question);
    }
  }

  private confirmation(chain: Chain): Problem | null {
    const replacesFiles = this.steps.some((step) => !step.tool.exports);
    const byAgent = this.request.startedBy === "agent";
    const isPlacedOn = (file: WorkFile) =>
      unappliedWork(file).some((it) => it.field.scope === "by_file");
    if (byAgent && replacesFiles && chain.targetsOf(this.step).some(isPlacedOn)) {
      const message = phrase(
        "Something placed on this file has not been applied yet. Apply it first, or press the button to go on without it.",
      );
      return { status: "needs_user", code: "confirm", message };
    }
    const message = phrase("Check the settings on the page, then press the button.");
    return this.request.confirm ? { status: "needs_user", code: "confirm", message } : null;
  }

  private questionOf({ tool, options, ask }: Step): Problem | null {
    if (this.answered.has(this.at)) return null;
    // Nothing reads the document for the job before the press, so no reply can depend on a match.
    const proposes = this.request.startedBy === "agent" && isSearching(tool, options);
    if (proposes && tool.asks?.code !== "confirm") {
      const message = phrase("Check what was found on the pages, then press the button.");
      return { status: "needs_user", code: "confirm", message };
    }
    if (tool.asks && !isDictated(tool, options)) {
      const message = { template: tool.asks.message, placeholders: {} };
      return { status: "needs_user", code: tool.asks.code, message };
    }
    const message = phrase(
      "This step needs settings that a workflow does not keep. Fill them in, then press the button.",
    );
    return ask?.length ? { status: "needs_user", code: "input_needed", message } : null;
  }

  /** Asks again, with the fault shown, until the form holds options that the tool takes. */
  private async waitForPress(chain: Chain, question: Problem, earlier?: Problem): Promise<void> {
    const { signal } = this.controller;
    const { tool } = this.step;
    const isEarly = question.code === "password_needed" && this.at > 0;
    const targets = isEarly ? chain.inHand() : chain.targetsOf(this.step);
    await untilAborted(showTool(tool), signal);
    showOptions(tool, this.step.options, targets);
    for (let fault = earlier ?? null; !this.answered.has(this.at); ) {
      const pressed = new Promise<Step>((resolve) => {
        this.press = resolve;
      });
      const waiting = { step: this.at, files: targets, problem: question, fault };
      this.update({ state: { status: "waiting", ...waiting } });
      const { options, optionsByFile } = await untilAborted(pressed, signal);
      this.step = { ...this.step, options, optionsByFile, author: "person" };
      this.update({ author: "person", steps: this.stepsWithoutPasswords(), state: this.running() });
      const checks = Object.values(optionsByFile ?? [{}]).map((own) =>
        checkOptions(tool, { ...options, ...own }, { byAgent: false, whole: true, signal }),
      );
      fault = await Promise.all(checks).then(() => null, problemOf);
      signal.throwIfAborted();
      if (!fault) this.answered.add(this.at);
    }
  }

  private finish(chain: Chain): void {
    const { result, supporting, origins } = chain;
    const entry = {
      result,
      origins,
      before: files.peek(),
      after: chain.files(),
      leftAlone: idsOf(filesLeftAlone.peek()),
      setAside: supporting,
    };
    batch(() => {
      for (const [index, { tool }] of this.steps.entries()) {
        if (this.answered.has(index)) markApplied(tool, chain.touched);
      }
      record({ ...entry, job: { ...this.job.peek(), state: { status: "done", result } } });
      this.end({ status: "done", result });
    });
  }

  private fail(problem: Problem): void {
    const file = (problem.file && fileWithId(problem.file)) || null;
    this.end({ status: "failed", step: this.at, problem, file });
  }

  private end(state: JobState): void {
    batch(() => {
      this.update({ state });
      this.chain = null;
      this.steps.length = 0;
      this.request.steps = [];
      forgetUnusedFiles();
    });
  }

  private update(change: Partial<Job>): void {
    if (this.chain) this.job.value = { ...this.job.peek(), ...change };
  }

  private running() {
    return { status: "running" as const, step: this.at, progress: signal({ done: 0, total: 1 }) };
  }

  private get step(): Step {
    this.controller.signal.throwIfAborted();
    return this.steps[this.at] as Step;
  }

  private set step(step: Step) {
    this.steps[this.at] = step;
  }

  private stepsWithoutPasswords(): Step[] {
    return this.steps.map((step) => ({
      ...step,
      options: withoutPasswords(step.tool, step.options),
    }));
  }
}
