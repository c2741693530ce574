/** Tells a download that failed for want of a connection from one that a newer build replaced. */

import { signal } from "@preact/signals";
import { siteRoot } from "./catalogue";
import { type Problem, phrase } from "./outcomes";

const OWN_SCRIPT = /assets\/app-\w+\//;
const PATIENCE_MILLISECONDS = 5000;

export const REPLACED = phrase(
  "Lembar was updated after this tab was opened, and the part that it needs is gone. Download your results, then reload the page.",
);

export const isBuildReplaced = signal(false);

export async function checkDeployment(): Promise<boolean> {
  const own = document.querySelector("script[src]")?.getAttribute("src")?.match(OWN_SCRIPT)?.[0];
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  // The service worker leaves an address with this query to the network.
  const home = await fetch(`${siteRoot}?network`, { cache: "no-store", signal })
    .then((response) => response.text())
    .catch(() => "");
  const live = home.match(OWN_SCRIPT)?.[0];
  isBuildReplaced.value = Boolean(own && live && own !== live);
  return isBuildReplaced.peek();
}

/** The problem, with its true cause if that is a newer build. */
export async function diagnosed(problem: Problem): Promise<Problem> {
  const isReplaced = problem.code === "engine_unavailable" && (await checkDeployment());
  return isReplaced ? { ...problem, message: REPLACED } : problem;
}
