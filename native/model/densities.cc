#include "model/densities.h"

#include "model/diagonal_densities.h"
#include "model/full_densities.h"

namespace voxproof::model {

std::unique_ptr<Densities> MakeDensities(const Gmm& gmm) {
  if (gmm.kind == Covariance::kFull) return std::make_unique<FullDensities>(gmm);
  return std::make_unique<DiagonalDensities>(gmm);
}

Block Largest(const Block* terms, int count, int stride) {
  Block even = terms[0];
  Block odd = terms[(count - 1) * stride];
  for (int k = 0; k + 1 < count; k += 2) {
    even = Max(terms[k * stride], even);
    odd = Max(terms[(k + 1) * stride], odd);
  }
  return Max(even, odd);
}

Block LogSumExp(const Block* terms, int count) {
  const Block largest = Largest(terms, count, 1);
  Block sum{};
  for (int k = 0; k < count; ++k) sum = sum + Exp(terms[k] - largest);
  return largest + Log(sum);
}

}  // namespace voxproof::model
