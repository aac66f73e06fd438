#pragma once

#include "ingest/table/images.hpp"
#include "ingest/table/layout.hpp"

// Every column is understood, or could not change what is read, or else the table is refused.
namespace placegraph {

// Compares the cells of each of the first `count` images, and notes the result in their columns.
void CompareWithinImages(const Rows& rows, const Images& images, size_t count, Columns& columns);

// Throws kBadInput, with the columns that are in doubt and how to give their roles. The values in
// `columns` are from `rows` rows.
void CheckColumns(const Columns& columns, Layout layout, const Images& images, size_t rows);

// "the columns are image, bed, lamp"
std::string ListColumns(const Columns& columns);

}  // namespace placegraph
