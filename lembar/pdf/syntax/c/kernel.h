/* What the loops share. A loop that gives NULL with no error set has left the input to its twin. */

#include "python.h"

typedef Object *Loop(Object *const *arguments, Object *twin);
Loop parse, serialize, object_at, load_plain, members_in, own_members, joined_members, renumber,
    references_in, refers_beyond, parent_in, names_in, running_sums, as_differences,
    enter_members, enter_spellings, table_locations;

extern Object *Array, *Dictionary, *Stream, *Name, *Reference;
extern Object *store_slot, *number_slot, *reference_slot;

/* The bytes that are still to be read. */
typedef struct {
  const Byte *at, *end;
} Text;

/* Grows as it is written to. Once memory has run out, it takes no more. */
typedef struct {
  Byte *start;
  Size length, room;
  int failed;
} Buffer;

void put(Buffer *buffer, const void *bytes, Size length);
void put_number(Buffer *buffer, long long number);
Object *bytes_in(Buffer *buffer);
#define PUT(buffer, word) put(buffer, word, sizeof word - 1)

static inline int is_digit(Byte c) { return c >= '0' && c <= '9'; }
/* To PDF, and to Python's `\s` and `strip`. */
static inline int is_space(Byte c) { return c == ' ' || !c || (c >= 9 && c <= 13 && c != 11); }
static inline int is_blank(Byte c) { return c == ' ' || (c >= 9 && c <= 13); }

static inline int is_regular(Byte c) {
  switch (c) {
  case '(': case ')': case '<': case '>': case '[': case ']': case '{': case '}': case '/': case '%':
    return 0;
  }
  return !is_space(c);
}

static inline int text_of(Object *bytes, Text *text) {
  Size length;
  if (!bytes || bytes->type != &PyBytes_Type) return 0;
  PyBytes_AsStringAndSize(bytes, &text->at, &length);
  text->end = text->at + length;
  return 1;
}

/* -1 for what is no small natural number. */
static inline long long integer_of(Object *value) {
  long long integer = value && value->type == &PyLong_Type ? PyLong_AsLongLong(value) : -1;
  if (integer == -1) PyErr_Clear();
  return integer;
}

static inline Object *bytes_between(const Byte *start, const Byte *end) {
  return PyBytes_FromStringAndSize(start, end - start);
}

static inline Object *stripped(const Byte *start, const Byte *end) {
  while (start < end && is_blank(*start)) start++;
  while (start < end && is_blank(end[-1])) end--;
  return bytes_between(start, end);
}

static inline int begins(Text text, const char *word) {
  for (; *word; word++)
    if (text.at == text.end || *text.at++ != (Byte)*word) return 0;
  return 1;
}

/* Skips what passes the test, and says whether there was any. */
static inline int skip(Text *text, int test(Byte)) {
  const Byte *start = text->at, *at = start, *end = text->end;
  while (at < end && test(*at)) at++;
  return (text->at = at) > start;
}

/* Skips all the digits. Gives -1 for none, or for more than `most`. */
static inline long long take_number(Text *text, int most) {
  const Byte *start = text->at, *at = start, *end = text->end;
  unsigned long long number = 0;
  while (at < end && is_digit(*at)) number = number * 10 + (*at++ - '0');
  text->at = at;
  return at == start || at - start > most ? -1 : (long long)number;
}

/* Skips the ` 0 R` that makes a number a reference, if it comes next. */
static inline int take_reference_tail(Text *text) {
  Text rest = *text;
  if (!skip(&rest, is_space) || take_number(&rest, 5) < 0 || !skip(&rest, is_space)) return 0;
  if (!begins(rest, "R") || (++rest.at < rest.end && is_regular(*rest.at))) return 0;
  *text = rest;
  return 1;
}

/* Skips a string, unless it never closes or nests deeper than `scanner.STRING` follows. */
static inline int take_string(Text *text) {
  int depth = 0;
  while (text->at < text->end) {
    Byte c = *text->at++;
    if (c == '\\' && text->at < text->end) text->at++;
    else if (c == '(' && ++depth > 4) return 0;
    else if (c == ')' && !--depth) return 1;
  }
  return 0;
}

/* Each gives 0 on failure, and lets go of what it was given to add. */
static inline int give(int add(Object *, Object *), Object *container, Object *item) {
  int added = item && add(container, item) == 0;
  Py_DecRef(item);
  return added;
}

static inline int give_entry(Object *dict, Object *key, Object *value) {
  int added = key && value && PyDict_SetItem(dict, key, value) == 0;
  Py_DecRef(key);
  Py_DecRef(value);
  return added;
}

static inline Object *held(Object *object) { return Py_IncRef(object), object; }
static inline Object *abandon(Object *object) { return Py_DecRef(object), NULL; }
