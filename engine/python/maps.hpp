#pragma once

#include "engine/python/convert.hpp"

namespace placegraph::python {

void BindMaps(py::module_& module);

}  // namespace placegraph::python
