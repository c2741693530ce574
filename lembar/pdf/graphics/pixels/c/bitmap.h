/* What the loops over pixels share. They have no libc, and the caller gives them all memory. */

#pragma once

typedef __UINT8_TYPE__ uint8_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __INT32_TYPE__ int32_t;
typedef __SIZE_TYPE__ size_t;

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, least, most) MIN(MAX(value, least), most)
#define ABS(value) ((value) < 0 ? -(value) : (value))

/* As in bitmap.py: rows from the top, of grey or of RGBA. */
typedef struct {
  uint8_t *pixels;
  int width, height, channels;
} Bitmap;

static inline uint8_t *row_of(const Bitmap *bitmap, int y) {
  return bitmap->pixels + (size_t)y * bitmap->width * bitmap->channels;
}

static inline size_t pixel_count(const Bitmap *bitmap) {
  return (size_t)bitmap->width * bitmap->height;
}

static inline int rounded(float value) { return (int)(value + (value < 0 ? -0.5f : 0.5f)); }
