/**
 * Opens PKCS#12 files (RFC 7292) with node-forge's ciphers, which include the old RC2 and 3DES.
 * Its own reader re-encodes certificates, and cannot open AES with a password that is not ASCII.
 */

import forge, { type Asn1 } from "node-forge/lib/forge";
import type { KeyBundle } from "./python_types";
import "node-forge/lib/hmac";
import "node-forge/lib/pbe";
import "node-forge/lib/sha1";
import "node-forge/lib/sha256";
import "node-forge/lib/sha512";

const MAC_KEY = 3;
const { asn1, pki, util } = forge;

export function readBundle(data: Uint8Array, password: string): KeyBundle | null {
  const file = parse(util.binary.raw.encode(data));
  const safes = octets(at(file, 1, 1, 0));
  const mac = members(file)[2];
  // An empty password is two zero bytes to some programs, and no bytes to others.
  const spellings = password ? [password] : ["", null];
  const accepted = spellings.find((spelling) => !mac || isAuthentic(mac, safes, spelling));
  if (accepted === undefined) return null;
  try {
    return contentsOf(members(parse(safes)), accepted);
  } catch (error) {
    if (mac) throw error;
    return null;
  }
}

function isAuthentic(mac: Asn1, safes: string, password: string | null): boolean {
  const digest = forge.md[nameOf(at(mac, 0, 0, 0))]?.create();
  if (!digest) throw new Error("Unknown integrity check");
  const count = members(mac)[2];
  const rounds = count ? asn1.derToInteger(octets(count)) : 1;
  const salt = util.createBuffer(octets(at(mac, 1)));
  const size = digest.digestLength;
  const hmac = forge.hmac.create();
  hmac.start(digest, pki.pbe.generatePkcs12Key(password, salt, MAC_KEY, rounds, size, digest));
  hmac.update(safes);
  return hmac.getMac().getBytes() === octets(at(mac, 0, 1));
}

function contentsOf(safes: Asn1[], password: string | null): KeyBundle {
  const bundle: KeyBundle = { keys: [], certificates: [] };
  const bytes = util.binary.raw.decode;
  for (const safe of safes) {
    const content = at(safe, 1, 0);
    const bags =
      nameOf(at(safe, 0)) === "data"
        ? octets(content)
        : decrypted(at(content, 1, 1), at(content, 1, 2), password);
    for (const bag of members(parse(bags))) {
      const [kind, value] = [nameOf(at(bag, 0)), at(bag, 1, 0)];
      if (kind === "certBag") bundle.certificates.push(bytes(octets(at(value, 1, 0))));
      if (kind === "keyBag") bundle.keys.push(bytes(asn1.toDer(value).getBytes()));
      if (kind === "pkcs8ShroudedKeyBag")
        bundle.keys.push(bytes(decrypted(at(value, 0), at(value, 1), password)));
    }
  }
  return bundle;
}

function decrypted(algorithm: Asn1, data: Asn1, password: string | null): string {
  const oid = asn1.derToOid(octets(at(algorithm, 0)));
  const spelt = pki.oids[oid] === "pkcs5PBES2" ? util.encodeUtf8(password ?? "") : password;
  const cipher = pki.pbe.getCipher(oid, at(algorithm, 1), spelt);
  cipher.update(util.createBuffer(octets(data)));
  if (!cipher.finish()) throw new Error("Not decrypted");
  return cipher.output.getBytes();
}

function parse(der: string): Asn1 {
  return asn1.fromDer(der, { strict: false, parseAllBytes: false, decodeBitStrings: false });
}

function members(node: Asn1): Asn1[] {
  return typeof node.value === "string" ? [] : node.value;
}

function at(node: Asn1, ...path: number[]): Asn1 {
  return path.reduce((parent, index) => {
    const member = members(parent)[index];
    if (!member) throw new Error("Not a PKCS#12 file");
    return member;
  }, node);
}

/** Java and Firefox write a long string in pieces. */
function octets(node: Asn1): string {
  return typeof node.value === "string" ? node.value : node.value.map(octets).join("");
}

function nameOf(oid: Asn1): string {
  return pki.oids[asn1.derToOid(octets(oid))] ?? "";
}
