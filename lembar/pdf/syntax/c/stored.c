/* Objects as a file holds them: by themselves, in object streams, and in the cross-reference. */

#include "kernel.h"

enum { IN_FILE = 1, IN_STREAM = 2, PNG_UP = 2, ROW = 7 };

typedef struct {
  long long number, generation;
  const Byte *start, *end, *data;
} Stored;

static int is_in_line(Byte c) { return c != '\r' && c != '\n'; }
static int is_gap(Byte c) { return c == ' ' || c == '\t'; }

/* 0 for whatever is not plainly one whole object. */
static int read_stored(Text text, Stored *stored) {
  skip(&text, is_space);
  if ((stored->number = take_number(&text, 10)) < 0 || !skip(&text, is_space)) return 0;
  if ((stored->generation = take_number(&text, 5)) < 0) return 0;
  skip(&text, is_space);
  if (!begins(text, "obj")) return 0;
  stored->start = text.at += 3;
  stored->data = NULL;
  while ((stored->end = text.at) < text.end) {
    switch (*text.at) {
    case '(':
      if (!take_string(&text)) return 0;
      continue;
    case '%':
      skip(&text, is_in_line);
      continue;
    case '/':
      text.at++, skip(&text, is_regular);
      continue;
    case 'e':
      if (begins(text, "endobj")) return 1;
      break;
    case 'o':
      if (begins(text, "obj")) return 0;
      break;
    case 's':
      if (begins(text, "startxref")) return 0;
      if (!begins(text, "stream")) break;
      stored->data = text.at += 6;
      skip(&text, is_gap);
      if (begins(text, "\r\n")) stored->data = text.at + 2;
      else if (begins(text, "\r") || begins(text, "\n")) stored->data = text.at + 1;
      return text.end - stored->data > 2;
    }
    text.at++;
  }
  return 0;
}

static int move_on(Text *text, long long offset) {
  return offset >= 0 && offset <= text->end - text->at && (text->at += offset);
}

static Object *item_of(Object *pair, Size at) {
  return pair && pair->type == &PyTuple_Type ? PyTuple_GetItem(pair, at) : NULL;
}

Object *object_at(Object *const *arguments, Object *twin) {
  Text text;
  Stored it;
  if (!text_of(arguments[0], &text)) return NULL;
  const Byte *first = text.at;
  if (!move_on(&text, integer_of(arguments[1])) || !read_stored(text, &it)) return NULL;
  Object *data = it.data ? PyLong_FromLongLong(it.data - first) : held(NONE);
  return Py_BuildValue("LLNN", it.number, it.generation, bytes_between(it.start, it.end), data);
}

Object *load_plain(Object *const *arguments, Object *twin) {
  Object *bodies = arguments[0], *numbers = arguments[1], *window = NULL;
  Text block = {NULL, NULL};
  long long origin = 0;
  for (Size at = 0; numbers->type == &PyList_Type && at < PyList_Size(numbers); at++) {
    Object *number = PyList_GetItem(numbers, at);
    if (PyDict_Contains(bodies, number)) continue;
    Object *location = PyDict_GetItemWithError(arguments[2], number);
    if (integer_of(item_of(location, 0)) != IN_FILE) continue;
    Object *place = item_of(location, 1);
    long long offset = integer_of(place), wanted = integer_of(number);
    if (offset < 0) continue;
    if (!window || offset < origin || offset - origin >= block.end - block.at) {
      Py_DecRef(window);
      if (!(window = PyObject_Vectorcall(arguments[3], &place, 1, NULL))) return NULL;
      if (!text_of(item_of(window, 0), &block)) return abandon(window);
      origin = offset - integer_of(item_of(window, 1));
    }
    Text text = block;
    Stored it;
    if (!move_on(&text, offset - origin) || !read_stored(text, &it)) continue;
    if (it.data || it.number != wanted) continue;
    if (!give_entry(bodies, PyLong_FromLongLong(wanted), stripped(it.start, it.end)))
      return abandon(window);
  }
  Py_DecRef(window);
  return held(NONE);
}

static long long take_listed(Text *header) {
  skip(header, is_blank);
  long long number = take_number(header, 10);
  return header->at == header->end || is_blank(*header->at) ? number : -1;
}

/* It takes members that are listed in the order in which they lie. */
Object *members_in(Object *const *arguments, Object *twin) {
  Text data;
  long long count = integer_of(arguments[2]);
  if (!text_of(arguments[0], &data) || count <= 0) return NULL;
  Text header = data;
  if (!move_on(&data, integer_of(arguments[1]))) return NULL;
  header.end = data.at;
  Object *members = PyDict_New();
  long long number = take_listed(&header), start = take_listed(&header);
  while (members && count--) {
    long long next = count ? take_listed(&header) : 0;
    long long end = count ? take_listed(&header) : data.end - data.at;
    if (number < 0 || start < 0 || end <= start || end > data.end - data.at) return abandon(members);
    if (!give_entry(members, PyLong_FromLongLong(number), stripped(data.at + start, data.at + end)))
      return abandon(members);
    number = next, start = end;
  }
  return members;
}

Object *own_members(Object *const *arguments, Object *twin) {
  Object *bodies = arguments[0], *number, *body;
  for (Size at = 0; PyDict_Next(arguments[1], &at, &number, &body);) {
    Object *location = PyDict_GetItemWithError(arguments[2], number);
    int is_own = location && PyObject_RichCompareBool(location, arguments[3], EQUAL) > 0;
    if (is_own && !PyDict_Contains(bodies, number) && PyDict_SetItem(bodies, number, body))
      return NULL;
  }
  return held(NONE);
}

Object *joined_members(Object *const *arguments, Object *twin) {
  Object *numbers = arguments[0], *bodies = arguments[1];
  if (numbers->type != &PyList_Type || bodies->type != &PyList_Type) return NULL;
  Size count = PyList_Size(bodies), offset = 0;
  Buffer out = {0};
  Text body;
  int is_well = count && count == PyList_Size(numbers);
  for (Size at = 0; is_well && at < count; at++) {
    long long number = integer_of(PyList_GetItem(numbers, at));
    if (!(is_well = number >= 0 && text_of(PyList_GetItem(bodies, at), &body))) break;
    put_number(&out, number), PUT(&out, " "), put_number(&out, offset), PUT(&out, " ");
    offset += body.end - body.at + 1;
  }
  Size first = out.length;
  for (Size at = 0; is_well && at < count && text_of(PyList_GetItem(bodies, at), &body); at++)
    put(&out, body.at, body.end - body.at), PUT(&out, "\n");
  Object *joined = is_well ? Py_BuildValue("Nn", bytes_in(&out), first) : NULL;
  PyMem_Free(out.start);
  return joined;
}

Object *enter_members(Object *const *arguments, Object *twin) {
  Object *rows = arguments[0], *numbers = arguments[1];
  long long container = integer_of(arguments[2]);
  if (rows->type != &PyByteArray_Type || numbers->type != &PyList_Type) return NULL;
  if (container < 0 || container >> 32 || PyList_Size(numbers) >> 16) return NULL;
  for (Size at = 0; at < PyList_Size(numbers); at++) {
    long long number = integer_of(PyList_GetItem(numbers, at));
    if (number < 0 || number >= PyByteArray_Size(rows) / ROW) return NULL;
    Byte *row = PyByteArray_AsString(rows) + number * ROW;
    long long fields = (long long)IN_STREAM << 48 | container << 16 | at;
    for (int place = ROW; place--; fields >>= 8) row[place] = fields;
  }
  return held(NONE);
}

/* It takes a table that holds nothing but its word, its headings and its rows. */
Object *table_locations(Object *const *arguments, Object *twin) {
  Text text;
  if (!text_of(arguments[0], &text) || (skip(&text, is_blank), !begins(text, "xref"))) return NULL;
  text.at += 4;
  Object *locations = PyDict_New();
  for (long long number = 0; locations && (skip(&text, is_blank), text.at < text.end);) {
    long long value = take_number(&text, 12);
    long long second = value >= 0 && skip(&text, is_gap) ? take_number(&text, 10) : -1;
    if (second < 0 || (number == 1 && second == 65535)) return abandon(locations);
    if (!skip(&text, is_gap) || !(begins(text, "n") || begins(text, "f"))) {
      number = value;
      continue;
    }
    Object *location = Py_BuildValue("iL", *text.at++ == 'n' && value, value);
    if (!give_entry(locations, PyLong_FromLongLong(number++), location)) return abandon(locations);
  }
  return locations;
}

static Byte *new_bytes(Object **bytes, Size length) {
  Text text;
  return text_of(*bytes = PyBytes_FromStringAndSize(NULL, length), &text) ? (Byte *)text.at : NULL;
}

Object *running_sums(Object *const *arguments, Object *twin) {
  Text column;
  Object *sums = NULL;
  Byte *out = text_of(arguments[0], &column) ? new_bytes(&sums, column.end - column.at) : NULL;
  for (Byte sum = 0; out && column.at < column.end;) *out++ = sum += *column.at++;
  return sums;
}

Object *as_differences(Object *const *arguments, Object *twin) {
  Text table;
  long long width = integer_of(arguments[1]);
  if (!text_of(arguments[0], &table) || width <= 0 || (table.end - table.at) % width) return NULL;
  Size length = table.end - table.at;
  Object *rows;
  Byte *out = new_bytes(&rows, length + length / width);
  for (Size row = 0; out && row < length; row += width) {
    *out++ = PNG_UP;
    for (Size at = row; at < row + width; at++) *out++ = table.at[at] - (row ? table.at[at - width] : 0);
  }
  return rows;
}
