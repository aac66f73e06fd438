#pragma once

// Boost before 1.81 casts -1 to these enums in constant expressions, which new releases of
// Clang refuse. With a fixed underlying type the cast is valid. Include this before Boost.
// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
#define int_float_mixture_enum \
  int_float_mixture_enum:      \
  int
#define sign_mixture_enum \
  sign_mixture_enum:      \
  int
#define udt_builtin_mixture_enum \
  udt_builtin_mixture_enum:      \
  int
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
#include <boost/numeric/conversion/int_float_mixture_enum.hpp>
#include <boost/numeric/conversion/sign_mixture_enum.hpp>
#include <boost/numeric/conversion/udt_builtin_mixture_enum.hpp>
#undef int_float_mixture_enum
#undef sign_mixture_enum
#undef udt_builtin_mixture_enum
