declare module "lembar:manifest" {
  const manifest: import("./manifest").Manifest;
  export default manifest;
}
