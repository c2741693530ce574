/** The parts of node-forge that pkcs12.ts uses. Its strings hold one byte in each character. */

declare module "node-forge/lib/forge" {
  export interface Asn1 {
    value: string | Asn1[];
  }
  interface Buffer {
    getBytes(): string;
  }
  interface Digest {
    digestLength: number;
  }
  const forge: {
    asn1: {
      fromDer(der: string, options: Record<string, boolean>): Asn1;
      toDer(node: Asn1): Buffer;
      derToOid(der: string): string;
      derToInteger(der: string): number;
    };
    hmac: {
      create(): {
        start(hash: Digest, key: Buffer): void;
        update(data: string): void;
        getMac(): Buffer;
      };
    };
    md: Record<string, { create(): Digest }>;
    pki: {
      oids: Record<string, string>;
      pbe: {
        generatePkcs12Key(
          password: string | null,
          salt: Buffer,
          purpose: number,
          rounds: number,
          size: number,
          hash: Digest,
        ): Buffer;
        getCipher(
          oid: string,
          parameters: Asn1,
          password: string | null,
        ): { update(data: Buffer): void; finish(): boolean; output: Buffer };
      };
    };
    util: {
      binary: {
        raw: { encode(data: Uint8Array): string; decode(data: string): Uint8Array<ArrayBuffer> };
      };
      createBuffer(data: string): Buffer;
      encodeUtf8(text: string): string;
    };
  };
  export default forge;
}

declare module "node-forge/lib/*";
