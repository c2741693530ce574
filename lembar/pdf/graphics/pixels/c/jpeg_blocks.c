/* A JPEG's quantised coefficients: annexes A, F and G of ITU-T T.81. Blocks are in zigzag order. */

#include "bitmap.h"

typedef __INT16_TYPE__ int16_t;
typedef __UINT64_TYPE__ uint64_t;

enum { BLOCK = 64, LOOKUP = 1 << 16, SYMBOLS = 256, SIXTEEN_ZEROS = 0xf0, LARGEST = 1023 };

typedef struct {
  int32_t first_block, blocks_in_row, across, down; /* The last two are in a coded unit. */
} Plane;

typedef struct {
  int32_t columns, rows, restart_interval, first, last, is_refinement, shift, plane_count;
  Plane planes[4];
} Scan;

static inline int16_t *block_of(int16_t *blocks, const Scan *scan, const Plane *plane, int unit,
                                int place) {
  int x = unit % scan->columns * plane->across + place % plane->across;
  int y = unit / scan->columns * plane->down + place / plane->across;
  return blocks + BLOCK * (plane->first_block + (size_t)y * plane->blocks_in_row + x);
}

typedef struct {
  const uint8_t *next, *end;
  uint64_t bits;
  int count, made_up, is_broken, empty_blocks;
} Reader;

/* Zeros are made up at a marker. A sound scan uses none of them. */
static inline int peek(Reader *in, int count) {
  while (in->count < count) {
    int has_byte = in->next < in->end;
    int is_data = has_byte && (*in->next != 0xff || (in->next + 1 < in->end && !in->next[1]));
    int byte = is_data ? *in->next : 0;
    if (is_data) in->next += 1 + (byte == 0xff);
    else in->made_up += 8;
    in->bits = in->bits << 8 | byte;
    in->count += 8;
  }
  return in->bits >> (in->count - count) & ((1 << count) - 1);
}

static inline int take(Reader *in, int count) {
  int bits = peek(in, count);
  in->count -= count;
  return bits;
}

static inline int take_symbol(Reader *in, const uint16_t *lookup) {
  int entry = lookup[peek(in, 16)];
  in->is_broken |= !entry;
  in->count -= entry >> 8;
  return entry & 0xff;
}

static inline int take_signed(Reader *in, int size) {
  int bits = take(in, size);
  return size && bits < 1 << (size - 1) ? bits - (1 << size) + 1 : bits;
}

static void read_band(Reader *in, const Scan *scan, const uint16_t *lookup, int16_t *block) {
  for (int at = MAX(scan->first, 1); !in->empty_blocks && at <= scan->last; at++) {
    int symbol = take_symbol(in, lookup), zeros = symbol >> 4, size = symbol & 15;
    at += zeros;
    if (!size && zeros < 15) in->empty_blocks = (1 << zeros) + take(in, zeros);
    else if (at > scan->last) in->is_broken = 1;
    else if (size) block[at] = take_signed(in, size) * (1 << scan->shift);
  }
  if (in->empty_blocks) in->empty_blocks--;
}

static void refine_band(Reader *in, const Scan *scan, const uint16_t *lookup, int16_t *block) {
  int bit = 1 << scan->shift;
  for (int at = scan->first; at <= scan->last; at++) {
    int zeros = BLOCK, value = 0;
    if (!in->empty_blocks) {
      int symbol = take_symbol(in, lookup), run = symbol >> 4;
      if (symbol & 15) value = take(in, 1) ? bit : -bit;
      if (value || run == 15) zeros = run;
      else in->empty_blocks = (1 << run) + take(in, run);
    }
    for (; at <= scan->last && (block[at] || zeros--); at++)
      if (block[at] && take(in, 1)) block[at] += block[at] > 0 ? bit : -bit;
    if (at <= scan->last) block[at] = value;
  }
  if (in->empty_blocks) in->empty_blocks--;
}

static void restart(Reader *in) {
  while (in->next < in->end && *in->next == 0xff) in->next++;
  if (in->next < in->end && (*in->next & 0xf8) == 0xd0) in->next++;
  else in->is_broken = 1;
  in->count = in->made_up = in->empty_blocks = 0;
}

/* For each plane `lookups` has two tables, for the mean and for the rest. By the next 16 bits they
   give a code's length, times 256, plus its symbol. */
EXPORT void read_jpeg_scan(const uint8_t *data, int length, const Scan *scan,
                           const uint16_t *lookups, int16_t *blocks, int32_t *is_sound) {
  Reader in = {data, data + length, 0, 0, 0, 0, 0};
  int16_t means[4] = {0};
  for (int unit = 0; unit < scan->columns * scan->rows; unit++) {
    if (unit && scan->restart_interval && unit % scan->restart_interval == 0) {
      restart(&in);
      means[0] = means[1] = means[2] = means[3] = 0;
    }
    for (int number = 0; number < scan->plane_count; number++) {
      const Plane *plane = scan->planes + number;
      const uint16_t *lookup = lookups + 2 * LOOKUP * number;
      for (int place = 0; place < plane->across * plane->down; place++) {
        int16_t *block = block_of(blocks, scan, plane, unit, place);
        if (scan->is_refinement) {
          if (scan->first) refine_band(&in, scan, lookup + LOOKUP, block);
          else block[0] |= take(&in, 1) << scan->shift;
          continue;
        }
        if (!scan->first) {
          means[number] += take_signed(&in, take_symbol(&in, lookup) & 15);
          block[0] = means[number] * (1 << scan->shift);
        }
        read_band(&in, scan, lookup + LOOKUP, block);
      }
    }
    if (in.is_broken || in.count < in.made_up) return;
  }
  *is_sound = 1;
}

typedef struct {
  uint8_t *out;
  uint64_t bits;
  int length, count;
} Writer;

static inline void put_bits(Writer *to, int bits, int count) {
  to->bits = to->bits << count | (bits & ((1 << count) - 1));
  for (to->count += count; to->count >= 8; to->count -= 8) {
    uint8_t byte = to->bits >> (to->count - 8);
    to->out[to->length++] = byte;
    if (byte == 0xff) to->out[to->length++] = 0;
  }
}

static inline void put_value(Writer *to, int32_t *table, int zeros, int value) {
  int size = value ? 32 - __builtin_clz(ABS(value)) : 0, symbol = zeros << 4 | size;
  if (!to->out) {
    table[symbol]++;
    return;
  }
  put_bits(to, table[symbol], table[symbol] >> 16);
  put_bits(to, value - (value < 0), size);
}

static void write_scan(Writer *to, const Scan *scan, int16_t *blocks, int32_t *tables) {
  int means[4] = {0};
  for (int unit = 0; unit < scan->columns * scan->rows; unit++)
    for (int number = 0; number < scan->plane_count; number++) {
      const Plane *plane = scan->planes + number;
      int32_t *for_mean = tables + 2 * SYMBOLS * (number > 0), *for_rest = for_mean + SYMBOLS;
      for (int place = 0; place < plane->across * plane->down; place++) {
        const int16_t *block = block_of(blocks, scan, plane, unit, place);
        int mean = CLAMP(block[0], -LARGEST - 1, LARGEST), zeros = 0;
        put_value(to, for_mean, 0, mean - means[number]);
        means[number] = mean;
        for (int at = 1; at < BLOCK; at++) {
          if (!block[at]) {
            zeros++;
            continue;
          }
          for (; zeros > 15; zeros -= 16) put_value(to, for_rest, SIXTEEN_ZEROS >> 4, 0);
          put_value(to, for_rest, zeros, CLAMP(block[at], -LARGEST, LARGEST));
          zeros = 0;
        }
        if (zeros) put_value(to, for_rest, 0, 0);
      }
    }
}

/* Into four tables: for the first plane's means and its rest, and those of the other planes. */
EXPORT void count_jpeg_symbols(const Scan *scan, int16_t *blocks, int32_t *counts) {
  Writer nowhere = {0, 0, 0, 0};
  write_scan(&nowhere, scan, blocks, counts);
}

/* `codes` are laid out as the counts are. Each is its length, times 65,536, plus its bits. */
EXPORT void write_jpeg_scan(const Scan *scan, int16_t *blocks, int32_t *codes, uint8_t *out,
                            int32_t *length) {
  Writer to = {out, 0, 0, 0};
  write_scan(&to, scan, blocks, codes);
  put_bits(&to, 0x7f, 7);
  *length = to.length;
}

/* Each sample outside its row's span repeats the nearest one inside. */
static void smear(int16_t *block, const int32_t *steps, const float *waves, const int32_t *spans,
                  int left) {
  float samples[BLOCK], smeared[BLOCK];
  for (int at = 0; at < BLOCK; at++) {
    samples[at] = 0;
    for (int wave = 0; wave < BLOCK; wave++)
      samples[at] += waves[wave * BLOCK + at] * block[wave] * steps[wave];
  }
  for (int y = 0; y < 8; y++) {
    int nearest = -BLOCK;
    for (int row = 0; row < 8; row++) {
      int is_kept = MAX(spans[2 * row], left) < MIN(spans[2 * row + 1], left + 8);
      if (is_kept && ABS(row - y) < ABS(nearest - y)) nearest = row;
    }
    int first = spans[2 * nearest] - left, last = spans[2 * nearest + 1] - left - 1;
    for (int x = 0; x < 8; x++) smeared[8 * y + x] = samples[8 * nearest + CLAMP(x, first, last)];
  }
  for (int wave = 0; wave < BLOCK; wave++) {
    float sum = 0;
    for (int at = 0; at < BLOCK; at++) sum += waves[wave * BLOCK + at] * smeared[at];
    block[wave] = rounded(CLAMP(sum / steps[wave], -LARGEST - 1, LARGEST));
  }
}

/* `spans` has the first and the end column that stay, for each row of samples. `waves` has the
   samples of each coefficient's basis function, and `steps` its quantiser. */
EXPORT void blank_jpeg_plane(int16_t *blocks, const Plane *plane, int rows, const int32_t *spans,
                             const int32_t *steps, const float *waves, int blank) {
  int16_t *block = blocks + (size_t)BLOCK * plane->first_block;
  for (int row = 0; row < rows; row++, spans += 2 * 8)
    for (int left = 0; left < 8 * plane->blocks_in_row; left += 8, block += BLOCK) {
      int kept = 0;
      for (int y = 0; y < 8; y++)
        kept += MAX(MIN(spans[2 * y + 1], left + 8) - MAX(spans[2 * y], left), 0);
      if (kept && kept < BLOCK) smear(block, steps, waves, spans, left);
      for (int at = 0; !kept && at < BLOCK; at++) block[at] = at ? 0 : blank;
    }
}
