import { startPicking } from "./picking";

export function startUi(): void {
  startPicking();
}
