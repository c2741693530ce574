/**
 * A call's files on their way from Python to the page, as Blobs, which the browser keeps outside
 * the worker's memory. Making or slicing a Blob waits for the browser's own process. So the worker
 * makes one for many files, and the page slices it while Python goes on.
 */

const BYTES_HELD_BEFORE_A_BLOB = 8_000_000;
const FILES_IN_A_BUNDLE = 24;

export interface Bundle {
  blob: Blob;
  /** Where each file begins. */
  starts: number[];
}

export class Outputs {
  private blobs: Blob[] = [];
  /** Small bundles share it, as fresh memory is slow to touch. */
  private buffer = new Uint8Array(BYTES_HELD_BEFORE_A_BLOB);
  private starts: number[] = [];
  private count = 0;
  private size = 0;
  private held = 0;

  constructor(private readonly send: (bundle: Bundle) => void) {}

  /** Gives the file's position among those of the call. */
  begin(): number {
    if (this.starts.length === FILES_IN_A_BUNDLE) this.sendBundle();
    this.starts.push(this.size);
    return this.count++;
  }

  /** Where the file's next bytes are to be put. It may take fewer than are wanted. */
  room(wanted: number): Uint8Array {
    if (this.held === this.buffer.length) {
      this.blobs.push(new Blob([this.takeHeld()]));
      // A new one prompts the garbage collector. Without that, a large job peaks 200 MB higher.
      this.buffer = new Uint8Array(BYTES_HELD_BEFORE_A_BLOB);
    }
    const room = this.buffer.subarray(this.held, this.held + wanted);
    this.held += room.length;
    this.size += room.length;
    return room;
  }

  endCall(): void {
    if (this.starts.length) this.sendBundle();
    this.count = 0;
  }

  private sendBundle(): void {
    const blob = new Blob([...this.blobs.splice(0), this.takeHeld()]);
    this.send({ blob, starts: this.starts.splice(0) });
    this.size = 0;
  }

  private takeHeld(): Uint8Array<ArrayBuffer> {
    const held = this.buffer.subarray(0, this.held);
    this.held = 0;
    return held;
  }
}

export function filesIn({ blob, starts }: Bundle): Blob[] {
  if (starts.length === 1) return [blob];
  return starts.map((start, at) => blob.slice(start, starts[at + 1]));
}
