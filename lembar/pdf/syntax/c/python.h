/* The little of CPython's stable ABI that the kernel uses, so that it builds without headers. */

typedef __PTRDIFF_TYPE__ Size;
typedef unsigned char Byte;
typedef struct Object {
  Size count;
  struct Object *type;
} Object;

typedef Object *Function(Object *self, Object *const *arguments, Size count);
typedef struct {
  const char *name;
  Function *function;
  int flags;
  const char *about;
} Method;
typedef struct {
  Object head;
  void *init;
  Size index;
  Object *copy;
  const char *name, *about;
  Size size;
  Method *methods;
  void *slots, *traverse, *clear, *free;
} Module;

enum { FASTCALL = 0x80, STABLE_ABI = 3, EQUAL = 2 };
#define NULL ((void *)0)

extern Object _Py_NoneStruct, _Py_TrueStruct, _Py_FalseStruct;
extern Object PyByteArray_Type, PyBytes_Type, PyFloat_Type, PyList_Type, PyLong_Type, PyTuple_Type;
#define NONE (&_Py_NoneStruct)

void Py_IncRef(Object *), Py_DecRef(Object *);
Object *Py_BuildValue(const char *, ...);
Object *PyBool_FromLong(long);
Byte *PyByteArray_AsString(Object *);
Size PyByteArray_Size(Object *);
int PyBytes_AsStringAndSize(Object *, const Byte **, Size *);
Object *PyBytes_FromStringAndSize(const Byte *, Size);
Object *PyCMethod_New(Method *, Object *self, Object *, Object *);
int PyDict_Contains(Object *, Object *);
Object *PyDict_GetItemString(Object *, const char *), *PyDict_GetItemWithError(Object *, Object *);
Object *PyDict_New(void);
int PyDict_Next(Object *, Size *, Object **, Object **);
int PyDict_SetItem(Object *, Object *, Object *);
void PyErr_Clear(void);
Object *PyErr_NoMemory(void), *PyErr_Occurred(void);
Object *PyFloat_FromString(Object *);
Object *PyImport_ImportModule(const char *);
int PyList_Append(Object *, Object *);
Object *PyList_GetItem(Object *, Size), *PyList_New(Size);
Size PyList_Size(Object *);
long long PyLong_AsLongLong(Object *);
Object *PyLong_FromLongLong(long long);
void PyMem_Free(void *), *PyMem_Realloc(void *, __SIZE_TYPE__);
Object *PyModule_Create2(Module *, int);
Object *PyObject_GetAttr(Object *, Object *), *PyObject_GetAttrString(Object *, const char *);
Object *PyObject_GetItem(Object *, Object *);
int PyObject_RichCompareBool(Object *, Object *, int);
int PyObject_SetAttr(Object *, Object *, Object *);
Object *PyObject_Vectorcall(Object *, Object *const *, __SIZE_TYPE__, Object *);
int PySet_Add(Object *, Object *), PySet_Contains(Object *, Object *);
Object *PySet_New(Object *);
Size PySet_Size(Object *);
Object *PyTuple_GetItem(Object *, Size);
Object *PyType_GenericAlloc(Object *, Size);
const Byte *PyUnicode_AsUTF8AndSize(Object *, Size *);
Object *PyUnicode_InternFromString(const char *);
