#pragma once

#include <vector>

#include "model/members.h"

namespace voxproof::model {

// Each Gaussian's weighted sums of 1, d and d d^T (or its diagonal), where d = frame - the Gaussian's centre.
// Sums about a nearby centre keep a small variance from drowning in a large mean.
class Moments {
 public:
  Moments(Covariance kind, ConstMatrix centres, ConstMatrix frames);

  void Add(const Members& members);
  MemberVisitor Adder() {
    return [this](const Members& members) { Add(members); };
  }

  double count(int gaussian) const { return counts_[gaussian]; }
  const double* first(int gaussian) const { return &first_[gaussian * stride_]; }
  // Diagonal moments have only row 0. Full ones are valid up to the diagonal.
  const double* second(int gaussian, int row) const { return &second_[(gaussian * second_rows_ + row) * stride_]; }

 private:
  void AddSquares(const Members& members);
  void AddProducts(const Members& members);

  Covariance kind_;
  ConstMatrix centres_;
  ConstMatrix frames_;
  int stride_;
  int second_rows_;
  std::vector<double> counts_;
  std::vector<double> first_;
  std::vector<double> second_;
  Scratch<Block> deviations_;
};

}  // namespace voxproof::model
