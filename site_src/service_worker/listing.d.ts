/** All that the service worker may fetch, relative to the site's root. From generator/offline.py. */
declare module "lembar:listing" {
  const listing: {
    version: string;
    /** Hashed folders that every page of this build names, and no page of another build does. */
    entryPoints: string[];
    pages: string[];
    /** The files that are kept unasked, as the pages of the visitor's language are. */
    core: string[];
    /** The file of each language but English, by the folder of its pages. */
    translations: Record<string, string>;
    /** Every hashed file, with its size in bytes. */
    sizes: Record<string, number>;
  };
  export default listing;
}
