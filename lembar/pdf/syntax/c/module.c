/* The module: `bind(twin)` gives the loop that has the name of that Python function. */

#include "kernel.h"

Object *Array, *Dictionary, *Stream, *Name, *Reference;
Object *store_slot, *number_slot, *reference_slot;

void put(Buffer *buffer, const void *bytes, Size length) {
  if (!length || buffer->failed) return;
  if (length > buffer->room - buffer->length) {
    __SIZE_TYPE__ room = ((__SIZE_TYPE__)buffer->length + length) / 2 * 3 + 256;
    Byte *grown = room < 1u << 30 ? PyMem_Realloc(buffer->start, room) : NULL;
    if ((buffer->failed = !grown)) return;
    buffer->start = grown, buffer->room = room;
  }
  Byte *restrict to = buffer->start + buffer->length;
  for (Size at = 0; at < length; at++) to[at] = ((const Byte *)bytes)[at];
  buffer->length += length;
}

void put_number(Buffer *buffer, long long number) {
  Byte digits[20], *end = digits + sizeof digits, *at = end;
  unsigned long long rest = number < 0 ? -(unsigned long long)number : number;
  do *--at = '0' + rest % 10;
  while (rest /= 10);
  if (number < 0) *--at = '-';
  put(buffer, at, end - at);
}

Object *bytes_in(Buffer *buffer) {
  return buffer->failed ? PyErr_NoMemory() : PyBytes_FromStringAndSize(buffer->start, buffer->length);
}

#define LOOPS(X)                                                                                  \
  X(parse, 3) X(serialize, 2) X(object_at, 2) X(load_plain, 4) X(members_in, 3) X(own_members, 4) \
  X(joined_members, 2) X(renumber, 3) X(references_in, 1) X(refers_beyond, 2) X(parent_in, 1)     \
  X(names_in, 1) X(running_sums, 1) X(as_differences, 2) X(enter_members, 3)                      \
  X(enter_spellings, 3) X(table_locations, 1)

#define OR_TWIN(loop, arity)                                                              \
  static Object *loop##_or_twin(Object *twin, Object *const *arguments, Size count) {     \
    Object *result = count == arity ? loop(arguments, twin) : NULL;                       \
    return result || PyErr_Occurred() ? result                                            \
                                      : PyObject_Vectorcall(twin, arguments, count, NULL); \
  }
LOOPS(OR_TWIN)

#define METHOD(loop, arity) {#loop, loop##_or_twin, FASTCALL, NULL},
static Method loops[] = {LOOPS(METHOD){NULL, NULL, 0, NULL}};

static Object *bind(Object *module, Object *const *arguments, Size count) {
  Object *name = count == 1 ? PyObject_GetAttrString(arguments[0], "__name__") : NULL;
  Size length;
  const Byte *letters = name ? PyUnicode_AsUTF8AndSize(name, &length) : NULL;
  Method *loop = loops;
  while (letters && loop->name && !begins((Text){letters, letters + length}, loop->name)) loop++;
  Py_DecRef(name);
  return letters && loop->name ? PyCMethod_New(loop, arguments[0], NULL, NULL) : NULL;
}

static Method methods[] = {{"bind", bind, FASTCALL, NULL}, {NULL, NULL, 0, NULL}};
static Module module = {.head = {1, NULL}, .name = "_lembar_kernel", .size = -1, .methods = methods};

__attribute__((visibility("default"))) Object *PyInit__lembar_kernel(void) {
  Object *objects = PyImport_ImportModule("lembar.pdf.syntax.objects");
#define TYPE(name) (name = PyObject_GetAttrString(objects, #name))
#define SLOT(name) (name##_slot = PyUnicode_InternFromString(#name))
  int has_all = objects && TYPE(Array) && TYPE(Dictionary) && TYPE(Stream) && TYPE(Name) &&
                TYPE(Reference) && SLOT(store) && SLOT(number) && SLOT(reference);
  return has_all ? PyModule_Create2(&module, STABLE_ABI) : NULL;
}
