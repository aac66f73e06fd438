#pragma once

#include <pybind11/pybind11.h>

// The parts of placegraph._core.
namespace placegraph::python {

void BindAnswer(pybind11::module_& module);
void BindExplorer(pybind11::module_& module);
void BindMaps(pybind11::module_& module);

}  // namespace placegraph::python
