/** How many heavy workers this device can run at once. */

const MOST_WORKERS = 6;
const GIGABYTES_PER_WORKER = 1;
/** For browsers that do not tell. */
const USUAL_GIGABYTES = 4;

export function affordableWorkers(): number {
  const { deviceMemory = USUAL_GIGABYTES } = navigator as { deviceMemory?: number };
  const byMemory = Math.floor(deviceMemory / GIGABYTES_PER_WORKER) - 1;
  return Math.max(1, Math.min(navigator.hardwareConcurrency, byMemory, MOST_WORKERS));
}
