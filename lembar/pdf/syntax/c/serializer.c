/* From the object model to bytes, for what needs no encryption and no escape in a name. */

#include "kernel.h"

enum { DEEPEST = 40 };

typedef struct {
  Buffer out;
  Object *refer, *twin;
} Writing;

static int write_body(Writing *writing, Object *value, int depth);

static int name_of(Object *name, Text *text) {
  Size length;
  if (!(text->at = PyUnicode_AsUTF8AndSize(name, &length))) return PyErr_Clear(), 0;
  text->end = text->at + length;
  for (Size at = 1; at < length; at++) {
    Byte c = text->at[at];
    if (c < '!' || c > '~' || c == '#' || !is_regular(c)) return 0;
  }
  return begins(*text, "/");
}

static int is_word(Text text, const char *word, Size length) {
  return text.end - text.at == length && begins(text, word);
}

static int write_answer(Writing *writing, Object *function, Object *argument) {
  Object *answer = function ? PyObject_Vectorcall(function, &argument, 1, NULL) : NULL;
  Text text;
  int is_bytes = text_of(answer, &text);
  if (is_bytes) put(&writing->out, text.at, text.end - text.at);
  Py_DecRef(answer);
  return is_bytes;
}

static int write_real(Writing *writing, Object *real) {
  static Object *serialize_real;
  if (!serialize_real) {
    Object *globals = PyObject_GetAttrString(writing->twin, "__globals__");
    serialize_real = globals ? held(PyDict_GetItemString(globals, "serialize_real")) : NULL;
    Py_DecRef(globals);
  }
  PUT(&writing->out, " ");
  return write_answer(writing, serialize_real, real);
}

static void write_string(Buffer *out, Text text) {
  PUT(out, "(");
  for (; text.at < text.end; text.at++) {
    Byte c = *text.at;
    if (c == '(' || c == ')' || c == '\\' || c == '\r') PUT(out, "\\");
    put(out, c == '\r' ? (const Byte *)"r" : text.at, 1);
  }
  PUT(out, ")");
}

static int is_container(Object *value) {
  return value->type == Dictionary || value->type == Array || value->type == Stream;
}

static int write_member(Writing *writing, Object *value, int depth) {
  Buffer *out = &writing->out;
  Text text;
  if (value->type == Name) return name_of(value, &text) && (put(out, text.at, text.end - text.at), 1);
  if (value->type == Reference) return write_answer(writing, writing->refer, value);
  if (value->type == &PyFloat_Type) return write_real(writing, value);
  if (is_container(value)) {
    Object *reference = PyObject_GetAttr(value, reference_slot);
    if (!reference) return 0;
    int is_written = reference != NONE        ? write_answer(writing, writing->refer, reference)
                     : value->type == Stream ? write_answer(writing, writing->refer, value)
                                             : write_body(writing, value, depth + 1);
    Py_DecRef(reference);
    return is_written;
  }
  if (value->type == &PyLong_Type) {
    long long number = PyLong_AsLongLong(value);
    if (number == -1 && PyErr_Occurred()) return PyErr_Clear(), 0;
    PUT(out, " "), put_number(out, number);
  } else if (text_of(value, &text)) write_string(out, text);
  else if (value == NONE) PUT(out, " null");
  else if (value == &_Py_TrueStruct) PUT(out, " true");
  else if (value == &_Py_FalseStruct) PUT(out, " false");
  else return 0;
  return 1;
}

/* `refer` is Python, and could take the value out of its container meanwhile. */
static int write_held(Writing *writing, Object *value, int depth) {
  int is_written = write_member(writing, held(value), depth);
  Py_DecRef(value);
  return is_written;
}

static int write_body(Writing *writing, Object *container, int depth) {
  Buffer *out = &writing->out;
  if (depth > DEEPEST) return 0;
  if (container->type == Array) {
    PUT(out, "[");
    for (Size at = 0; at < PyList_Size(container); at++)
      if (!write_held(writing, PyList_GetItem(container, at), depth)) return 0;
    return PUT(out, "]"), 1;
  }
  PUT(out, "<<");
  Object *key, *value;
  Text name;
  for (Size at = 0; PyDict_Next(container, &at, &key, &value);) {
    if (!name_of(key, &name) || is_word(name, "/ByteRange", 10)) return 0;
    if (container->type == Stream && is_word(name, "/Length", 7)) continue;
    put(out, name.at, name.end - name.at);
    if (!write_held(writing, value, depth)) return 0;
  }
  return PUT(out, ">>"), 1;
}

Object *serialize(Object *const *arguments, Object *twin) {
  Writing writing = {.refer = arguments[1], .twin = twin};
  int is_written = is_container(arguments[0]) && write_body(&writing, arguments[0], 0);
  Object *bytes = is_written ? bytes_in(&writing.out) : NULL;
  PyMem_Free(writing.out.start);
  return bytes;
}
