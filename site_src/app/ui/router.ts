/** Moves between pages in place, so that the files and the warm engine stay. */

import { batch, signal } from "@preact/signals";
import { manifest, siteRoot, toolNamed } from "../engine/catalogue";
import { setLanguage } from "../engine/i18n";
import { currentTool, setNavigator } from "../workspace/navigation";
import { hasWorkspace } from "./leaving";

const PAGE_METADATA =
  'meta[name="description"], meta[property^="og:"], link[rel="canonical"], link[rel="manifest"], link[hreflang]';

interface Islands {
  mount(): void;
  unmount(): void;
}

const languageRoot = signal(siteRoot.href);
/** A page that could not be fetched, while a real navigation would have lost the files. */
export const unreachablePage = signal<URL | null>(null);

const fetched = new Map<string, Promise<string>>();
const scrollOffsets = new Map<string, number>();
let islands: Islands;
let shown = { path: location.pathname, entry: entryId() };
let latestVisit = 0;

/** The address of a route, such as `merge-pdf/`, in the page's language. */
export function pageUrl(route: string): string {
  return new URL(route, languageRoot.value).href;
}

export function startRouter(pageIslands: Islands): void {
  islands = pageIslands;
  pinLinks(document, location.href);
  adoptPage();
  setNavigator(async (route) => {
    if (route !== document.body.dataset.route) await visit(new URL(pageUrl(route)));
  });
  document.addEventListener("click", followClick);
  for (const type of ["pointerover", "focusin"]) document.addEventListener(type, prefetch);
  addEventListener("popstate", followHistory);
  if (document.querySelector("[data-not-found]")) showMissingInItsLanguage().catch(() => {});
}

/** Most hosts answer every missing address with the one English page. */
async function showMissingInItsLanguage(): Promise<void> {
  const code = location.pathname.slice(siteRoot.pathname.length).split("/")[0] ?? "";
  if (!(code in manifest.locales) || code === document.documentElement.lang) return;
  const page = await readPage(new URL(`${code}/404.html`, siteRoot));
  await setLanguage(code);
  swap(page);
}

/** Shows a page for the person. With nothing to lose, a failure falls back on the browser. */
export function go(url: URL, how: "push" | "pop" = "push"): void {
  visit(url, how).catch(() => {
    if (hasWorkspace()) unreachablePage.value = url;
    else location.assign(url);
  });
}

async function visit(url: URL, how: "push" | "pop" = "push"): Promise<void> {
  const ticket = ++latestVisit;
  scrollOffsets.set(shown.entry, scrollY);
  const isNew = url.pathname !== shown.path;
  const page = isNew ? await readPage(url) : null;
  if (ticket !== latestVisit) return;
  if (page) await setLanguage(page.documentElement.lang);

  if (how === "push" && url.href !== location.href) history.pushState(null, "", url);
  shown = { path: url.pathname, entry: entryId() };
  unreachablePage.value = null;
  if (page) swap(page);
  arrive(url, how === "pop" ? scrollOffsets.get(shown.entry) : undefined);
}

function fetchPage(url: URL): Promise<string> {
  const known = fetched.get(url.pathname);
  if (known) return known;
  const text = fetch(url.origin + url.pathname).then((response) => {
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response.text();
  });
  fetched.set(url.pathname, text);
  text.catch(() => fetched.delete(url.pathname));
  return text;
}

async function readPage(url: URL): Promise<Document> {
  const page = new DOMParser().parseFromString(await fetchPage(url), "text/html");
  if (!page.getElementById("page")) {
    // A captive portal answers every address with a page of its own.
    fetched.delete(url.pathname);
    throw new Error("Not a page of this site");
  }
  pinLinks(page, url.href);
  return page;
}

/** Makes links absolute: a relative one would change its meaning with the address. */
function pinLinks(page: Document, base: string): void {
  for (const logo of page.querySelectorAll("img.logo")) {
    logo.setAttribute("src", new URL(logo.getAttribute("src") ?? "", base).href);
  }
  for (const link of page.querySelectorAll('link[href], a[href]:not([href^="#"])')) {
    const href = link.getAttribute("href") ?? "";
    // Touching a stylesheet would load it again, and it has no more use for its address.
    if (!link.matches('[rel="stylesheet"], [rel*="preload"]')) {
      link.setAttribute("href", new URL(href, base).href);
    }
  }
}

function swap(page: Document): void {
  islands.unmount();
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dir = page.documentElement.dir;
  document.documentElement.dataset.root = page.documentElement.dataset.root;
  Object.assign(document.body.dataset, page.body.dataset);
  for (const element of document.head.querySelectorAll(PAGE_METADATA)) element.remove();
  document.head.append(...page.head.querySelectorAll(PAGE_METADATA));
  document.getElementById("page")?.replaceWith(page.getElementById("page") ?? "");
  adoptPage();
}

function adoptPage(): void {
  batch(() => {
    languageRoot.value = document.querySelector<HTMLAnchorElement>("a.brand")?.href ?? "";
    currentTool.value = toolNamed(document.body.dataset.tool ?? "") ?? null;
  });
  islands.mount();
}

function arrive(url: URL, rememberedScroll: number | undefined): void {
  const anchor = document.getElementById(decodeURIComponent(url.hash.slice(1)));
  const start = anchor ?? document.querySelector("h1");
  start?.setAttribute("tabindex", "-1");
  start?.focus({ preventScroll: true });
  if (anchor && rememberedScroll === undefined) anchor.scrollIntoView();
  else scrollTo(0, rememberedScroll ?? 0);
}

/** Names the present entry of the browser's history, to remember how far it was scrolled. */
function entryId(): string {
  if (typeof history.state !== "string") history.replaceState(String(Math.random()), "");
  return history.state;
}

function linkedPage({ target }: Event): URL | null {
  const link = target instanceof Element ? target.closest("a") : null;
  if (!link?.href.startsWith(siteRoot.href) || link.target || link.download) return null;
  const url = new URL(link.href);
  const withinPage = url.hash && url.pathname === location.pathname;
  return url.pathname.endsWith("/") && !withinPage ? url : null;
}

function followClick(event: MouseEvent): void {
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  const url = modified || event.defaultPrevented ? null : linkedPage(event);
  if (!url) return;
  event.preventDefault();
  go(url);
}

function followHistory(): void {
  if (location.pathname !== shown.path) go(new URL(location.href), "pop");
  // Back on the page that is showing: a visit that is still on its way must not replace it.
  else latestVisit++;
}

function prefetch(event: Event): void {
  const url = linkedPage(event);
  if (url) fetchPage(url);
}
