import { assetUrl, fetchAsset } from "../assets";

/** The default export of a codec that the site ships as a pack, so that it comes only when needed. */
export async function importLibrary<Library>(path: string): Promise<Library> {
  // A failed fetch can be tried again, while a browser may remember a failed import.
  await fetchAsset(path);
  return (await import(assetUrl(path))).default;
}
