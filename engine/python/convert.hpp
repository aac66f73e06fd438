#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <string>
#include <utility>

#include "placegraph/error.hpp"

// What both modules need to hand results and errors to Python.
namespace placegraph::python {

namespace py = pybind11;

// A class of placegraph/_records.py. Its fields are in the order of the C++ struct's.
inline py::object RecordClass(const char* name) {
  return py::module_::import("placegraph._records").attr(name);
}

// File names in messages need not be UTF-8.
inline py::str Message(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "backslashreplace");
}

// C++ says "none" with an empty string.
inline py::object TextOrNone(const std::string& text) {
  if (text.empty()) return py::none();
  return py::str(text);
}

template <typename Items, typename Convert>
py::list ListOf(const Items& items, Convert convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

// Lets other Python threads run meanwhile. `work` must touch no Python object.
template <typename Work>
auto WithoutGil(Work work) {
  const py::gil_scoped_release released;
  return work();
}

inline const char* KindName(Error::Kind kind) {
  switch (kind) {
    case Error::Kind::kBadInput:
      return "bad_input";
    case Error::Kind::kBadOption:
      return "bad_option";
    case Error::Kind::kNotFound:
      return "not_found";
    case Error::Kind::kDamaged:
      return "damaged";
    case Error::Kind::kBusy:
      return "busy";
    case Error::Kind::kSystem:
      break;
  }
  return "system";
}

inline const char* Advice(Error::Remedy remedy) {
  switch (remedy) {
    case Error::Remedy::kIfChanged:
      return ": pass replace=True or add=True";
    case Error::Remedy::kAliases:
      return "; to drop those, pass aliases=[\"none\", ...]";
    case Error::Remedy::kNone:
      break;
  }
  return "";
}

inline void TranslateErrors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      const py::object type = RecordClass("Error");
      PyErr_SetObject(type.ptr(), type(Message(std::string(error.what()) + Advice(error.remedy())),
                                       KindName(error.kind()))
                                      .ptr());
    }
  });
}

}  // namespace placegraph::python
