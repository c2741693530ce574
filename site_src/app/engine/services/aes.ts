/** AES for Python, which has none. It is synchronous because Python decrypts while it parses. */

import { cbc } from "@noble/ciphers/aes.js";

/** Python pads and unpads, as it has to forgive the wrong padding of some PDF writers. */
const WHOLE_BLOCKS = { disablePadding: true };

export function encryptCbc(key: Uint8Array, iv: Uint8Array, blocks: Uint8Array): Uint8Array {
  return cbc(key, iv, WHOLE_BLOCKS).encrypt(blocks);
}

export function decryptCbc(key: Uint8Array, iv: Uint8Array, blocks: Uint8Array): Uint8Array {
  return cbc(key, iv, WHOLE_BLOCKS).decrypt(blocks);
}
