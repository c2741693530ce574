/** The build gives an icon as the text of its SVG file. */
declare module "*.svg" {
  const svg: string;
  export default svg;
}

/** The icons that tools declare, by name. */
declare module "lembar:icons" {
  const icons: Record<string, string>;
  export default icons;
}
