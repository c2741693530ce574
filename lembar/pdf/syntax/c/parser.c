/* From the bytes of a well-formed object to the object model. */

#include "kernel.h"

enum { DEEPEST = 40, LONGEST_NUMBER = 17 };

typedef struct {
  Text text;
  Object *tokens, *store;
} Reading;

static Object *read_value(Reading *reading, int depth);

static Object *looked_up(Reading *reading, const Byte *start) {
  Object *token = bytes_between(start, reading->text.at);
  Object *value = token ? PyDict_GetItemWithError(reading->tokens, token) : NULL;
  value = value ? held(value) : token ? PyObject_GetItem(reading->tokens, token) : NULL;
  Py_DecRef(token);
  return value;
}

static Object *new_reference(Object *store, long long number) {
  Object *value = PyLong_FromLongLong(number);
  Object *reference = value ? PyType_GenericAlloc(Reference, 0) : NULL;
  int is_made = reference && !PyObject_SetAttr(reference, store_slot, store) &&
                !PyObject_SetAttr(reference, number_slot, value);
  Py_DecRef(value);
  return is_made ? reference : abandon(reference);
}

static Object *read_number(Reading *reading) {
  Text *text = &reading->text;
  const Byte *start = text->at;
  int is_negative = *start == '-';
  text->at += is_negative;
  long long whole = take_number(text, LONGEST_NUMBER);
  if (whole >= 0 && !is_negative && text->at - start <= 10 && take_reference_tail(text))
    return new_reference(reading->store, whole);
  int is_real = begins(*text, "."), has_digits = whole >= 0;
  if (is_real) text->at++, has_digits |= skip(text, is_digit);
  int ends_here = text->at == text->end || !is_regular(*text->at);
  if (!has_digits || !ends_here || text->at - start > 30) return NULL;
  if (!is_real) return PyLong_FromLongLong(is_negative ? -whole : whole);
  Object *token = bytes_between(start, text->at), *real = token ? PyFloat_FromString(token) : NULL;
  Py_DecRef(token);
  return real;
}

static int closes(Reading *reading, const char *mark, int length) {
  skip(&reading->text, is_space);
  return begins(reading->text, mark) && (reading->text.at += length);
}

static Object *read_array(Reading *reading, int depth) {
  Object *array = PyObject_Vectorcall(Array, NULL, 0, NULL);
  while (array && !closes(reading, "]", 1))
    if (!give(PyList_Append, array, read_value(reading, depth))) return abandon(array);
  return array;
}

static Object *read_dictionary(Reading *reading, int depth) {
  Object *entries = PyObject_Vectorcall(Dictionary, NULL, 0, NULL);
  while (entries && !closes(reading, ">>", 2)) {
    Object *key = read_value(reading, depth);
    Object *value = key && key->type == Name ? read_value(reading, depth) : NULL;
    if (value == NONE) value = abandon(value);
    if (!give_entry(entries, key, value)) return abandon(entries);
  }
  return entries;
}

static int is_inside_hex(Byte c) { return c != '<' && c != '>' && c != '%' && c != '('; }

static Object *read_value(Reading *reading, int depth) {
  Text *text = &reading->text;
  skip(text, is_space);
  const Byte *start = text->at;
  if (start == text->end || depth > DEEPEST) return NULL;
  if (is_digit(*start) || *start == '-' || *start == '.') return read_number(reading);
  if (closes(reading, "[", 1)) return read_array(reading, depth + 1);
  if (closes(reading, "<<", 2)) return read_dictionary(reading, depth + 1);
  if (*start == '(') {
    if (!take_string(text)) return NULL;
    for (const Byte *at = start; at < text->at; at++)
      if (*at == '\\') return looked_up(reading, start);
    return bytes_between(start + 1, text->at - 1);
  }
  if (*start == '<') {
    text->at++, skip(text, is_inside_hex);
    return begins(*text, ">") ? (text->at++, looked_up(reading, start)) : NULL;
  }
  int is_known = *start == '/' || begins(*text, "true") || begins(*text, "false") || begins(*text, "null");
  text->at++, skip(text, is_regular);
  return is_known ? looked_up(reading, start) : NULL;
}

Object *parse(Object *const *arguments, Object *twin) {
  Reading reading = {.tokens = arguments[1], .store = arguments[2]};
  Object *value = text_of(arguments[0], &reading.text) ? read_value(&reading, 0) : NULL;
  if (!value) return NULL;
  skip(&reading.text, is_space);
  return reading.text.at == reading.text.end ? value : abandon(value);
}
