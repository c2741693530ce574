/* Straight edges in a picture, and the best quadrilateral that they make. */

#include "bitmap.h"

/* Towards the brighter side, as a share of the brightness, so that a shadow does not weaken it. */
typedef struct {
  float x, y;
} Slope;

/* The points p, from the picture's centre, with p · normal = distance. Along it is (-y, x). */
typedef struct {
  float x, y, distance;
} Line;

#define FAINTEST 0.008f
#define CLEAR 0.2f
#define VOTING_SPREAD 10
#define TRACING_REACH 2

static float dot(Slope slope, float x, float y) { return slope.x * x + slope.y * y; }

static float clarity(float steepness) { return __builtin_sqrtf(MIN(steepness / CLEAR, 1)); }

/* Sobel's operator, in whichever channel changes most. */
EXPORT void measure_slopes(const Bitmap *colour, Slope *slopes) {
  int width = colour->width, down = 4 * width;
  for (int y = 1; y < colour->height - 1; y++)
    for (int x = 1; x < width - 1; x++) {
      Slope *steepest = &slopes[y * width + x];
      for (int channel = 0; channel < 3; channel++) {
        const uint8_t *p = row_of(colour, y) + 4 * x + channel;
        int falling = p[down + 4] - p[-down - 4], rising = p[4 - down] - p[down - 4];
        float scale = 1 / (2.0f * (p[-4] + p[4] + p[-down] + p[down] + 100));
        Slope slope = {(falling + rising + 2 * (p[4] - p[-4])) * scale,
                       (falling - rising + 2 * (p[down] - p[-down])) * scale};
        if (dot(slope, slope.x, slope.y) > dot(*steepest, steepest->x, steepest->y))
          *steepest = slope;
      }
    }
}

static int nearest_normal(Slope slope, const Slope *normals, int angles) {
  int best = 0;
  for (int step = angles / 4; step; step = step > 1 ? (step + 1) / 2 : 0)
    for (int centre = best, sign = -1; sign <= 1; sign += 2) {
      int other = (centre + sign * step + angles) % angles;
      if (dot(normals[other], slope.x, slope.y) > dot(normals[best], slope.x, slope.y)) best = other;
    }
  return best;
}

/* The Hough transform. `votes` has a row for each normal, from -reach to reach in distance. */
EXPORT void vote(const Slope *slopes, int width, int height, const Slope *normals, int angles,
                 float *votes, int reach) {
  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++) {
      const Slope *at = &slopes[y * width + x];
      float steepness = __builtin_sqrtf(dot(*at, at->x, at->y));
      if (steepness < FAINTEST) continue;
      float nx = at->x / steepness, ny = at->y / steepness;
      int across = rounded(ny) * width + rounded(nx);
      if (dot(at[across], nx, ny) > steepness || dot(at[-across], nx, ny) >= steepness) continue;
      int nearest = nearest_normal(*at, normals, angles);
      for (int turn = -VOTING_SPREAD; turn <= VOTING_SPREAD; turn++) {
        int angle = (nearest + turn + angles) % angles;
        float distance = dot(normals[angle], x + 0.5f - width / 2.0f, y + 0.5f - height / 2.0f);
        float *cell = &votes[angle * (2 * reach + 1) + reach + rounded(distance)];
        cell[0] += clarity(steepness);
        cell[-1] += clarity(steepness) / 2;
        cell[1] += clarity(steepness) / 2;
      }
    }
}

static int is_peak(const float *votes, int angles, int distances, int angle, int distance) {
  const float *own = &votes[angle * distances + distance];
  for (int turn = -4; turn <= 4; turn++)
    for (int near = MAX(distance - 3, 0); near <= MIN(distance + 3, distances - 1); near++) {
      const float *other = &votes[(angle + turn + angles) % angles * distances + near];
      if (*other > *own || (*other == *own && other < own)) return 0;
    }
  return 1;
}

/* Gives how many places in `votes` it has listed. */
EXPORT float list_peaks(const float *votes, int angles, int distances, float fewest_votes,
                        int32_t *peaks, int room) {
  int count = 0;
  for (int at = 0; at < angles * distances && count < room; at++)
    if (votes[at] >= fewest_votes && is_peak(votes, angles, distances, at / distances, at % distances))
      peaks[count++] = at;
  return count;
}

/* For each step along a line, from -reach: running totals of the steps that have an edge, of how
   clear it is, of the change along its brighter side and of the steps that lie in the picture;
   and how far off the line the edge is. */
typedef struct {
  float support, clarity, pattern, seen, offset;
} Step;

typedef struct {
  const Slope *slopes;
  int width, height;
} Field;

static Slope slope_at(Field field, float x, float y) {
  return field.slopes[CLAMP((int)y, 0, field.height - 1) * field.width + CLAMP((int)x, 0, field.width - 1)];
}

/* Paper's margin is plain, where a table's grain has another edge close by. */
static int is_calm_beside(Field field, float x, float y, const Line *line, float steepest) {
  float side = steepest > 0 ? 1 : -1, roughness = 0;
  for (int off = TRACING_REACH + 2; off <= TRACING_REACH + 6; off++) {
    Slope slope = slope_at(field, x + side * off * line->x, y + side * off * line->y);
    roughness += __builtin_sqrtf(dot(slope, slope.x, slope.y)) / 5;
  }
  return roughness < 0.15f * ABS(steepest) + FAINTEST / 2;
}

EXPORT void trace(const Slope *slopes, int width, int height, const Line *line, Step *steps,
                  int reach) {
  const int margin = TRACING_REACH + 2;
  Field field = {slopes, width, height};
  Step step = {0, 0, 0, 0, 0};
  for (int along = -reach; along <= reach; *steps++ = step, along++) {
    float x = width / 2.0f + line->x * line->distance - line->y * along;
    float y = height / 2.0f + line->y * line->distance + line->x * along;
    if (x < margin || y < margin || x >= width - margin || y >= height - margin) continue;
    float steepest = 0, total = 0, moment = 0;
    for (int off = -TRACING_REACH; off <= TRACING_REACH; off++) {
      int column = (int)(x + off * line->x), row = (int)(y + off * line->y);
      Slope slope = slope_at(field, column, row);
      float across = dot(slope, line->x, line->y), sideways = dot(slope, -line->y, line->x);
      if (ABS(across) < FAINTEST || ABS(sideways) > 0.4f * ABS(across)) continue;
      if (ABS(across) > ABS(steepest)) steepest = across;
      total += across * across;
      moment += across * across * ((column + 0.5f - x) * line->x + (row + 0.5f - y) * line->y);
    }
    Slope beside = slope_at(field, x + 6 * line->x, y + 6 * line->y);
    step.pattern += ABS(dot(beside, -line->y, line->x));
    step.seen += 1;
    if (total == 0) continue;
    /* A patterned table is darker than the sheet in one place, and brighter in the next. */
    float weight = steepest > 0 ? 1 : 0.4f;
    if (!is_calm_beside(field, x, y, line, steepest)) weight *= 0.3f;
    step.support += weight;
    step.clarity += weight * clarity(ABS(steepest));
    step.offset = moment / total;
  }
}

typedef struct {
  const Line *lines;
  const Step *steps;
  int count, reach;
  float shortest;
} Traced;

typedef struct {
  float length, support, clarity, pattern, seen, overshoot;
} Side;

static float crossing(Line line, Line other) {
  float cosine = line.x * other.x + line.y * other.y, sine = line.x * other.y - line.y * other.x;
  return (other.distance - line.distance * cosine) / sine;
}

static int turns_a_corner(Line line, Line next) { return line.x * next.y - line.y * next.x > 0.72f; }

/* How clear the edge is beyond a corner, as a share of the side's own. Unseen, it is doubtful. */
static float continuation(Step from, Step to, const Side *side) {
  float seen = to.seen - from.seen, own = side->clarity / side->seen;
  return seen < 4 ? 0.3f : MIN((to.clarity - from.clarity) / seen / own, 1);
}

/* Whether a line could be a side of the sheet between two others. Its length is negative if the
   sheet would be the darker side. A line that is nowhere seen is the picture's own edge. */
static int measure_side(const Traced *all, int before, int line, int after, Side *side) {
  const int beyond = 24, blur = 4, last = 2 * all->reach;
  const Step *steps = all->steps + (size_t)line * (last + 1);
  float start = crossing(all->lines[line], all->lines[after]) + all->reach;
  float end = crossing(all->lines[line], all->lines[before]) + all->reach;
  int from = (int)MIN(start, end), to = (int)MAX(start, end);
  if (from < beyond || to > last - beyond || to - from < all->shortest) return 0;
  side->length = end - start;
  side->support = steps[to].support - steps[from].support;
  side->seen = steps[to].seen - steps[from].seen;
  side->clarity = steps[to].clarity - steps[from].clarity;
  side->pattern = steps[to].pattern - steps[from].pattern;
  side->overshoot = 0.3f;
  if (steps[last].seen == 0) return side->length > 0;
  if (side->seen < 0.2f * (to - from) || side->support < 0.4f * side->seen) return 0;
  side->overshoot = (continuation(steps[from - beyond], steps[from - blur], side) +
                     continuation(steps[to + blur], steps[to + beyond], side)) / 2;
  return 1;
}

/* Long, unbroken edges round a plain margin. They end at the corners, as a tile's and a shadow's
   do not. */
static float merit(const Side *sides) {
  float support = 0, clear = 0, pattern = 0, seen = 0, overshoot = 0;
  int unseen = 0;
  for (int at = 0; at < 4; at++) {
    if (sides[at].length * sides[0].length < 0) return 0;
    if (ABS(sides[at].length) > 2.2f * ABS(sides[at ^ 2].length)) return 0;
    support += sides[at].support;
    clear += sides[at].clarity;
    pattern += sides[at].pattern;
    seen += sides[at].seen;
    overshoot += sides[at].overshoot / 4;
    unseen += sides[at].seen == 0;
  }
  if (unseen > 1 || support < 0.6f * seen || overshoot > 0.45f) return 0;
  float darker = sides[0].length < 0 ? 0.7f : 1;
  float sound = support / seen * (1 - overshoot), patterned = pattern / seen / FAINTEST;
  return clear * sound * sound * darker / (1 + patterned * patterned);
}

/* Gives its merit, or 0 if there is none. `best` gets the four lines, each a right turn on. */
EXPORT float best_quadrilateral(const Line *lines, const Step *steps, int count, int reach,
                                float shortest, int32_t *best) {
  Traced all = {lines, steps, count, reach, shortest};
  Side sides[4];
  float most = 0;
  for (int a = 0; a < count; a++)
    for (int b = a + 1; b < count; b++) {
      if (!turns_a_corner(lines[a], lines[b])) continue;
      for (int c = a + 1; c < count; c++) {
        if (!turns_a_corner(lines[b], lines[c]) || !measure_side(&all, a, b, c, &sides[1])) continue;
        for (int d = a + 1; d < count; d++) {
          int closes = turns_a_corner(lines[c], lines[d]) && turns_a_corner(lines[d], lines[a]) &&
                       measure_side(&all, b, c, d, &sides[2]) &&
                       measure_side(&all, c, d, a, &sides[3]) &&
                       measure_side(&all, d, a, b, &sides[0]);
          if (!closes || merit(sides) <= most) continue;
          most = merit(sides);
          best[0] = a, best[1] = b, best[2] = c, best[3] = d;
        }
      }
    }
  return most;
}
