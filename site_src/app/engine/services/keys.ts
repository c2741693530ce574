/** Public-key signatures, by the browser's own WebCrypto. An ECDSA signature is r, then s. */

import type { Bundle } from "../pkcs12";

type Bytes = Uint8Array<ArrayBuffer>;

interface Scheme {
  name: "RSASSA-PKCS1-v1_5" | "RSA-PSS" | "ECDSA";
  hash: string;
  saltLength?: number;
  namedCurve?: string;
}

export async function verify(
  scheme: Scheme,
  publicKey: Bytes,
  signature: Bytes,
  data: Bytes,
): Promise<boolean> {
  const key = await crypto.subtle.importKey("spki", publicKey, scheme, false, ["verify"]);
  return crypto.subtle.verify(scheme, key, signature, data);
}

export async function sign(scheme: Scheme, privateKey: Bytes, data: Bytes): Promise<Bytes> {
  const key = await crypto.subtle.importKey("pkcs8", privateKey, scheme, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign(scheme, key, data));
}

/** What a PKCS#12 file holds, in DER. Null if the password is wrong. */
export async function openBundle(data: Bytes, password: string): Promise<Bundle | null> {
  return (await import("../pkcs12")).readBundle(data, password);
}
