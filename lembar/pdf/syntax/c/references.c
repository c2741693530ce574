/* Finding references and names in bytes that nothing has parsed. */

#include "kernel.h"

enum { END = -1, DOUBT = -2 };

static int is_no_landmark(Byte c) { return c > '9' || (!is_digit(c) && c != '(' && c != '%'); }

/* Gives the next reference's number, with `start` where it begins. With `is_strict`, strings are
   skipped, and a comment or a signature is a doubt. */
static long long next_reference(Text *text, const Byte **start, int is_strict) {
  while (skip(text, is_no_landmark), text->at < text->end) {
    Byte c = *(*start = text->at);
    if (is_digit(c)) {
      long long number = take_number(text, 10);
      if (number >= 0 && take_reference_tail(text)) return number;
    } else if (is_strict && c == '(') {
      if (!take_string(text)) return DOUBT;
    } else if (is_strict && c == '%') return DOUBT;
    else text->at++;
  }
  return END;
}

static int is_signature(Text text) {
  for (; text.at < text.end; text.at++)
    if (*text.at == 'B' && begins(text, "ByteRange")) return 1;
  return 0;
}

typedef struct {
  Object *number;
  const Byte *start, *end;
} Found;

/* Adds the body's references to `found`, and then an entry with no number: its `end` is NULL for a
   body that cannot be copied. */
static int find_references(Text text, Buffer *found) {
  Size before = found->length;
  Found it = {NULL, NULL, NULL};
  long long number = is_signature(text) ? DOUBT : 0;
  while (number >= 0 && (number = next_reference(&text, &it.start, 1)) >= 0) {
    if (!(it.number = PyLong_FromLongLong(number))) return 0;
    it.end = text.at;
    put(found, &it, sizeof it);
    if (found->failed) return Py_DecRef(it.number), 0;
  }
  while (number == DOUBT && found->length > before) {
    found->length -= sizeof it;
    Py_DecRef(((Found *)(found->start + found->length))->number);
  }
  it = (Found){NULL, NULL, number == DOUBT ? NULL : text.end};
  put(found, &it, sizeof it);
  return !found->failed;
}

static int enlist_unknown(Found *found, Found *last, Object *known, Object *enlist) {
  Object *fresh = PySet_New(NULL);
  int is_well = fresh != NULL;
  for (; is_well && found < last; found++)
    if (found->number && !PyDict_Contains(known, found->number))
      is_well = PySet_Add(fresh, found->number) == 0;
  if (is_well && PySet_Size(fresh)) {
    Object *nothing = PyObject_Vectorcall(enlist, &fresh, 1, NULL);
    is_well = nothing != NULL;
    Py_DecRef(nothing);
  }
  Py_DecRef(fresh);
  return is_well;
}

static Object *respelt(Object *body, Found **next, Object *known, Buffer *out) {
  Found *found = *next;
  Text text, spelling;
  if (!found->number) return ++*next, found->end ? held(body) : PyBytes_FromStringAndSize(NULL, 0);
  if (!text_of(body, &text)) return NULL;
  for (out->length = 0; found->number; text.at = found++->end) {
    if (!text_of(PyDict_GetItemWithError(known, found->number), &spelling)) return NULL;
    put(out, text.at, found->start - text.at);
    put(out, spelling.at, spelling.end - spelling.at);
  }
  put(out, text.at, text.end - text.at);
  *next = found + 1;
  return bytes_in(out);
}

Object *renumber(Object *const *arguments, Object *twin) {
  Object *known = arguments[1];
  /* A list of its own, which `enlist` cannot change. */
  Object *bodies = PyObject_Vectorcall(&PyList_Type, arguments, 1, NULL);
  Object *copies = bodies ? PyList_New(0) : NULL;
  Buffer found = {0}, out = {0};
  Size count = copies ? PyList_Size(bodies) : 0;
  int is_well = copies != NULL;
  Text text;
  for (Size at = 0; is_well && at < count; at++)
    is_well = text_of(PyList_GetItem(bodies, at), &text) && find_references(text, &found);
  Found *first = (Found *)found.start, *next = first;
  Found *last = first ? first + found.length / sizeof(Found) : NULL;
  is_well = is_well && enlist_unknown(first, last, known, arguments[2]);
  for (Size at = 0; is_well && at < count; at++)
    is_well = give(PyList_Append, copies, respelt(PyList_GetItem(bodies, at), &next, known, &out));
  for (next = first; next < last; next++) Py_DecRef(next->number);
  PyMem_Free(found.start), PyMem_Free(out.start), Py_DecRef(bodies);
  return is_well ? copies : abandon(copies);
}

Object *enter_spellings(Object *const *arguments, Object *twin) {
  Object *numbers = arguments[1];
  long long first = integer_of(arguments[2]);
  Buffer out = {0};
  int is_well = numbers->type == &PyList_Type && first >= 0 && !(first >> 62);
  for (Size at = 0; is_well && at < PyList_Size(numbers); at++) {
    out.length = 0;
    PUT(&out, " "), put_number(&out, first + at), PUT(&out, " 0 R");
    is_well = give_entry(arguments[0], held(PyList_GetItem(numbers, at)), bytes_in(&out));
  }
  PyMem_Free(out.start);
  return is_well ? held(NONE) : NULL;
}

Object *references_in(Object *const *arguments, Object *twin) {
  Text text;
  const Byte *start;
  Object *numbers = text_of(arguments[0], &text) ? PyList_New(0) : NULL;
  for (long long number; numbers && (number = next_reference(&text, &start, 0)) >= 0;)
    if (!give(PyList_Append, numbers, PyLong_FromLongLong(number))) return abandon(numbers);
  return numbers;
}

Object *refers_beyond(Object *const *arguments, Object *twin) {
  Text text;
  if (!text_of(arguments[0], &text)) return NULL;
  const Byte *first = text.at, *start;
  for (long long number; (number = next_reference(&text, &start, 0)) >= 0;) {
    Text key = {start - first < 3 ? start : start - 3, start};
    if (begins(key, "/A ") || begins(key, "/P ")) continue;
    Object *target = PyLong_FromLongLong(number);
    int is_kept = target ? PySet_Contains(arguments[1], target) : -1;
    Py_DecRef(target);
    if (is_kept <= 0) return is_kept ? NULL : PyBool_FromLong(1);
  }
  return PyBool_FromLong(0);
}

Object *parent_in(Object *const *arguments, Object *twin) {
  Text text;
  long long parent = -1, number;
  if (!text_of(arguments[0], &text)) return NULL;
  while (text.at < text.end) {
    if (*text.at == '(') {
      if (!take_string(&text)) return NULL;
    } else if (begins(text, "/P")) {
      text.at += 2;
      if (!skip(&text, is_blank) || (number = take_number(&text, 10)) < 0) continue;
      if (!skip(&text, is_blank) || !begins(text, "0")) continue;
      text.at++;
      if (!skip(&text, is_blank) || !begins(text, "R")) continue;
      if (parent >= 0) return held(NONE);
      parent = number;
    } else text.at++;
  }
  return parent < 0 ? held(NONE) : PyLong_FromLongLong(parent);
}

static int is_no_slash(Byte c) { return c != '/'; }

static int is_same(Text one, Text other) {
  if (one.end - one.at != other.end - other.at) return 0;
  while (one.at < one.end && *one.at == *other.at) one.at++, other.at++;
  return one.at == one.end;
}

/* Content repeats a few names very often, so the latest are remembered. */
Object *names_in(Object *const *arguments, Object *twin) {
  Text text, latest[64];
  for (int at = 0; at < 64; at++) latest[at] = (Text){NULL, NULL};
  Object *names = text_of(arguments[0], &text) ? PySet_New(NULL) : NULL;
  while (names && (skip(&text, is_no_slash), text.at < text.end)) {
    const Byte *start = text.at++;
    skip(&text, is_regular);
    Text name = {start, text.at}, *known = latest + (text.at[-1] + 11 * (text.at - start)) % 64;
    if (is_same(name, *known)) continue;
    *known = name;
    if (!give(PySet_Add, names, bytes_between(start, text.at))) return abandon(names);
  }
  return names;
}
