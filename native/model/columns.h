#pragma once

namespace voxproof::model {

// The columns that a distance takes in: from `first` up to, not including, `end`.
struct Columns {
  int first;
  int end;
};

}  // namespace voxproof::model
