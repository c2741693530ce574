/* PNG's row filters: section 9 of ISO/IEC 15948. Each row starts with its filter's number. */

#include "bitmap.h"

static inline int predicted(int filter, const uint8_t *at, int row_length, int pixel_length,
                            int has_left, int has_above) {
  int left = has_left ? at[-pixel_length] : 0, above = has_above ? at[-row_length] : 0;
  if (filter == 1) return left;
  if (filter == 2) return above;
  if (filter == 3) return (left + above) / 2;
  if (filter != 4) return 0;
  int corner = has_left && has_above ? at[-row_length - pixel_length] : 0;
  int to_left = ABS(above - corner), to_above = ABS(left - corner);
  int to_corner = ABS(left + above - 2 * corner);
  if (to_left <= to_above && to_left <= to_corner) return left;
  return to_above <= to_corner ? above : corner;
}

/* Both work in place, and leave the filters' numbers where they are. */
EXPORT void unfilter_rows(uint8_t *rows, int count, int row_length, int pixel_length) {
  for (int y = 0; y < count; y++) {
    uint8_t *row = rows + (size_t)y * row_length;
    for (int x = 1; x < row_length; x++)
      row[x] += predicted(row[0], row + x, row_length, pixel_length, x > pixel_length, y > 0);
  }
}

EXPORT void filter_rows(uint8_t *rows, int count, int row_length, int pixel_length) {
  for (int y = count - 1; y >= 0; y--) {
    uint8_t *row = rows + (size_t)y * row_length;
    for (int x = row_length - 1; x >= 1; x--)
      row[x] -= predicted(row[0], row + x, row_length, pixel_length, x > pixel_length, y > 0);
  }
}
