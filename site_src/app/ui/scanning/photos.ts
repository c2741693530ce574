/** Photos from the camera, which join the files as picked ones do. */

import { _ } from "../../engine/i18n";
import { addFiles, files } from "../../workspace/files";
import type { WorkFile } from "../../workspace/model";

export function addPhoto(photo: Blob): WorkFile | undefined {
  const taken = new Set(files.peek().map(({ name }) => name));
  const nameOf = (number: number) => `${_("sheet")}-${number}.jpg`;
  let number = 1;
  while (taken.has(nameOf(number))) number++;
  return addFiles([new File([photo], nameOf(number), { type: photo.type })])[0];
}

/** A phone shows its own camera for this, and any other device a picker. */
export function openCameraApp(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  input.setAttribute("capture", "environment");
  input.onchange = () => addFiles([...(input.files ?? [])]);
  input.click();
}
