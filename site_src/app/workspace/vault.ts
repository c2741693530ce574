/**
 * Encrypted storage for one tab. The key is in `sessionStorage`, which ends with the tab; what it
 * locked is in IndexedDB, where nothing can read it after that.
 */

import { clear, createStore, delMany, entries, get, set } from "idb-keyval";

const KEY = "lembar.key";
const DATABASE = "lembar.kept";
/** No tab can tell that another has closed, so what was not written for this long is deleted. */
const LIFETIME_MS = 7 * 24 * 3600 * 1000;
/** WebCrypto takes a whole buffer at once, so a large file goes in pieces. */
const PIECE_BYTES = 16_000_000;

interface Secret {
  version: 1;
  tab: string;
  key: number[];
}

interface Sealed {
  written: number;
  pieces: { iv: Uint8Array<ArrayBuffer>; data: Blob }[];
}

const store = createStore(DATABASE, "sealed");

export function hasVault(): boolean {
  return storedSecret() !== null;
}

export async function seal(name: string, content: Blob): Promise<void> {
  const secret = storedSecret() ?? newSecret();
  const key = await keyOf(secret);
  const sealed: Sealed = { written: Date.now(), pieces: [] };
  for (let start = 0; start < content.size; start += PIECE_BYTES) {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const plain = await content.slice(start, start + PIECE_BYTES).arrayBuffer();
    const data = new Blob([await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plain)]);
    sealed.pieces.push({ iv, data });
  }
  await set(`${secret.tab} ${name}`, sealed, store);
}

/** Rejects if it is not there, or was altered. */
export async function unseal(name: string): Promise<Blob> {
  const secret = storedSecret() as Secret;
  const key = await keyOf(secret);
  const { pieces } = (await get(`${secret.tab} ${name}`, store)) as Sealed;
  const parts = [];
  for (const { iv, data } of pieces) {
    const plain = await crypto.subtle.decrypt(
      { name: "AES-GCM", iv },
      key,
      await data.arrayBuffer(),
    );
    parts.push(new Blob([plain]));
  }
  return new Blob(parts);
}

/** Deletes all else of this tab's, and what other tabs left behind. Gives the names that remain. */
export async function keepOnly(names: string[]): Promise<string[]> {
  const tab = storedSecret()?.tab;
  const [remaining, unwanted]: [string[], string[]] = [[], []];
  for (const [key, { written }] of await entries<string, Sealed>(store)) {
    const [owner, name = ""] = key.split(" ");
    if (owner === tab && names.includes(name)) remaining.push(name);
    else if (owner === tab || Date.now() - written > LIFETIME_MS) unwanted.push(key);
  }
  await delMany(unwanted, store);
  return remaining;
}

/** Every tab's. */
export async function emptyVault(): Promise<void> {
  sessionStorage.removeItem(KEY);
  await clear(store);
}

function storedSecret(): Secret | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

function newSecret(): Secret {
  const key = [...crypto.getRandomValues(new Uint8Array(32))];
  const secret: Secret = { version: 1, tab: crypto.randomUUID(), key };
  sessionStorage.setItem(KEY, JSON.stringify(secret));
  return secret;
}

function keyOf({ key }: Secret): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", new Uint8Array(key), "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
}
