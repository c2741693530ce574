/* Pixels moved: resized, turned and put into perspective. */

#include "bitmap.h"

static float overlap(int cell, float from, float to) {
  return MIN(cell + 1, to) - MAX(cell, from);
}

static void add_row(float *restrict sums, const uint8_t *restrict row, int length, float weight,
                    int by_alpha) {
  if (!by_alpha) {
    for (int at = 0; at < length; at++) sums[at] += row[at] * weight;
    return;
  }
  for (int at = 0; at < length; at += 4) {
    float opacity = row[at + 3] * weight;
    for (int channel = 0; channel < 3; channel++) sums[at + channel] += row[at + channel] * opacity;
    sums[at + 3] += opacity;
  }
}

static inline void average_row(const float *sums, int width, uint8_t *out, int out_width,
                               int channels, float step_y, int by_alpha) {
  float step = (float)width / out_width, share = 1 / (step * step_y);
  for (int x = 0; x < out_width; x++, out += channels) {
    float from = x * step, to = MIN(from + step, width), total[4] = {0, 0, 0, 0};
    for (int cell = (int)from; cell < to; cell++) {
      float weight = overlap(cell, from, to);
      for (int c = 0; c < channels; c++) total[c] += sums[cell * channels + c] * weight;
    }
    float scale = !by_alpha ? share : total[3] > 0 ? 1 / total[3] : 0;
    for (int c = 0; c < channels; c++) out[c] = (uint8_t)MIN(total[c] * scale + 0.5f, 255);
    /* Rounded up, so that no trace of colour is lost. */
    if (by_alpha) out[3] = (uint8_t)MIN(total[3] * share + 0.99f, 255);
  }
}

/* Each pixel is the mean of those that it covers. `sums` has room for a row of the source. */
EXPORT void shrink(const Bitmap *source, Bitmap *target, float *sums, int by_alpha) {
  int width = source->width, length = width * source->channels;
  float step = (float)source->height / target->height;
  for (int y = 0; y < target->height; y++) {
    float from = y * step, to = MIN(from + step, source->height);
    for (int at = 0; at < length; at++) sums[at] = 0;
    for (int cell = (int)from; cell < to; cell++)
      add_row(sums, row_of(source, cell), length, overlap(cell, from, to), by_alpha);
    uint8_t *out = row_of(target, y);
    if (source->channels == 1) average_row(sums, width, out, target->width, 1, step, 0);
    else average_row(sums, width, out, target->width, 4, step, by_alpha);
  }
}

/* Two channels at a time. `share` is that of the second, out of 256. */
static inline uint32_t blend(uint32_t one, uint32_t other, uint32_t share) {
  const uint32_t lanes = 0x00ff00ff, half = 0x00800080;
  uint32_t even = (one & lanes) * (256 - share) + (other & lanes) * share + half;
  uint32_t odd = (one >> 8 & lanes) * (256 - share) + (other >> 8 & lanes) * share + half;
  return (even >> 8 & lanes) | (odd & ~lanes);
}

static inline uint32_t sample(Bitmap source, int channels, float x, float y) {
  int fine_x = MAX((int)(x * 256) - 128, 0), fine_y = MAX((int)(y * 256) - 128, 0);
  int column = fine_x >> 8, row = fine_y >> 8;
  size_t at = (size_t)row * source.width + column;
  size_t right = column + 1 < source.width, down = row + 1 < source.height ? source.width : 0;
#define PIXEL(n) (channels == 1 ? source.pixels[n] : ((const uint32_t *)source.pixels)[n])
  uint32_t upper = blend(PIXEL(at), PIXEL(at + right), fine_x & 255);
  uint32_t lower = blend(PIXEL(at + down), PIXEL(at + down + right), fine_x & 255);
  return blend(upper, lower, fine_y & 255);
}

static inline void warp_rows(Bitmap source, Bitmap target, const float *m, int channels,
                             uint32_t outside) {
  float a = m[0], d = m[3], g = m[6];
  for (int row = 0; row < target.height; row++) {
    float v = row + 0.5f, x0 = m[1] * v + m[2], y0 = m[4] * v + m[5], w0 = m[7] * v + m[8];
    uint8_t *out = row_of(&target, row);
    for (int column = 0; column < target.width; column++) {
      float u = column + 0.5f, scale = 1 / (g * u + w0);
      float x = (a * u + x0) * scale, y = (d * u + y0) * scale;
      int is_inside = x >= 0 && y >= 0 && x < source.width && y < source.height;
      uint32_t pixel = is_inside ? sample(source, channels, x, y) : outside;
      if (channels == 1) out[column] = (uint8_t)pixel;
      else ((uint32_t *)out)[column] = pixel;
    }
  }
}

/* The 3 by 3 `matrix` takes a point of the target to the source. Beyond that is `outside` grey. */
EXPORT void warp(const Bitmap *source, Bitmap *target, const float *matrix, int outside) {
  if (source->channels == 1) warp_rows(*source, *target, matrix, 1, outside);
  else warp_rows(*source, *target, matrix, 4, 0xff000000u | outside * 0x10101u);
}

/* Turns or mirrors: a step right or down in the target is so many pixels on in the source. */
EXPORT void rearrange(const Bitmap *source, Bitmap *target, int first, int right, int down) {
  const int band = 64; /* Columns of the source stay in the cache. */
  Bitmap from = *source, to = *target;
  for (int left = 0; left < to.width; left += band)
    for (int y = 0; y < to.height; y++)
      for (int x = left; x < MIN(left + band, to.width); x++) {
        size_t in = first + x * right + y * down, out = (size_t)y * to.width + x;
        if (from.channels == 1) to.pixels[out] = from.pixels[in];
        else ((uint32_t *)to.pixels)[out] = ((uint32_t *)from.pixels)[in];
      }
}
