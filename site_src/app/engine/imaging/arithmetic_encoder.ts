/** JBIG2's MQ coder, as annex E of ITU-T T.88 gives it. */

// Table E.1, by state.
const ESTIMATE = [
  0x5601, 0x3401, 0x1801, 0x0ac1, 0x0521, 0x0221, 0x5601, 0x5401, 0x4801, 0x3801, 0x3001, 0x2401,
  0x1c01, 0x1601, 0x5601, 0x5401, 0x5101, 0x4801, 0x3801, 0x3401, 0x3001, 0x2801, 0x2401, 0x2201,
  0x1c01, 0x1801, 0x1601, 0x1401, 0x1201, 0x1101, 0x0ac1, 0x09c1, 0x08a1, 0x0521, 0x0441, 0x02a1,
  0x0221, 0x0141, 0x0111, 0x0085, 0x0049, 0x0025, 0x0015, 0x0009, 0x0005, 0x0001,
];
const AFTER_LIKELY = [
  1, 2, 3, 4, 5, 38, 7, 8, 9, 10, 11, 12, 13, 29, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
  27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 45,
];
const AFTER_UNLIKELY = [
  1, 6, 9, 12, 29, 33, 6, 14, 14, 14, 17, 18, 20, 21, 14, 14, 15, 16, 17, 18, 19, 19, 20, 21, 22,
  23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
];
const EVEN_ODDS = 0x5601;
const HALF = 0x8000;
const CARRY = 0x8000000;
const CONTEXTS = 1 << 16;

export class ArithmeticEncoder {
  private readonly states = new Uint8Array(CONTEXTS);
  private readonly likelyBits = new Uint8Array(CONTEXTS);
  /** The first byte only stands before the output, to take a carry. */
  private readonly bytes = [0];
  private interval = HALF;
  private code = 0;
  private freeBits = 12;

  encode(context: number, bit: number): void {
    const state = this.states[context] ?? 0;
    const estimate = ESTIMATE[state] ?? 0;
    const isLikely = bit === this.likelyBits[context];
    this.interval -= estimate;
    if (isLikely === this.interval >= estimate) this.code += estimate;
    else this.interval = estimate;
    if (isLikely && this.interval >= HALF) return;

    if (!isLikely && estimate === EVEN_ODDS) this.likelyBits[context] = bit;
    this.states[context] = (isLikely ? AFTER_LIKELY : AFTER_UNLIKELY)[state] ?? 0;
    do {
      this.interval <<= 1;
      this.code <<= 1;
      if (--this.freeBits === 0) this.emitByte();
    } while (this.interval < HALF);
  }

  finish(): number[] {
    const top = this.code + this.interval;
    this.code |= 0xffff;
    if (this.code >= top) this.code -= HALF;
    for (let flushed = 0; flushed < 2; flushed++) {
      this.code <<= this.freeBits;
      this.emitByte();
    }
    if (this.bytes.at(-1) !== 0xff) this.bytes.push(0xff);
    this.bytes.push(0xac);
    return this.bytes.slice(1);
  }

  private emitByte(): void {
    const last = this.bytes.length - 1;
    if (this.bytes[last] !== 0xff && this.code >= CARRY) {
      this.bytes[last] = (this.bytes[last] ?? 0) + 1;
      this.code -= CARRY;
    }
    // After 0xff one bit is left free, so that a carry goes no further back.
    this.freeBits = this.bytes[last] === 0xff ? 7 : 8;
    const kept = 27 - this.freeBits;
    this.bytes.push(this.code >> kept);
    this.code &= (1 << kept) - 1;
  }
}
