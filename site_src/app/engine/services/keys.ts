/** Public-key signatures, by the browser's own WebCrypto. */

import type { Given } from "../service_types";

export async function verify({ scheme, publicKey, signature, data }: Given<"keys", "verify">) {
  const key = await crypto.subtle.importKey("spki", publicKey, scheme, false, ["verify"]);
  return crypto.subtle.verify(scheme, key, signature, data);
}

export async function sign({ scheme, privateKey, data }: Given<"keys", "sign">) {
  const key = await crypto.subtle.importKey("pkcs8", privateKey, scheme, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign(scheme, key, data));
}

export async function openBundle({ data, password }: Given<"keys", "openBundle">) {
  return (await import("../pkcs12")).readBundle(data, password);
}
