/** Random sessions, checked at every step against a plain model of what the person expects. */

import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { toolNamed } from "../../site_src/app/engine/catalogue";
import { draftOf, editDraft, filesActedOn } from "../../site_src/app/workspace/drafts";
import { files, moveFile } from "../../site_src/app/workspace/files";
import {
  history,
  lastStep,
  latestResult,
  redo,
  undo,
  undone,
} from "../../site_src/app/workspace/history";
import { filesInHand, setInHand } from "../../site_src/app/workspace/in_hand";
import * as jobs from "../../site_src/app/workspace/jobs";
import { restore, snapshot } from "../../site_src/app/workspace/keeping";
import { filesLoaded } from "../../site_src/app/workspace/loading";
import { currentTool, setNavigator } from "../../site_src/app/workspace/navigation";
import { pickFiles } from "../../site_src/app/workspace/picking";
import { costOfRemoving, removeFile } from "../../site_src/app/workspace/removal";
import { hasUnsavedWork, startOver } from "../../site_src/app/workspace/session";
import { workflowFromHistory } from "../../site_src/app/workspace/workflow_from_history";
import { documentOf, gate, pagesIn, TOOLS } from "./fake_engine";
import { sealed } from "./fake_vault";

vi.mock("../../site_src/app/engine/engine", () => import("./fake_engine"));
vi.mock("../../site_src/app/workspace/vault", () => import("./fake_vault"));
setNavigator(async (route) => open(route.slice(0, -1).replaceAll("-", "_")));
beforeEach(startOver);

const pause = () => new Promise(setImmediate);
const contents = () => Promise.all(files.value.map(pagesIn));
const ids = () => files.value.map(({ id }) => id);
const inHand = () => filesInHand.value.map(({ id }) => id);

function open(name) {
  currentTool.value = toolNamed(name) ?? null;
  return currentTool.value;
}

async function pick(letter, name = `${letter}.pdf`) {
  const bytes = name.endsWith(".pdf") ? documentOf([1, 2, 3].map((n) => letter + n)) : "words";
  const [file] = pickFiles([new File([bytes], name)]);
  await filesLoaded();
  return file;
}

async function settled() {
  while (jobs.activeJob.value?.state.status === "running") await pause();
  return jobs.latestJob.value.state;
}

function press(name, options = {}) {
  editDraft(open(name), options);
  jobs.pressRun(toolNamed(name));
  return settled();
}

class Model {
  picked = 0;
  /** The choices that were made for each version of a file, or each list of them. */
  deletions = new Map();
  ranges = new Map();
  orders = new Map();
  /** Documents whose every page was removed by the person. */
  removed = new Set();

  /** A choice that a job has used is not kept. */
  applied = new Set();

  afterReload(newIds) {
    for (const [tool, choices] of Object.entries(this.choices())) {
      for (const [id, choice] of [...choices]) {
        const among = choice.among
          ?.split(",")
          .map((it) => newIds.get(it) ?? it)
          .join();
        if (newIds.has(id) && !this.applied.has(`${tool} ${id}`))
          choices.set(newIds.get(id), among ? { ...choice, among } : choice);
      }
    }
  }

  choices() {
    return { delete_pages: this.deletions, merge_pdf: this.ranges, organize_pages: this.orders };
  }

  choose(tool, id, choice) {
    this.choices()[tool].set(id, choice);
    this.applied.delete(`${tool} ${id}`);
  }

  expectedOptions(name) {
    const ranges = inHand().map((id) => this.ranges.get(id) ?? "");
    const deletions = [...new Set(inHand().flatMap((id) => this.deletions.get(id) ?? []))];
    return {
      delete_pages: { pages: deletions.length === 1 ? deletions[0] : null },
      merge_pdf: { ranges: ranges.some(Boolean) ? ranges : null },
      organize_pages: {
        order:
          inHand()
            .map((id) => this.orders.get(id))
            .find((it) => it?.among === inHand().join())?.order ?? "all",
      },
    }[name];
  }

  /** What the summary over the tool's button must name. */
  actedOn(name) {
    const chosenIn = name === "delete_pages" ? inHand().filter((id) => this.deletions.has(id)) : [];
    return chosenIn.length ? chosenIn : inHand();
  }
}

const some = (place) => files.value[place % files.value.length];

const ACTIONS = {
  async pick(model) {
    const earlier = inHand();
    const isFinished = earlier.every((id) => latestResult.value?.after.some((it) => it.id === id));
    open("");
    const { id } = await pick(String.fromCharCode(97 + model.picked++));
    expect(inHand()).toEqual(isFinished ? [id] : [...earlier, id]);
  },

  tick: (_model, place) => setInHand([some(place)], place % 2 === 0),
  reorder: (_model, place) => moveFile(some(place).id, 0),
  leave: () => open(""),
  undo,
  redo,

  async remove(model, place) {
    const [file, before] = [some(place), ids()];
    const others = (await contents()).filter((_pages, at) => before[at] !== file.id).flat();
    const letters = (await pagesIn(file)).map(([letter]) => letter);
    const wasOnlyPicked = file.picked && !others.some(([letter]) => letters.includes(letter));
    removeFile(file.id);
    expect(ids()).toEqual(before.filter((id) => id !== file.id));
    model.removed.add(file.id);
    if (wasOnlyPicked) model.removed.add(letters[0]);
  },

  choose(model, place) {
    const page = `${(place % 3) + 1}`;
    editDraft(open("delete_pages"), { pages: page });
    for (const id of model.actedOn("delete_pages")) model.choose("delete_pages", id, page);
  },

  point(model, place) {
    const [file, page] = [some(place), `${(place % 2) + 1}`];
    editDraft(open("delete_pages"), { pages: page }, [file]);
    model.choose("delete_pages", file.id, page);
  },

  async reload(model) {
    const outputs = () => Promise.all(latestResult.value?.result.outputs.map(pagesIn) ?? []);
    const screen = async () => [
      await contents(),
      inHand().map((id) => ids().indexOf(id)),
      await outputs(),
    ];
    const [before, earlierIds] = [await screen(), ids()];
    await snapshot()();
    startOver();
    await restore();
    await filesLoaded();
    expect(await screen()).toEqual(before);
    expect(lastStep.value).toBe(null);
    model.afterReload(new Map(earlierIds.map((id, at) => [id, ids()[at]])));
  },

  range(model, place) {
    const chosen = inHand()[place % inHand().length];
    for (const id of inHand())
      model.choose("merge_pdf", id, id === chosen ? "1" : (model.ranges.get(id) ?? ""));
    editDraft(open("merge_pdf"), model.expectedOptions("merge_pdf"));
  },

  arrange(model) {
    editDraft(open("organize_pages"), { order: "2" });
    for (const id of inHand())
      model.choose("organize_pages", id, { among: inHand().join(), order: "2" });
  },

  async run(model, place) {
    const tool = toolNamed(Object.keys(TOOLS)[place % Object.keys(TOOLS).length]);
    const [before, options] = [await contents(), draftOf(tool)];
    const [earlierIds, promised] = [ids(), model.actedOn(tool.name)];
    expect(filesActedOn(tool).map(({ id }) => id)).toEqual(promised);
    if ((await press(tool.name)).status !== "done") return expect(await contents()).toEqual(before);
    for (const id of promised) model.applied.add(`${tool.name} ${id}`);
    const joined = before.filter((_pages, at) => promised.includes(earlierIds[at]));
    const made = earlierIds.flatMap((id, at) => {
      if (!promised.includes(id)) return [before[at]];
      if (tool.eachFile) return TOOLS[tool.name]([before[at]], { pages: model.deletions.get(id) });
      return id === promised[0] ? TOOLS[tool.name](joined, options) : [];
    });
    expect(await contents()).toEqual(tool.exports ? before : made);
    undo();
    expect(await contents()).toEqual(before);
    redo();
  },

  async removeMidJob(model, place) {
    const { promise, resolve } = Promise.withResolvers();
    gate.opens = promise;
    setInHand(files.value, true);
    const job = press("rotate_pages");
    for (let tick = 0; tick < place % 4; tick++) await pause();
    await ACTIONS.remove(model, place);
    const left = await contents();
    resolve();
    await job;
    await pause();
    expect(await contents()).toEqual(left);
  },
};

async function expectAgreement(model) {
  for (const name of ids().length ? ["delete_pages", "merge_pdf", "organize_pages"] : []) {
    expect(draftOf(toolNamed(name))).toMatchObject(model.expectedOptions(name));
  }
  const entries = [...history.value, ...undone.value];
  const kept = [files.value, entries.map((it) => [it.before, it.after, it.result.outputs])].flat(3);
  expect(kept.filter(({ id }) => model.removed.has(id))).toEqual([]);
  const pages = (await Promise.all(kept.map(pagesIn))).flat();
  expect(pages.filter(([letter]) => model.removed.has(letter))).toEqual([]);
  expect(new Set(ids()).size).toBe(ids().length);
  if (!ids().length) expect(workflowFromHistory("").steps).toEqual([]);
}

test("a press does what its summary says, through undo and reload, and a removed document stays gone", async () => {
  const step = fc.tuple(fc.constantFrom(...Object.keys(ACTIONS), "run", "run", "pick"), fc.nat(59));
  const session = fc.asyncProperty(
    fc.array(step, { maxLength: 25, size: "max" }),
    async (steps) => {
      startOver();
      const model = new Model();
      for (const [action, place] of steps) {
        await ACTIONS[ids().length ? action : "pick"](model, place);
        await expectAgreement(model);
      }
    },
  );
  await fc.assert(session, { seed: 1, numRuns: 300 });
});

test("a title typed before any file is for the first one only, and a setting stays", async () => {
  editDraft(toolNamed("edit_metadata"), { title: "Minutes" });
  editDraft(toolNamed("resize_pages"), { paper: "a5" });
  const first = await pick("a");
  expect(draftOf(toolNamed("edit_metadata")).title).toBe("Minutes");
  expect([hasUnsavedWork(), costOfRemoving(first)]).toEqual([true, "draft"]);
  removeFile(first.id);
  await pick("b");
  expect(draftOf(toolNamed("edit_metadata")).title).toBe(null);
  expect(draftOf(toolNamed("resize_pages")).paper).toBe("a5");
});

test("work that was kept in version 1 opens whole", async () => {
  const file = { id: "f1-old", name: "a.pdf", agentName: "a.pdf", picked: true, place: "one" };
  const entry = { value: "2", isUnapplied: true };
  const drafts = [{ tool: "delete_pages", field: "pages", holder: file.id, entry }];
  sealed.set("one", new Blob([documentOf(["a1", "a2"])]));
  sealed.set("contents", new Blob([JSON.stringify({ version: 1, files: [file], drafts })]));
  await restore();
  await press("delete_pages");
  expect(await contents()).toEqual([["a1"]]);
});

test.each([
  ["2, 1, 3", { options: { order: "2, 1, 3-end" } }],
  ["3-1", { options: { order: "last-1" } }],
  ["3, 1-2", { options: {}, ask: ["order"] }],
  ["2, 1", { options: {}, ask: ["order"] }],
])("the order %s of three pages holds for any file, or is asked for", async (order, step) => {
  await pick("a");
  await press("organize_pages", { order });
  expect(workflowFromHistory("").steps).toEqual([{ tool: "organize_pages", ...step }]);
});

test("one part of a split can go, and undo still brings back the whole", async () => {
  await pick("a");
  await press("split_pdf");
  expect(costOfRemoving(some(0))).toBe(null);
  removeFile(some(0).id);
  expect(costOfRemoving(some(0))).toBe("result");
  undo();
  expect(await contents()).toEqual([["a1", "a2", "a3"]]);
});

test("a file that a merge cannot take is named, with its type if nothing can be done", async () => {
  await pick("a");
  await pick("c", "notes.zip");
  const { problem } = await press("merge_pdf");
  expect([problem.code, problem.message.placeholders.type.template]).toEqual([
    "invalid_input",
    "an archive of files",
  ]);
  await pick("b");
  expect((await press("merge_pdf")).result.notices).toMatchObject([{ code: "files_left_out" }]);
});

test("the person's workflow waits while they look elsewhere, and says so if it is ended", async () => {
  await pick("a");
  const steps = ["rotate_pages", "encrypt_pdf"].map((name) => ({
    tool: toolNamed(name),
    options: {},
  }));
  jobs.runWorkflow(steps);
  await settled();
  open("");
  expect(jobs.activeJob.value.state.status).toBe("waiting");
  await press("split_pdf");
  expect(jobs.interruptedWorkflow.value.steps).toHaveLength(2);
});
