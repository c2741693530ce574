/* The rows of a JBIG2 generic region, through the MQ coder: 6.2 and annex E of ITU-T T.88. */

#include "bitmap.h"

/* Table E.1, by state. */
static const uint16_t ESTIMATE[] = {
    0x5601, 0x3401, 0x1801, 0x0ac1, 0x0521, 0x0221, 0x5601, 0x5401, 0x4801, 0x3801, 0x3001, 0x2401,
    0x1c01, 0x1601, 0x5601, 0x5401, 0x5101, 0x4801, 0x3801, 0x3401, 0x3001, 0x2801, 0x2401, 0x2201,
    0x1c01, 0x1801, 0x1601, 0x1401, 0x1201, 0x1101, 0x0ac1, 0x09c1, 0x08a1, 0x0521, 0x0441, 0x02a1,
    0x0221, 0x0141, 0x0111, 0x0085, 0x0049, 0x0025, 0x0015, 0x0009, 0x0005, 0x0001};
static const uint8_t AFTER_LIKELY[] = {
    1,  2,  3,  4,  5,  38, 7,  8,  9,  10, 11, 12, 13, 29, 15, 16, 17, 18, 19, 20, 21, 22, 23,
    24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 45};
static const uint8_t AFTER_UNLIKELY[] = {
    1,  6,  9,  12, 29, 33, 6,  14, 14, 14, 17, 18, 20, 21, 14, 14, 15, 16, 17, 18, 19, 19, 20,
    21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43};

enum { EVEN_ODDS = 0x5601, HALF = 0x8000, CARRY = 0x8000000, REPEATED_ROW_CONTEXT = 0x9b25 };

typedef struct {
  uint8_t *contexts; /* Twice the state, plus the likelier bit. */
  uint8_t *last, *end;
  uint32_t interval, code;
  int free_bits;
} Coder;

static void emit_byte(Coder *coder) {
  if (*coder->last != 0xff && coder->code >= CARRY) {
    ++*coder->last;
    coder->code -= CARRY;
  }
  /* After 0xff one bit is left free, so that a carry goes no further back. */
  coder->free_bits = *coder->last == 0xff ? 7 : 8;
  int kept = 27 - coder->free_bits;
  if (coder->last < coder->end) *++coder->last = coder->code >> kept;
  coder->code &= (1u << kept) - 1;
}

static inline void encode(Coder *coder, int context, int bit) {
  int state = coder->contexts[context] >> 1, likely = coder->contexts[context] & 1;
  int is_likely = bit == likely;
  uint32_t estimate = ESTIMATE[state];
  coder->interval -= estimate;
  if (is_likely == (coder->interval >= estimate)) coder->code += estimate;
  else coder->interval = estimate;
  if (is_likely && coder->interval >= HALF) return;

  if (!is_likely && estimate == EVEN_ODDS) likely = bit;
  coder->contexts[context] = (is_likely ? AFTER_LIKELY : AFTER_UNLIKELY)[state] << 1 | likely;
  do {
    coder->interval <<= 1;
    coder->code <<= 1;
    if (--coder->free_bits == 0) emit_byte(coder);
  } while (coder->interval < HALF);
}

static void flush(Coder *coder) {
  uint32_t top = coder->code + coder->interval;
  coder->code |= 0xffff;
  if (coder->code >= top) coder->code -= HALF;
  for (int flushed = 0; flushed < 2; flushed++) {
    coder->code <<= coder->free_bits;
    emit_byte(coder);
  }
}

static inline int bit_at(Bitmap bits, int x, int y) {
  return y >= 0 && x < bits.width && bits.pixels[(size_t)y * bits.width + x];
}

/* The context of a pixel is 5 pixels two rows above it, 7 above it and 4 to its left. */
static void code_row(Coder *coder, Bitmap bits, int y) {
  int far = bit_at(bits, 0, y - 2) << 1 | bit_at(bits, 1, y - 2), left = 0;
  int near = bit_at(bits, 0, y - 1) << 2 | bit_at(bits, 1, y - 1) << 1 | bit_at(bits, 2, y - 1);
  for (int x = 0; x < bits.width; x++) {
    int bit = bit_at(bits, x, y);
    far = (far << 1 | bit_at(bits, x + 2, y - 2)) & 0x1f;
    near = (near << 1 | bit_at(bits, x + 3, y - 1)) & 0x7f;
    encode(coder, far << 11 | near << 4 | left, bit);
    left = (left << 1 | bit) & 0xf;
  }
}

/* Any sample but 0 is black. The code starts at `out[1]`, and `length` gets its length.
   `contexts` is 65,536 zeros. */
EXPORT void code_generic_region(const Bitmap *bits, uint8_t *contexts, uint8_t *out, int room,
                                int32_t *length) {
  Coder coder = {contexts, out, out + room - 1, HALF, 0, 12};
  for (int y = 0, was_repeated = 0; y < bits->height; y++) {
    int x = 0;
    while (x < bits->width && bit_at(*bits, x, y) == bit_at(*bits, x, y - 1)) x++;
    int is_repeated = x == bits->width;
    encode(&coder, REPEATED_ROW_CONTEXT, is_repeated != was_repeated);
    if (!is_repeated) code_row(&coder, *bits, y);
    was_repeated = is_repeated;
  }
  flush(&coder);
  *length = coder.last - out;
}
