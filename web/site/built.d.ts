/** `web/bundle.js` makes this module. */
declare module "built" {
  /** What the page downloads for itself, by its path in the app's folder. */
  export const files: Record<string, { bytes: number; hash: string }>;
  /** The messages that the page uses, by language, as in `zh` or `pt-br`. */
  export const catalogues: Record<string, Record<string, string>>;
  /** The script of `unpacker.js`. */
  export const unpacker: string;
}
