/** AES for Python, which has none. It is synchronous because Python decrypts while it parses. */

import { cbc } from "@noble/ciphers/aes.js";
import type { Given } from "../service_types";

/** Python pads and unpads, as it has to forgive the wrong padding of some PDF writers. */
const WHOLE_BLOCKS = { disablePadding: true };

export function encryptCbc({ key, iv, blocks }: Given<"aes", "encryptCbc">) {
  return cbc(key, iv, WHOLE_BLOCKS).encrypt(blocks);
}

export function decryptCbc({ key, iv, blocks }: Given<"aes", "decryptCbc">) {
  return cbc(key, iv, WHOLE_BLOCKS).decrypt(blocks);
}
