/* Pixels changed where they lie. */

#include "bitmap.h"

#ifdef _WIN32
/* What the C runtime would bring. */
int DllMainCRTStartup(void) { return 1; }
int _fltused;
#endif

EXPORT void to_grey(const Bitmap *colour, Bitmap *grey) {
  const uint8_t *restrict in = colour->pixels;
  uint8_t *restrict out = grey->pixels;
  for (size_t at = 0, count = pixel_count(grey); at < count; at++)
    out[at] = (77 * in[4 * at] + 150 * in[4 * at + 1] + 29 * in[4 * at + 2] + 128) >> 8;
}

EXPORT void to_colour(const Bitmap *grey, Bitmap *colour) {
  const uint8_t *restrict in = grey->pixels;
  uint32_t *restrict out = (uint32_t *)colour->pixels;
  for (size_t at = 0, count = pixel_count(grey); at < count; at++)
    out[at] = 0xff000000u | in[at] * 0x10101u;
}

/* `table` has the result for each pair of samples. */
EXPORT void combine(const Bitmap *one, const Bitmap *other, Bitmap *result, const uint8_t *table) {
  const uint8_t *first = one->pixels, *second = other->pixels;
  uint8_t *out = result->pixels;
  for (size_t at = 0, count = pixel_count(one) * one->channels; at < count; at++)
    out[at] = table[first[at] << 8 | second[at]];
}

/* `backdrop` is changed, and stays opaque. */
EXPORT void lay_over(const Bitmap *layer, Bitmap *backdrop) {
  const uint8_t *in = layer->pixels;
  uint8_t *out = backdrop->pixels;
  for (size_t left = pixel_count(layer); left--; in += 4, out += 4)
    for (int c = 0; c < 3; c++) out[c] = (in[c] * in[3] + out[c] * (255 - in[3]) + 127) / 255;
}

static void keep_extreme(uint8_t *restrict out, const uint8_t *restrict in, int count, int bright) {
  if (bright)
    for (int at = 0; at < count; at++) out[at] = MAX(out[at], in[at]);
  else
    for (int at = 0; at < count; at++) out[at] = MIN(out[at], in[at]);
}

/* The brightest or darkest sample within `radius`. `column_wise` has room for a row. */
EXPORT void extreme(const Bitmap *source, Bitmap *target, uint8_t *column_wise, int radius,
                    int bright) {
  int channels = source->channels, length = source->width * channels;
  for (int y = 0; y < source->height; y++) {
    uint8_t *out = row_of(target, y);
    for (int at = 0; at < length; at++) column_wise[at] = out[at] = bright ? 0 : 255;
    for (int near = MAX(y - radius, 0); near <= MIN(y + radius, source->height - 1); near++)
      keep_extreme(column_wise, row_of(source, near), length, bright);
    for (int shift = 0; shift <= radius * channels && shift < length; shift += channels) {
      keep_extreme(out, column_wise + shift, length - shift, bright);
      keep_extreme(out + shift, column_wise, length - shift, bright);
    }
  }
}

enum { OPEN = 1, REACHED = 255 };

/* Spreads REACHED into OPEN marks, wherever the grey changes by less than the share `step`. */
EXPORT void flood(const Bitmap *grey, uint8_t *marks, int32_t *pending, float step) {
  int width = grey->width, count = width * grey->height, waiting = 0;
  for (int at = 0; at < count; at++)
    if (marks[at] == REACHED) pending[waiting++] = at;
  while (waiting) {
    int at = pending[--waiting], x = at % width, here = grey->pixels[at];
    int neighbours[] = {x ? at - 1 : -1, x + 1 < width ? at + 1 : -1, at - width, at + width};
    for (int side = 0; side < 4; side++) {
      int next = neighbours[side];
      if (next < 0 || next >= count || marks[next] != OPEN) continue;
      if (ABS(grey->pixels[next] - here) > step * here) continue;
      marks[next] = REACHED;
      pending[waiting++] = next;
    }
  }
}

/* How sharply ink and paper alternate downwards, once each column is slid by `shear` more than
   the last. `profile` has room for a column. */
EXPORT float banding(const Bitmap *ink, float shear, int32_t *profile) {
  int width = ink->width, height = ink->height;
  for (int y = 0; y < height; y++) profile[y] = 0;
  for (int x = 0; x < width; x++) {
    int slide = rounded((x - (width - 1) / 2.0f) * shear);
    for (int y = MAX(slide, 0); y < MIN(height, height + slide); y++)
      profile[y - slide] += ink->pixels[y * width + x];
  }
  float total = 0;
  for (int y = 2; y < height; y++) {
    float change = profile[y] - profile[y - 2];
    total += change * change;
  }
  return total;
}
