#pragma once

#include "ingest/table/images.hpp"
#include "ingest/table/layout.hpp"

// Refuses a table that has an unknown column which could change the result.
namespace placegraph {

// Compares the cells of each of the first `count` images, and notes the result in their columns.
void CompareWithinImages(const Rows& rows, const Images& images, size_t count, Columns& columns);

// Throws kBadInput, with the ambiguous columns and how to give their roles. The values in
// `columns` are from `rows` rows.
void CheckColumns(const Columns& columns, Layout layout, const Images& images, size_t rows);

// "the columns are image, bed, lamp"
std::string ListColumns(const Columns& columns);

}  // namespace placegraph
